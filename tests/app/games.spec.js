// The games besides Kalah, on this device.

import fs from "node:fs";
import { join } from "node:path";
import { START, expect, running, settings, test, vectors } from "../support/player.js";

const GAMES = ["Avalanche", "Oware", "Mangala"];
const puzzles = (game) => fs.readFileSync(join(import.meta.dirname, `../../crates/engine/data/puzzles-${game}.txt`), "utf8").split("\n").map((line) => line.split(" "));

for (const name of GAMES) {
  const game = name.toLowerCase();

  test(`${name}: a whole game by keyboard, with a hint, Undo, a reload, a record of its own and a review`, async ({ visit }) => {
    test.slow();
    const me = await visit("/");
    await me.press("New game");
    await me.choose("Opponent", "Two players");
    await me.choose("Game", name);
    await me.choose("Opponent", "Computer");
    await expect(me.dialog.getByRole("radio", { name: "Perfect" })).toHaveCount(0);
    await expect(me.dialog.getByRole("radio", { name: "Master" })).toHaveCount(Number(game !== "avalanche"));
    await me.confirm("Start");
    await me.press("Hint");
    await me.page.locator(".suggested").waitFor();
    await me.sow(1);
    await me.reload();
    await me.press("Undo");
    await me.shows(START);
    await expect(me.page.locator(".badge")).toHaveText(name);
    const heard = await me.listen();
    while ((await me.myTurn()) !== "none") {
      const before = await me.position();
      await me.page.keyboard.press((await me.page.locator(".pit.near:not([data-stones='0'], .barred)").last().getAttribute("data-pit")).at(-1));
      await expect.poll(() => me.position(), { intervals: [20] }).not.toBe(before);
    }
    await expect(me.result).toContainText(`${name} · Easy`);
    expect((await heard()).map((line) => line.match(/sowed .*? from pit (\d)/)?.[1] ?? "").join("")).toBe((await me.saved("running.computer")).moves);
    await me.tab("Games");
    await expect(me.page.getByRole("heading", { name: `Record in ${name}` })).toBeVisible();
    await me.page.getByRole("link", { name }).click();
    await expect(me.page).toHaveURL(new RegExp(`&game=${game}`));
    await expect(me.page.locator(".report")).toBeVisible({ timeout: 60_000 });
    for (const cost of await me.page.locator("[data-ply]:not([data-cost]) b").allTextContents()) expect(cost).toMatch(/^≈/);
  });

  test(`${name}: its rules have diagrams, its lesson leads to a new game against Easy and is remembered (fault 62), and its puzzles are solved`, async ({ visit }) => {
    const me = await visit("/learn?game=kalah", { saved: { ...running({ version: 2, opponent: "hard", capture: game }), "running.two": running({ version: 2, opponent: "two", capture: game })["running.computer"], settings: settings({ mode: "two" }) } });
    await me.choose("Game", name);
    await expect(me.page).toHaveURL(`/learn?game=${game}`);
    await expect(me.page.locator(".pictures .board[role=img]")).toHaveCount(game === "mangala" ? 4 : 3);
    await me.page.getByRole("heading", { name: "The exact rules" }).scrollIntoViewIfNeeded();
    await expect(me.page.getByRole("listitem").filter({ hasText: /game ends/i })).toBeVisible();
    await me.page.getByRole("link", { name: "First lesson" }).click();
    const answers = { avalanche: [3, 2, 6], oware: [1, 6, 5, 5], mangala: [1, 4, 5, 2, 6] }[game];
    for (const [step, pit] of answers.entries()) {
      await me.sow(pit);
      await expect(me.headline).toHaveText("Well done!");
      await me.press(step + 1 < answers.length ? "Next" : "Play a game");
    }
    await expect.poll(() => me.saved("running.computer")).toMatchObject({ capture: game, version: 3, opponent: "easy", moves: "" });
    await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Computer · Easy");
    await me.reload();
    await expect(me.caption.getByRole("link")).toHaveText("Daily puzzle");
    await me.open(`/learn?game=${game}`);
    await expect(me.page.getByRole("link", { name: "First lesson" })).toContainText("Done");

    await me.open(`/puzzles?game=${game}`);
    await me.page.getByRole("link", { name: "Starter" }).click();
    await me.page.waitForURL(/id=/);
    const [, position, line] = puzzles(game).find(([id]) => me.page.url().includes(`id=${id}&`));
    await me.shows(position);
    await me.solve(line);
  });
}

test("the chosen game follows the player to Learn, Puzzles and Online, unless a link names another", async ({ visit }) => {
  const me = await visit("/", { saved: running({ version: 2, capture: "oware" }) });
  const shows = (name) => expect(me.page.getByRole("radio", { name, exact: true })).toBeChecked();
  await me.tab("Learn");
  await shows("Oware");
  await me.choose("Game", "Kalah");
  await me.page.getByRole("link", { name: /^Puzzles/ }).click();
  await me.reload();
  await shows("Kalah");
  await me.choose("Game", "Mangala");
  await me.tab("Online");
  await shows("Mangala");
  await me.open("/online");
  await shows("Oware");
  // A puzzle's number is enough to find it, in whichever game.
  const [id, position] = puzzles("mangala")[0];
  await me.open(`/puzzles?id=${id}`);
  await me.shows(position);
});

