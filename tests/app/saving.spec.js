// Saves, the record, and storage that misbehaves.

import { expect, finished, running, savedGame, settings, test, vectors } from "../support/player.js";

const LAST_MOVE_TO_WIN = { moves: "5525633546146525625345464" };

test("a reload resumes the game, in mid-sowing and in mid-thought", async ({ visit }) => {
  const me = await visit("/", { saved: { ...running({ opponent: "hard" }), settings: settings({ speed: "slow" }) } });
  await me.sow(3);
  await expect(me.board).toHaveAttribute("aria-busy", "true");
  await me.reload();
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");

  await me.page.context().route("**/engine_bg.wasm", () => {});
  await me.sow(1);
  await expect(me.headline).toHaveText("Computer is thinking…");
  await me.page.context().unrouteAll({ behavior: "ignoreErrors" });
  await me.reload();
  await expect.poll(async () => (await me.saved("running.computer")).moves).toMatch(/^31\d/);
});

test("fault 13: lose, undo, win and reload make one assisted win", async ({ visit }) => {
  const me = await visit("/", { saved: { ...running({ start: "2,0,0,0,0,4,19,0,0,0,0,0,1,22", opponent: "hard" }) } });
  await me.sow(6);
  await me.playOut();
  await expect(me.caption).toContainText("0 wins, 1 loss");
  await me.press("Undo");
  await me.tab("Games");
  await expect(me.record("Hard")).toHaveText(["0", "0", "1", "0"]);

  await me.tab("Play");
  while (await me.button("Undo").isEnabled()) await me.press("Undo");
  await me.sow(1);
  await expect(me.headline).toHaveText("You win 25–23");
  await me.reload();
  await expect(me.caption).toContainText("0 wins, 0 losses, 1 assisted win");
  await me.tab("Games");
  await expect(me.record("Hard")).toHaveText(["0", "1", "0", "0"]);
  await expect(me.page.getByText("Streak 0, best 0")).toBeVisible();
  expect(await me.savedKeys("finished")).toHaveLength(1);
});

test("a win after a hint is assisted, and a practice game is in no record", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  await me.press("Hint");
  await me.playOut();
  await expect(me.caption).toContainText("Easy: 0 wins, 0 losses, 1 assisted win");
  await me.open("/?position=0,0,0,0,0,1,30,1,0,0,0,0,0,16");
  await me.playOut();
  await expect(me.caption).toContainText("does not count in your record");
  await me.tab("Games");
  await expect(me.record("Easy")).toHaveText(["0", "1", "0", "0"]);
});

test("a damaged save is set aside, the player is told, and the rest survives", async ({ visit }) => {
  const illegal = JSON.stringify(savedGame({ revision: 2, moves: "33" }));
  const me = await visit("/", { saved: { "running.computer": illegal, progress: "{", ...finished(2) } });
  await expect(me.banner).toContainText("damaged, and has been set aside");
  await me.sow(3);
  expect(await me.saved("damaged.running.computer.1")).toEqual(JSON.parse(illegal));
  await me.reload();
  await expect(me.banner).toBeHidden();
  await me.tab("Games");
  await expect(me.record("Easy")).toHaveText(["2", "0", "0", "0"]);
});

test("a save from a newer version is left in place", async ({ visit }) => {
  const newer = { version: 2, game: ["of", "another", "shape"] };
  const me = await visit("/", { saved: { "running.computer": newer } });
  await expect(me.banner).toContainText("from a newer version");
  await me.sow(3);
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  expect(await me.saved("running.computer")).toEqual(newer);
});

test("with storage blocked the game plays, and says once that it cannot save", async ({ visit }) => {
  const block = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  };
  const me = await visit("/", { reducedMotion: "reduce", before: (page) => page.addInitScript(block) });
  await expect(me.banner).toContainText("cannot be saved");
  await me.press("Close");
  await me.playOut();
  await expect(me.caption).toContainText(/Easy: .*1 (win|loss|draw)/);
  await expect(me.banner).toBeHidden();
});

async function fillStorage(page) {
  await page.evaluate(() => {
    for (let size = 1 << 22, number = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler${number++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
}

test("with storage full the game plays, and says once that it cannot save", async ({ visit }) => {
  const me = await visit("/");
  await fillStorage(me.page);
  await me.sow(3);
  await expect(me.banner).toContainText("cannot be saved");
  await me.press("Close");
  await me.playOut();
  await expect(me.caption).toContainText(/Easy: .*1 (win|loss|draw)/);
  await expect(me.banner).toBeHidden();
});

test("with 5,000 games, old ones make room for the running game and stay in the record", async ({ visit }) => {
  const me = await visit("/");
  await me.page.evaluate((games) => {
    for (const [key, game] of Object.entries(games)) localStorage.setItem(`mancala.${key}`, JSON.stringify(game));
  }, finished(5000));
  await fillStorage(me.page);
  await me.sow(3);
  await expect(me.banner).toContainText("oldest games now keep only their result");
  await me.open("/games");
  await expect(me.record("Easy")).toHaveText(["5000", "0", "0", "0"]);
  await expect(me.page.locator(".history li")).toHaveCount(25);
  await me.press("Show more");
  await expect(me.page.locator(".history li")).toHaveCount(125);
  expect((await me.saved("running.computer")).moves).toBe("3");
});

test("two tabs follow one game, and lose no result of different ones", async ({ visit }) => {
  const one = await visit("/", { saved: running() });
  const other = await one.newTab("/");
  await one.sow(3);
  await other.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");

  await other.open("/?position=0,0,0,0,0,1,30,1,0,0,0,0,0,16");
  await other.confirm("Discard and start");
  await Promise.all([one.playOut(), other.playOut()]);
  await other.tab("Games");
  await expect(other.page.locator(".history li")).toHaveCount(2);
  const ids = await one.savedKeys("finished");
  expect(ids.sort().join()).toMatch(/^mancala\.finished\.[0-9a-f]{16},mancala\.finished\.seed-1$/);
});

test("a panic offers a reload that keeps the game", async ({ visit }) => {
  const [moves] = vectors("games.txt")[0];
  const me = await visit("/", { locale: "hi-IN", saved: running({ moves: moves.slice(0, 4) }) });
  await me.myTurn();
  const position = await me.position();
  // An exception that passes through the wasm leaves a value borrowed, so the next use of it panics.
  await me.page.evaluate(() => {
    Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => JSON.parse("broken") });
  });
  await me.page.locator(".caption").click();
  await me.page.keyboard.press("x");
  await expect(me.page.getByText("कुछ गड़बड़ हो गई। आपका गेम सेव है।")).toBeVisible();
  await Promise.all([me.page.waitForEvent("load"), me.press("फिर से खोलें")]);
  await me.ready();
  await me.shows(position);
  expect(me.problems.splice(0).join()).toContain("panicked at");
});
