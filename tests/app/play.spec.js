// Playing the computer, and two players on one device. docs/testing.md says what "fault N" means.

import { START, expect, running, settings, test } from "../support/player.js";

const NORMAL = { settings: settings({ speed: "normal" }) };
const twoPlayers = (position, more = "") => `/?position=${position}&vs=two${more}`;

test("a first visit lands on a playable board, and a whole game ends in the record", async ({ visit }) => {
  const me = await visit("/");
  await me.shows(START);
  await me.playOut();
  const counts = (await me.position()).split(",").map(Number);
  expect(counts[6] + counts[13]).toBe(48);
  await expect(me.headline).toContainText(`${Math.max(counts[6], counts[13])}–${Math.min(counts[6], counts[13])}`);
  await expect(me.result).toContainText(/Easy: (1 win, 0 losses|0 wins, 1 loss|0 wins, 0 losses, 1 draw)/);
  await expect(me.board).toBeInViewport({ ratio: 1 });
  await expect(me.button("Rematch")).toBeInViewport({ ratio: 1 });
});

test("fault 1: leftovers are swept before the winner is named", async ({ visit }) => {
  const me = await visit(twoPlayers("0,0,0,0,0,1,23,1,2,0,0,0,2,19"), { saved: NORMAL });
  await me.sow(6);
  await expect(me.caption).toHaveText("One row is empty. Player 2 took the 5 left over.");
  expect(await me.settled()).toBe("none");
  await me.shows("0,0,0,0,0,0,24,0,0,0,0,0,0,24");
  await expect(me.headline).toHaveText("Draw 24–24");
  expect((await me.heard()).join()).not.toContain("Free turn");

  await me.open(twoPlayers("1,0,0,0,0,2,18,0,0,0,0,5,0,22"));
  await me.sow(1);
  await expect(me.headline).toHaveText("Player 1 wins 26–22");
  await me.shows("0,0,0,0,0,0,26,0,0,0,0,0,0,22");
  await expect(me.caption).toHaveText("Player 1 captured 6 stones. One row is empty. Player 1 took the 2 left over.");
});

test("faults 2 and 3: an empty facing pit, and the store that is skipped", async ({ visit }) => {
  for (const [position, rule, pit, after] of [
    ["1,0,0,0,0,2,20,3,0,0,0,0,2,20", "", 1, "0,1,0,0,0,2,20,3,0,0,0,0,2,20"],
    ["1,0,0,0,0,2,20,3,0,0,0,0,2,20", "&capture=empty", 1, "0,0,0,0,0,2,21,3,0,0,0,0,2,20"],
    ["1,0,0,0,0,9,15,1,1,1,1,1,1,17", "", 6, "2,0,0,0,0,0,19,2,2,2,2,0,2,17"],
  ]) {
    const me = await visit(twoPlayers(position, rule));
    await me.sow(pit);
    await me.shows(after);
  }
});

test("fault 4: a capture after a lap is marked, explained and can be replayed", async ({ visit }) => {
  const me = await visit(twoPlayers("13,0,0,0,0,1,15,1,0,0,0,0,2,16"), { saved: { settings: settings({ speed: "fast" }) } });
  await me.sow(1);
  for (const showing of ["first", "again"]) {
    await me.settled();
    await me.shows("0,1,1,1,1,2,20,2,1,1,1,1,0,16");
    await expect(me.caption).toContainText("all the way round to the emptied pit and captured 4 stones");
    for (const pit of ["near-1", "far-6"]) await expect(me.pit(pit)).toHaveClass(/captured/);
    if (showing === "first") await me.press("Replay");
  }
  expect((await me.heard()).filter((line) => line.includes("sowed 13 stones"))).toHaveLength(2);
});

test("every sowing is shown stone by stone, the computer's too", async ({ visit }) => {
  const me = await visit("/", { saved: { settings: settings({ speed: "fast" }) } });
  await me.press("New game");
  await me.confirm("Start");
  await me.board.evaluate((board) => {
    window.onBoard = [];
    const total = () => [...board.querySelectorAll("[data-stones]")].reduce((sum, hole) => sum + Number(hole.dataset.stones), 0);
    new MutationObserver(() => window.onBoard.push(total())).observe(board, { subtree: true, attributeFilter: ["data-stones"] });
  });
  await me.sow(1);
  await expect.poll(async () => (await me.heard()).join()).toContain("Computer sowed");
  await me.myTurn();
  expect((await me.page.evaluate(() => window.onBoard)).slice(0, 10)).toEqual([44, 45, 46, 47, 48, 44, 45, 46, 47, 48]);
  await expect(me.page.locator(".pit.far.last")).toHaveCount(1);
});