test("each of Oware's events is shown and told", async ({ visit }) => {
  const me = await visit("/games");
  const told = {
    lap: "skipped their own pit",
    "grand-slam": "A grand slam",
    "cannot-feed": "cannot give the empty row a stone",
    "twenty-five": "A store has over half",
    capture: /captured \d+ stones/,
  };
  for (const [kind, words] of Object.entries(told)) {
    const [position, pit, after] = vectors("oware-sowings.txt").find((row) => row[4] === kind);
    await me.open(`/analysis?game=oware&position=${position}`);
    await me.sow(pit);
    await me.shows(after);
    await expect.poll(async () => (await me.heard()).join()).toMatch(words);
  }
  await me.open("/?game=oware&vs=two&position=2,1,0,0,3,0,21,0,0,0,0,0,0,21");
  await me.pit("near-1").click();
  await expect(me.caption).toHaveText("The other row is empty, so you must choose a pit that reaches it.");
});

test("Oware's Master answers, also for a link that asks for Perfect", async ({ visit }) => {
  const me = await visit("/?game=oware&vs=perfect");
  await me.sow(6);
  await expect.poll(() => me.saved("running.computer")).toMatchObject({ opponent: "master", moves: expect.stringMatching(/^6\d$/) });
  await me.reload();
  await expect(me.page.getByRole("heading", { level: 1 })).toContainText("Master");
});

test("a board that comes again ends a game of Oware", async ({ visit }) => {
  const me = await visit("/", { saved: { "running.two": running({ version: 2, opponent: "two", capture: "oware", start: "0,0,0,0,0,1,23,0,0,0,0,0,1,23", moves: "66112233445" })["running.computer"], settings: settings({ mode: "two" }) } });
  await me.sowAll("5");
  await expect(me.caption).toContainText("The same board has come again");
  await expect(me.headline).toHaveText("Draw 24–24");
});

test("a long relay names its lifts, a tap finishes it, and a screen reader hears one summary", async ({ visit }) => {
  const [position, pit, after, , lifts] = vectors("avalanche-sowings.txt").toSorted((one, other) => other[4] - one[4])[0];
  const me = await visit(`/?game=avalanche&vs=two&position=${position}`, { saved: { settings: settings({ speed: "slow" }) } });
  await me.sow(pit);
  await expect(me.caption).toContainText(/^Lift \d+\. Player \d’s pit \d: \d+ stones go on\.$/);
  await me.board.click({ position: { x: 8, y: 100 } });
  await me.shows(after);
  expect((await me.heard()).filter((words) => words.includes("sowed"))).toEqual([expect.stringContaining(`lifted ${lifts} pits`)]);
});

test("the analysis board finds Avalanche's richest turn, and one tap plays it", async ({ visit }) => {
  const me = await visit("/analysis?game=avalanche");
  await expect(me.page.getByText(/^Stores the most, 43 stones: pit 6, /).first()).toBeVisible();
  await me.press("Play best");
  await expect(me.page.locator("[data-store=near]")).toHaveAttribute("data-stones", "43");
});

test("fault 61: a rematch keeps Avalanche's random board, and the player starts it again", async ({ visit }) => {
  const me = await visit("/");
  await me.press("New game");
  await me.choose("Who starts", "Computer");
  await me.choose("Game", "Avalanche");
  await me.page.getByRole("switch", { name: "Random board" }).check();
  await me.confirm("Start");
  const { start, opener } = await me.saved("running.computer");
  expect([start === START, opener]).toEqual([false, "south"]);
  await me.playOut();
  await me.result.getByRole("button", { name: "Rematch" }).click();
  await expect.poll(() => me.saved("running.computer")).toMatchObject({ start, opener: "south", moves: "" });
});

test("fault 61: a game that the computer wins before the player has moved records no loss", async ({ visit }) => {
  const me = await visit("/?game=avalanche&vs=hard&first=far");
  await me.myTurn();
  if (!(await me.result.isVisible())) await me.press("The winner is settled: end the game");
  await expect(me.result).toContainText("You had no move, so this game is not in your record.");
  expect(await me.savedKeys("finished")).toEqual([]);
});

test("a tuzdyk is shown and told when it is made, and when a stone falls into it", async ({ visit }) => {
  const me = await visit("/?game=toguz&vs=two&position=3,1,4,2,0,1,6,0,2,58,4,6,2,0,8,4,6,0,5,50");
  await me.sow(7);
  await expect(me.caption).toContainText("won it as a tuzdyk");
  await expect(me.pit("far-3")).toHaveClass(/closed/);
  await me.sow(1, "far");
  await me.shows("3,1,4,2,0,1,1,1,3,62,1,8,0,1,9,4,6,0,5,50");
  await expect(me.caption).toContainText("1 fell into a tuzdyk");
});

test("Mangala's captures and its ending are shown and told", async ({ visit }) => {
  const me = await visit("/games");
  for (const [isWanted, words] of [
    [(row) => row[4] === "even", /made a pit even, and captured \d+ stones/],
    [(row) => row[4] === "facing", /landed in an empty pit and captured/],
    [(row) => row[3] === "over", /One row is empty\. .* took the/],
  ]) {
    const [position, pit, after] = vectors("mangala-sowings.txt").find(isWanted);
    await me.open(`/analysis?game=mangala&position=${position}`);
    await me.sow(pit);
    await me.shows(after);
    await expect.poll(async () => (await me.heard()).join()).toMatch(words);
  }
});
