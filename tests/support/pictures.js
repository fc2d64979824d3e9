// Takes the manual's pictures from the app as it was last built, and writes them to docs/:
//
//     cargo xtask build
//     cargo xtask exec node tests/support/pictures.js [NAME…]

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { chromium } from "@playwright/test";
import sharp from "sharp";
import config from "../../playwright.config.js";
import { LAST_MOVE_TO_WIN, PHONE, Player, finished, progress, running, settings } from "./player.js";
import { startServer } from "./server.js";

const WIDE = { width: 1100, height: PHONE.height };
const GAP = 24;
const MIDDLE_GAME = "/?position=2,0,7,6,1,3,6,5,1,0,8,2,3,4&vs=medium";
const WHOLE_GAME = "251315446421616461536253314154622115233462453546";
const CLASS = ["Asha", "Ravi", "Meena", "Kiran", "Zoya", "Arun"];

const server = await startServer();
const browser = await chromium.launch(config.use.launchOptions);

/** Opens an address in a browser of its own, whose storage holds `saved`. */
async function visit(address, { saved = {}, viewport = PHONE } = {}) {
  const items = Object.entries({ settings: settings(), progress: progress({ name_asked: true }), ...saved });
  const localStorage = items.map(([key, value]) => ({ name: `mancala.${key}`, value: JSON.stringify(value) }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const context = await browser.newContext({ baseURL: server.url, viewport, storageState, reducedMotion: "reduce", serviceWorkers: "block" });
  return new Player(await context.newPage()).open(address);
}

/** The player's screen, once it shows something that matches `sign`. */
async function shot({ page }, sign = "main") {
  await page.locator(sign).first().waitFor();
  await page.mouse.move(0, 0);
  // Buttons fade in, and the engine's first numbers arrive.
  await page.waitForTimeout(1500);
  return page.screenshot();
}

const scrollTo = ({ page }, selector) => page.locator(selector).first().evaluate((element) => element.scrollIntoView());

/** A host who has just created an invite, and its code. */
async function inviting(host) {
  await host.press("Create invite");
  return host.page.locator("[data-room-code]").textContent();
}

/** Seats the host's friend, and plays a few moves. The friend starts, and is then to move again. */
async function befriend(host, code, query = "") {
  const guest = await visit(`/join/${code}${query}`);
  for (const [player, pit] of [[guest, 3], [guest, 6], [host, 2], [host, 1]]) await player.sow(pit);
  await guest.settled(["near"]);
  return guest;
}

const named = (name) => ({ saved: { profile: { version: 1, name, face: 3, push: null } } });

/** Each picture by its path in docs/, with the screens that stand side by side in it. */
const PICTURES = {
  async screenshot() {
    const host = await visit("/online", named("नानी"));
    return [
      await shot(await visit(MIDDLE_GAME, { viewport: WIDE })),
      await shot(await befriend(host, await inviting(host), "?lang=hi")),
      await shot(await visit("/?game=pallanguzhi&lang=ta"), ".row-7"),
    ];
  },

  async "pictures/computer"() {
    const [choosing, hinted] = [await visit("/"), await visit(MIDDLE_GAME)];
    const winner = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
    await choosing.press("New game");
    await hinted.press("Hint");
    await winner.playOut();
    return [await shot(choosing, "dialog [type=radio]"), await shot(hinted, ".suggested"), await shot(winner, ".result")];
  },

  async "pictures/friend"() {
    const host = await visit("/online", named("Asha"));
    const tab = await shot(host);
    const code = await inviting(host);
    return [tab, await shot(host), await shot(await befriend(host, code))];
  },

  async "pictures/moving"() {
    const old = await visit("/games", { saved: finished(3) });
    await old.press("Settings");
    await old.confirm("Move to another device");
    const link = await old.page.locator("[data-move-link]").getAttribute("href");
    return [await shot(old), await shot(await visit(link), "text=Bring them here")];
  },

  async "pictures/learn"() {
    return [await shot(await visit("/learn")), await shot(await visit("/lesson")), await shot(await visit("/puzzles"), ".card")];
  },

  async "pictures/coach"() {
    return [
      await shot(await visit(`/review?moves=${WHOLE_GAME}&vs=medium`), "text=The better way"),
      await shot(await visit("/analysis?position=2,1,7,1,1,2,11,1,2,5,0,3,2,10"), "[data-value]"),
      await shot(await visit("/openings?moves=36"), ".turns"),
    ];
  },

  async "pictures/club"() {
    const teacher = await founding();
    const form = await shot(teacher);
    const code = await found(teacher);
    const newcomer = await visit(`/club/${code}`);
    await newcomer.page.getByLabel("Your name").fill(CLASS[0]);
    return [form, await shot(teacher), await shot(newcomer)];
  },

  async "pictures/projector"() {
    const teacher = await founding();
    const code = await found(teacher);
    await teacher.page.getByRole("switch", { name: "I play in the rounds" }).click();
    const pupils = [];
    for (const name of CLASS) {
      const pupil = await visit(`/club/${code}`);
      await pupil.page.getByLabel("Your name").fill(name);
      await pupil.press("Join club");
      await pupil.button("Play now").waitFor();
      pupils.push(pupil);
    }
    await teacher.press("Start round");
    for (const [place, pupil] of pupils.entries()) {
      if ((await pupil.settled(["near", "far"])) === "near") await pupil.sow(place + 1);
    }
    await teacher.page.setViewportSize({ width: 1128, height: 635 });
    return [await shot(await teacher.open(`/club/${code}?view=projector`), ".live-board")];
  },

  async "pictures/wooden"() {
    const me = await visit("/tournament");
    await me.page.getByLabel(/^Names/).fill(CLASS.join("\n"));
    const names = await shot(me);
    await me.press("Create tournament");
    await me.press("Start round");
    const games = me.page.getByRole("group", { name: /Game \d/ });
    // Of each game's buttons, the middle one is a draw.
    for (const [game, result] of [0, 0, 2, 1, 0, 2].entries()) await games.nth(game).getByRole("button").nth(result).click();
    await scrollTo(me, "[data-pairing]");
    const round = await shot(me);
    await me.press("Finish");
    await scrollTo(me, "h1");
    return [names, round, await shot(me, ".podium")];
  },
};

/** A teacher who has filled in the form for a new club. */
async function founding() {
  const teacher = await visit("/club");
  await teacher.page.getByLabel("Club name").fill("Class 5B");
  await teacher.page.getByLabel("Your name").fill("Teacher");
  return teacher;
}

async function found(teacher) {
  await teacher.press("Create club");
  return teacher.page.locator("[data-club-code]").textContent();
}

async function sideBySide(screens) {
  const sizes = await Promise.all(screens.map((screen) => sharp(screen).metadata()));
  const left = (count) => sizes.slice(0, count).reduce((sum, { width }) => sum + width + GAP, 0);
  const create = { width: left(sizes.length) - GAP, height: sizes[0].height, channels: 4, background: "#0000" };
  return sharp({ create }).composite(screens.map((input, place) => ({ input, left: left(place), top: 0 })));
}

try {
  const wanted = process.argv.slice(2);
  for (const [name, take] of Object.entries(PICTURES)) {
    if (wanted.length > 0 && !wanted.some((end) => name.endsWith(end))) continue;
    const file = `docs/${name}.webp`;
    mkdirSync(dirname(file), { recursive: true });
    const { size } = await (await sideBySide(await take())).webp({ quality: 75, effort: 6 }).toFile(file);
    console.log(`${file}: ${size} bytes`);
    for (const context of browser.contexts()) await context.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