test("fault 5: the player can move second, and a rematch swaps who starts", async ({ visit }) => {
  const me = await visit("/");
  await me.press("New game");
  await me.choose("Level", "Medium");
  await me.choose("Who starts", "Computer");
  await me.confirm("Start");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Computer · Medium");
  await expect.poll(() => me.position()).not.toBe(START);
  await me.playOut();
  await me.press("Rematch");
  expect(await me.settled()).toBe("near");
  await me.shows(START);
  expect(await me.saved("running.computer")).toMatchObject({ opponent: "medium", opener: "south", capture: "standard" });
});

test("two players share a fixed board, and a rematch swaps who starts", async ({ visit }) => {
  const me = await visit("/");
  await me.press("New game");
  await me.choose("Opponent", "Two players");
  await me.confirm("Start");
  await me.sowAll("55256335461465256253454645");
  await expect(me.headline).toHaveText("Player 1 wins 26–22");
  await me.press("Rematch");
  await expect(me.headline).toHaveText("Player 2’s turn");
  await me.sow(1, "far");
  await me.shows("4,4,4,4,4,4,0,0,5,5,5,5,4,0");
});

test("a tap that does nothing says why, and a free turn says to play again", async ({ visit }) => {
  const me = await visit("/");
  await me.pit("far-2").click();
  await expect(me.caption).toContainText("That pit is the other player’s");
  await me.sow(3);
  await expect(me.caption).toContainText("play again");
  await me.pit("near-3").click();
  await expect(me.caption).toContainText("That pit is empty");
});

test("passing half the stones is said, and play goes on", async ({ visit }) => {
  const me = await visit("/?position=1,2,0,0,0,1,24,1,1,1,1,1,1,14");
  await me.sow(6);
  await expect(me.aside).toHaveText("You have over half");
  expect((await me.heard()).at(-1)).toContain("more than half of the stones");
  expect(await me.settled()).toBe("near");
});

test("fault 7: the top level keeps its free turn straight", async ({ visit }) => {
  for (const level of ["hard", "perfect"]) {
    const me = await visit(`/?position=0,0,0,3,2,1,19,1,0,0,0,0,0,22&first=far&vs=${level}`);
    await me.playOut();
    await expect(me.headline).toHaveText("Computer wins 26–22");
    expect((await me.saved("running.computer")).moves).toMatch(/^6/);
  }
});

test("fault 11: a double tap is one move, and Undo or New game in mid-move leaves no late move", async ({ visit }) => {
  const me = await visit("/", { saved: { ...NORMAL, ...running({ opponent: "hard" }) } });
  await me.pit("near-3").click({ clickCount: 2, delay: 25 });
  await me.settled();
  expect((await me.saved("running.computer")).moves).toBe("3");

  await me.sow(1);
  await me.press("Undo");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  // A hint is answered only after any reply to the undone move would have been.
  await me.press("Hint");
  await expect(me.caption).toContainText(/[Pp]it \d/);
  expect((await me.saved("running.computer")).moves).toBe("3");

  await me.sow(2);
  await me.press("New game");
  await me.confirm("Start");
  await me.confirm("Discard and start");
  await me.press("Hint");
  await expect(me.caption).toContainText(/[Pp]it \d/);
  await me.shows(START);
});

test("fault 12: one Undo takes back a whole chain of the computer's", async ({ visit }) => {
  const position = "1,1,0,0,0,0,22,0,0,0,3,2,1,18";
  const me = await visit(`/?position=${position}&vs=hard`);
  await me.sow(1);
  await expect.poll(async () => (await me.saved("running.computer")).moves.length).toBeGreaterThan(3);
  await me.myTurn();
  await me.press("Undo");
  await me.shows(position);
  expect(await me.settled()).toBe("near");
  await expect(me.button("Undo")).toBeDisabled();
});

