// Keyboard, screen reader and languages.

import { WHOLE_GAME } from "../online/friends.js";
import { START, expect, running, test } from "../support/player.js";

test("fault 20: a whole game by keyboard, with every sowing announced in order, in Hindi", async ({ visit }) => {
  const me = await visit("/", { locale: "hi-IN", saved: running({ opponent: "medium" }) });
  const listened = await me.listen();
  await expect(me.pit("near-3")).toHaveAccessibleName("आपका गड्ढा 3, 4 पत्थर");
  await expect(me.page.locator("[data-store=far]")).toHaveAccessibleName("कंप्यूटर का स्टोर, 0 पत्थर");
  while ((await me.myTurn()) !== "none") await me.page.keyboard.press(String(await me.anyPit()));

  // The win's prize is announced too.
  const heard = (await listened()).filter((line) => !line.startsWith("इनाम मिला"));
  expect(heard.map((line) => line.match(/नंबर (\d) से/)[1]).join("")).toBe((await me.saved("running.computer")).moves);
  for (const line of heard) expect(line).toMatch(/स्टोर: आप \d+, कंप्यूटर \d+।.* (की बारी|आपकी बारी|जीत \d+–\d+|ड्रॉ 24–24)$/);
  expect(heard.join()).toMatch(/कैप्चर/);
  expect(heard.join()).toMatch(/फिर से कंप्यूटर की चाल/);
});

const sown = (heard) => heard.map((line) => line.match(/sowed .*? from pit (\d)/)?.[1] ?? "").join("");

test("an invite and its whole game by keyboard, with every sowing announced to both", async ({ visit }) => {
  const host = await visit("/");
  await host.enter(host.page.getByRole("link", { name: "Online" }));
  await host.enter(host.button("Create invite"));
  const code = await host.page.locator("[data-room-code]").textContent();
  await expect(host.page.getByRole("main")).toBeFocused();
  const guest = await visit("/online");
  await guest.enter(guest.page.locator("#code"));
  await guest.page.keyboard.type(`${code}\n`);
  const listened = [await host.listen(), await guest.listen()];
  for (const [ply, pit] of [...WHOLE_GAME].entries()) {
    const mover = (await host.settled(["near", "far"])) === "near" ? host : guest;
    await mover.settled(["near"]);
    await mover.page.keyboard.press(pit);
    for (const heard of listened) await expect.poll(async () => sown(await heard()), { intervals: [20] }).toBe(WHOLE_GAME.slice(0, ply + 1));
  }
  await expect(guest.headline).toHaveText("You win 26–22");
  for (const player of [guest, host]) await player.enter(player.page.getByRole("button", { name: /^(Rematch|Accept)$/ }).first());
  await host.settled(["near"]);
});

test("the analysis board by keyboard, with every sowing announced", async ({ visit }) => {
  const me = await visit("/learn");
  await me.enter(me.page.getByRole("link", { name: "Analysis board" }));
  const heard = await me.listen();
  await me.enter(me.button("Play best"));
  await me.settled(["far"]);
  await me.page.keyboard.press("2");
  await expect.poll(async () => sown(await heard())).toBe("362");
  await me.page.keyboard.press("Home");
  await me.shows(START);
  await me.enter(me.button("Set up"));
  await expect(me.board).toBeFocused();
});

test("arrows and Enter sow, in either row, and U undoes", async ({ visit }) => {
  const me = await visit("/?stones=4&vs=two");
  const keys = async (...names) => {
    for (const name of names) await me.page.keyboard.press(name);
    await me.settled();
  };
  await keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter");
  await me.shows("4,0,5,5,5,5,0,4,4,4,4,4,4,0");
  await keys("ArrowLeft", "Enter");
  await me.shows("4,0,5,5,5,5,0,0,5,5,5,5,4,0");
  await keys("u", "U");
  await me.shows(START);
});

test("the language follows the browser, then the player's choice, and a link's above both", async ({ visit }) => {
  const me = await visit("/", { locale: "hi-IN" });
  await expect(me.headline).toHaveText("आपकी बारी");
  await expect(me.page.locator("link[rel=manifest]")).toHaveAttribute("href", "/manifest-hi.webmanifest");
  await me.press("English");
  await me.reload();
  await expect(me.headline).toHaveText("Your turn");
  await me.open("/?lang=hi");
  await expect(me.headline).toHaveText("आपकी बारी");
});

test("fault 35: under the browser's translation the words stay live, and counts are left alone", async ({ visit }) => {
  const me = await visit("/", { saved: running({ moves: "5525633546146525625345464" }) });
  await me.page.evaluate(() => {
    const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) if (walker.currentNode.parentElement.translate) texts.push(walker.currentNode);
    for (const text of texts) text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data }));
  });
  await expect(me.board.locator("font")).toHaveCount(0);
  await me.playOut();
  await expect(me.headline).toHaveText("You win 26–22");
  await expect(me.caption).toContainText("One row is empty");
});

test("fault 36: the system's colours leave the stones, the chosen option, a switch and the QR code readable", async ({ visit }) => {
  const me = await visit("/", { forcedColors: "active", colorScheme: "dark" });
  await expect(me.page.locator(".stone").first()).toHaveCSS("background-image", /gradient/);
  await me.press("Settings");
  await expect(me.page.locator(".choice :checked + span").first()).toHaveCSS("outline-style", "solid");
  await expect(me.page.getByRole("switch").first()).toHaveCSS("appearance", "auto");
  await me.open("/online");
  await me.press("Create invite");
  await expect(me.page.locator(".qr")).toHaveCSS("color-scheme", "light only");
  await expect(me.page.locator(".qr rect")).toHaveCSS("fill", "rgb(255, 255, 255)");
});

test("fault 37: keys work on a Hindi layout", async ({ visit }) => {
  const me = await visit("/");
  const press = (key, code) => me.page.evaluate((keys) => document.body.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true })), { key, code });
  await press("३", "Digit3");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  await press("ह", "KeyU");
  await me.shows(START);
});
