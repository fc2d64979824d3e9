// Holding Perfect to a draw on the fair starts.

import { LAST_MOVE_TO_WIN, expect, finished, running, test } from "../support/player.js";
import { BREAK, HELD } from "../support/screens.js";

const HOLD = "Hold Perfect to a draw";

test("beating Hard offers the boards, whose book is fetched only then and works offline", async ({ visit }) => {
  const fetched = [];
  const before = (page) => page.context().on("requestfinished", (request) => request.url().includes("book-fair") && fetched.push(request.url()));
  const weaker = await visit("/games", { saved: finished(1, { opponent: "skilled" }), before });
  await expect(weaker.page.locator(".journey")).toBeVisible();
  await expect(weaker.page.getByText(HOLD)).toHaveCount(0);

  const me = await visit("/", { saved: running({ ...LAST_MOVE_TO_WIN, opponent: "hard" }), serviceWorkers: "allow", before });
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(fetched).toEqual([]);
  await me.playOut();
  await me.press(HOLD);
  await expect(me.dialog).toContainText("Boards held: 0 of 32");
  await expect.poll(() => me.page.evaluate(() => caches.match(`${document.querySelector("meta[name=assets]").content}/data/book-fair.txt`).then(Boolean))).toBe(true);
  await me.page.context().setOffline(true);
  await me.choose("Who starts", "Computer");
  await me.confirm("Board 1");
  await me.myTurn();
  expect(await me.saved("running.computer")).toMatchObject({ opponent: "perfect", start: HELD.start, opener: "north", practice: false });
  expect(fetched).not.toEqual([]);

  await me.reload();
  await me.playOut();
  await expect(me.headline).toContainText("Computer wins");
  await me.press("New game");
  await expect(me.dialog.locator(".sticky").getByText("Fair start")).toBeInViewport();
});

test("a draw with help says why it marks no board", async ({ visit }) => {
  const me = await visit("/", { saved: running({ ...HELD, moves: HELD.moves.slice(0, -1), assisted: true }) });
  await me.playOut();
  await expect(me.result).toContainText("it earns no mark");
  await me.press("Another board");
  await expect(me.dialog).toContainText("Boards held: 0 of 32");
});

test("a draw marks its board, and Undo afterwards does not take the mark away", async ({ visit }) => {
  const me = await visit("/", { saved: running({ ...HELD, moves: HELD.moves.slice(0, -1) }) });
  await me.playOut();
  await expect(me.result).toContainText("You held me on board 1.");
  await me.press("See the board");
  await me.press("Undo");
  await me.playOut();
  await me.press("Another board");
  await expect(me.dialog).toContainText("Boards held: 1 of 32");
  await expect(me.button("Board 1, held")).toBeVisible();
});

test("Kalah's journey and the offer stay within reach while another game is being played", async ({ visit }) => {
  const me = await visit("/games", { saved: { ...finished(1, { opponent: "hard" }), ...running(BREAK) } });
  const journey = me.page.locator(".journey");
  await expect(journey).toContainText("Master");
  await expect(me.page.getByRole("button", { name: HOLD })).toBeVisible();
  await expect(me.page.locator(".rating h3")).toHaveText("Kalah · Against the computer");
  await me.page.locator("summary").click();
  await me.choose("Game", "Kalah");
  await expect(journey.getByRole("button", { name: "Hard" })).toContainText("Beaten");
});