test("starting over asks first, and each mode keeps its own game", async ({ visit }) => {
  const me = await visit("/", { saved: running({ moves: "3" }) });
  const mine = await me.position();
  await me.press("New game");
  await me.confirm("Start");
  await me.confirm("Cancel");
  await me.confirm("Close");
  await me.open("/?position=1,0,0,0,0,2,20,3,0,0,0,0,2,20");
  await expect(me.dialog).toContainText("Start over?");
  await me.page.keyboard.press("Escape");
  await me.shows(mine);

  await me.press("New game");
  await me.choose("Opponent", "Two players");
  await me.confirm("Start");
  await me.sow(1);
  await me.press("New game");
  await me.choose("Opponent", "Computer");
  await me.confirm("Continue saved game");
  await me.shows(mine);
  expect((await me.saved("running.two")).moves).toBe("1");
});

test("a link with a bad set-up names its fault, and leaves the game alone", async ({ visit }) => {
  const me = await visit("/?position=1,2,3", { saved: running({ moves: "3" }) });
  await expect(me.banner).toContainText("A board has 14 numbers, but it has 3.");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
});

test("the game goes on when the engine's worker fails to load, throws or is killed", async ({ visit }) => {
  let loads = 0;
  const before = (page) => page.context().route("**/engine-worker.js", (route) => (loads++ ? route.continue() : route.abort()));
  const me = await visit("/", { saved: running(), before });
  const exchange = async () => {
    do await me.sow(await me.anyPit());
    while ((await me.heard()).at(-1).endsWith("Your turn") && (await me.heard()).at(-1).startsWith("You"));
    await expect.poll(async () => (await me.heard()).at(-1), { timeout: 30_000 }).toMatch(/^Computer.*Your turn$/);
  };
  await exchange();
  await me.page.workers().at(-1).evaluate(() => void (self.onmessage = () => self.missing()));
  await exchange();
  await me.page.workers().at(-1).evaluate(() => void setTimeout(() => self.close()));
  await exchange();
  expect(loads).toBe(4);
  const thrown = me.problems.splice(0);
  expect(thrown.filter((text) => !text.includes("self.missing"))).toEqual([]);
});

test("leaving the board in mid-sowing keeps the move", async ({ visit }) => {
  const me = await visit("/", { saved: NORMAL });
  await me.sow(3);
  await me.tab("Games");
  await me.tab("Play");
  await me.sow(6);
  await me.myTurn();
  expect((await me.saved("running.computer")).moves).toMatch(/^36/);
});

test("Back, Forward and deep links follow the tabs", async ({ visit }) => {
  const me = await visit("/learn?lang=hi");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("कैसे खेलें");
  await me.tab("मेरे गेम");
  await expect(me.page).toHaveURL("/games?lang=hi");
  await me.press("सेटिंग");
  await me.confirm("बंद करें");
  await me.page.goBack();
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("कैसे खेलें");
  await me.page.goForward();
  await expect(me.page).toHaveTitle("मेरे गेम · मनकाला");
  await me.open("/nowhere");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Page not found");
});

test("sound waits for a gesture, and follows its setting as vibration does", async ({ visit }) => {
  const before = (page) =>
    page.addInitScript(() => {
      window.calls = { createOscillator: 0, vibrate: 0 };
      for (const [owner, name] of [[BaseAudioContext.prototype, "createOscillator"], [Navigator.prototype, "vibrate"]]) {
        const real = owner[name];
        owner[name] = function (...values) {
          window.calls[name]++;
          return real.apply(this, values);
        };
      }
    });
  const me = await visit("/", { before, saved: { settings: settings({ speed: "fast" }) } });
  const calls = () => me.page.evaluate(() => window.calls);
  expect(await calls()).toEqual({ createOscillator: 0, vibrate: 0 });
  await me.sow(3);
  await me.settled();
  await me.press("Replay");
  await me.settled();
  const loud = await calls();
  expect(Math.min(loud.createOscillator, loud.vibrate)).toBeGreaterThan(0);
  await me.press("Settings");
  for (const name of ["Sound", "Vibration"]) await me.page.getByRole("switch", { name }).uncheck();
  await me.confirm("Close");
  await me.press("Replay");
  await me.settled();
  expect(await calls()).toEqual(loud);
});
