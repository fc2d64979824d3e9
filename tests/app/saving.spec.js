// Saves, the record, and storage that misbehaves.

import { LAST_MOVE_TO_WIN, START, expect, finished, running, savedGame, settings, test, vectors } from "../support/player.js";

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
  await expect(me.result).toContainText("0 wins, 1 loss");
  await me.press("Undo");
  await me.tab("Games");
  await me.hasRecord("Hard", { Lost: 1 });

  await me.tab("Play");
  while (await me.button("Undo").isEnabled()) await me.press("Undo");
  await me.sow(1);
  await expect(me.headline).toHaveText("You win 25–23");
  await me.reload();
  await expect(me.result).toContainText("0 wins, 0 losses, 1 assisted win");
  await me.tab("Games");
  await me.hasRecord("Hard", { Assisted: 1 });
  await expect(me.page.getByText("Streak 0, best 0")).toBeVisible();
  expect(await me.savedKeys("finished")).toHaveLength(1);
});

test("a win after a hint is assisted, and a practice game is in no record", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  await me.press("Hint");
  await me.page.locator(".suggested").waitFor();
  await me.playOut();
  await expect(me.result).toContainText("Easy: 0 wins, 0 losses, 1 assisted win");
  await me.open("/?position=0,0,0,0,0,1,30,1,0,0,0,0,0,16");
  await me.playOut();
  await expect(me.result).toContainText("does not count in your record");
  await me.tab("Games");
  await me.hasRecord("Easy", { Assisted: 1 });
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
  await me.hasRecord("Easy", { Won: 2 });
});

test("a save from a newer version is left in place", async ({ visit }) => {
  const newer = { version: 99, game: ["of", "another", "shape"] };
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
  await expect(me.result).toContainText(/Easy: .*1 (win|loss|draw)/);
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
  await expect(me.result).toContainText(/Easy: .*1 (win|loss|draw)/);
  await expect(me.banner).toBeHidden();
});

test("with 5,000 games, packing makes room for the running game, and loses nothing", async ({ visit }) => {
  const me = await visit("/");
  await me.page.evaluate((games) => {
    for (const [key, game] of Object.entries(games)) localStorage.setItem(`mancala.${key}`, JSON.stringify(game));
  }, finished(5000));
  await fillStorage(me.page);
  await me.sow(3);
  await expect(me.banner).toContainText("Nothing is lost yet");
  await me.open("/games");
  await me.hasRecord("Easy", { Won: 5000 });
  await expect(me.page.locator(".history li")).toHaveCount(25);
  await me.press("Show more");
  await expect(me.page.locator(".history li")).toHaveCount(125);
  expect((await me.saved("running.computer")).moves).toBe("3");
  expect(JSON.parse(await me.export()).finished).toHaveLength(5000);
});

test("fault 51: moves that give way to the running game can still be exported when the player is told", async ({ visit }) => {
  const results = Array.from({ length: 50 }, (_, n) => `old-${n} ${n} easy standard played win 26 22 0   standard south 55256335461465256253454645`);
  const me = await visit("/", { saved: { "archive.1": { version: 3, results } } });
  await fillStorage(me.page);
  await me.sow(3);
  await expect(me.banner).toContainText("Export in Settings now to keep them");
  expect((await me.saved("running.computer")).moves).toMatch(/^3/);
  expect((await me.saved("archive.1")).results[0]).toBe("old-0 0 easy standard played win 26 22 0");
  expect(JSON.parse(await me.export()).finished).toHaveLength(50);
});

test("fault 27: tabs follow storage, so a stale one neither wipes a game nor brings one back", async ({ visit }) => {
  const one = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  const other = await one.newTab("/");
  await one.playOut();
  await other.press("Rematch");
  await other.myTurn();
  await other.sow(await other.anyPit());
  await other.myTurn();
  await one.shows(await other.position());
  await expect(one.result).toBeHidden();

  const { id } = await one.saved("running.computer");
  await other.press("Settings");
  await other.unfoldData();
  await other.press("Erase everything");
  await other.confirm("Erase everything");
  await one.shows(START);
  await one.sow(3);
  expect((await one.saved("running.computer")).id).not.toBe(id);
});

test("fault 27: a tab that missed a change asks before it replaces the game", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  await me.playOut();
  // A page hears nothing of what it writes itself, as a frozen one hears nothing of another.
  await me.page.evaluate((game) => localStorage.setItem("mancala.running.computer", JSON.stringify(game)), savedGame({ id: "other", moves: "3", revision: 1 }));
  await me.press("Rematch");
  await expect(me.dialog).toContainText("Start over?");
});

test("fault 27: after a reset, the last game cannot be undone back into the record", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  await me.playOut();
  await me.press("Settings");
  await me.unfoldData();
  await me.press("Reset record");
  await me.confirm("Reset record");
  await me.shows(START);
  await expect(me.button("Undo")).toBeDisabled();
});

test("fault 26: storage that refuses every write loses no game, and says the graver thing first", async ({ visit }) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const me = await visit("/", { saved: { ...finished(500), ...running(LAST_MOVE_TO_WIN) }, before: (page) => page.addInitScript(refuse) });
  await me.playOut();
  await expect(me.banner).toContainText("cannot be saved");
  expect(await me.savedKeys("finished")).toHaveLength(500);
  expect(JSON.parse(await me.export()).finished).toHaveLength(501);
});

test("fault 29: a win once earned stays, and a held key undoes once", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  await me.playOut();
  for (let repeat = 0; repeat < 4; repeat++) await me.page.keyboard.down("u");
  await me.page.keyboard.up("u");
  expect((await me.saved("running.computer")).moves).toBe(LAST_MOVE_TO_WIN.moves);
  await me.playOut();
  await me.tab("Games");
  await me.hasRecord("Easy", { Won: 1 });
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
