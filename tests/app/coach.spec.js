// The lesson, hints, review and puzzles.

import fs from "node:fs";
import { join } from "node:path";
import { expect, finished, test, vectors } from "../support/player.js";

const CHAIN = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
const [GAME] = vectors("games.txt")[0];
const PUZZLES = fs
  .readFileSync(join(import.meta.dirname, "../../crates/engine/data/puzzles.txt"), "utf8")
  .split("\n")
  .filter((line) => /^\d/.test(line))
  .map((line) => line.split(" "));

test("the lesson is offered once, corrects gently, and stays in Learn", async ({ visit }) => {
  const me = await visit("/");
  await me.page.getByRole("link", { name: "Take a two-minute lesson" }).click();
  for (const [wrong, right, reason] of [[null, 1], [1, 4, "missed your store"], [1, 2, "did not end in your empty pit"], [1, 3, "took them"], [6, 1, "more stones"]]) {
    if (wrong) {
      await me.sow(wrong);
      await me.settled();
      await me.pit(`near-${right}`).click();
      await expect(me.caption).toContainText(reason);
      await me.press("Try again");
    }
    await me.sow(right);
    await expect(me.headline).toHaveText("Well done!");
    await me.press(wrong === 6 ? "Play a game" : "Next");
  }
  await me.reload();
  await expect(me.caption.getByRole("link")).toHaveText("Daily puzzle");
  await me.tab("Learn");
  await expect(me.page.getByRole("link", { name: "First lesson" })).toContainText("Done");
});

test("fault 7: a hint marks the best pit and says why", async ({ visit }) => {
  const me = await visit(`/?position=${CHAIN}`);
  await me.press("Hint");
  await expect(me.caption).toHaveText(/^Play pit 6: it starts a chain of \d free turns\.$/);
  await expect(me.page.locator(".suggested")).toHaveAttribute("data-pit", "near-6");
  await me.sow(6);
  await expect(me.page.locator(".suggested")).toHaveCount(0);
});

test("an unproven hint claims no outcome", async ({ visit }) => {
  const me = await visit("/?stones=6");
  await me.press("Hint");
  await expect(me.caption).toContainText(/^Pit \d looks best/);
  await expect(me.caption).not.toContainText(/win|draw|lose/);
});

test("review costs are those of move-values.txt", async ({ visit }) => {
  const me = await visit("/games");
  for (const [position, list] of vectors("move-values.txt").filter((_, index) => index % 8 === 0)) {
    const values = list.split(",").map(Number);
    const legal = values.filter(Number.isFinite);
    const [best, worst] = [Math.max(...legal), Math.min(...legal)];
    await me.page.evaluate((address) => {
      history.pushState(null, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
    }, `/review?moves=${values.indexOf(worst) + 1}&position=${position}`);
    await me.page.keyboard.press("Home");
    await me.shows(position);
    await expect(me.page.locator("[data-ply='1']")).toHaveAttribute("data-cost", String(best - worst));
  }
});

test("fault 7: a review names the turning point, the cost, the better move and each pit's value", async ({ visit }) => {
  const me = await visit(`/review?moves=5&position=${CHAIN}&vs=hard`);
  await expect(me.page.locator(".summary")).toContainText("Move 1: You played pit 5. That cost 6 stones, and the win. Pit 6 was better.");
  await expect(me.page.locator("[data-ply='1']")).toHaveClass(/decisive/);
  await me.press("Back");
  await me.press("Values");
  await expect(me.page.locator(".value")).toHaveText(["−2", "−2", "+4"]);
  await expect(me.headline).toHaveText("You are winning by 4");

  await me.press("Try again");
  await expect(me.page.locator(".value")).toHaveCount(0);
  await me.sow(4);
  await expect(me.headline).toHaveText("Not quite");
  await me.press("Try again");
  await me.sow(6);
  await expect(me.headline).toHaveText("Well done!");
  await me.press("Done");
  await expect(me.page.locator(".summary")).toBeVisible();
});

test("a retry accepts any move that is as good as the best", async ({ visit }) => {
  for (const pit of [4, 6]) {
    const me = await visit("/review?moves=5&position=1,2,2,1,1,2,18,1,0,3,1,1,1,14&vs=hard");
    await me.press("Try again");
    await me.sow(pit);
    await expect(me.headline).toHaveText("Well done!");
  }
});

test("a review is stepped through by buttons, keys and list, and leaves and returns", async ({ visit }) => {
  const me = await visit("/games", { saved: finished(1, { moves: GAME }) });
  await me.page.getByRole("link", { name: "Computer · Easy" }).click();
  await me.shows("0,0,0,0,0,0,25,0,0,0,0,0,0,23");
  await expect(me.page.getByRole("img", { name: "Graph of who was winning" })).toBeVisible();
  await me.page.locator(".moves").scrollIntoViewIfNeeded();
  await expect(me.page.locator(".moves [aria-current]")).toBeInViewport();
  await me.page.locator("[data-ply='2']").click();
  await me.page.keyboard.press("ArrowLeft");
  const afterOne = "4,0,5,5,5,5,0,4,4,4,4,4,4,0";
  await me.shows(afterOne);
  await expect(me.page.locator("[data-ply='1']")).toHaveAttribute("data-cost", "18");
  await me.press("Back");
  await me.press("Forward");
  await me.shows(afterOne);

  await me.sow(1, "far");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Trying other moves");
  await me.press("Back to review");
  await me.shows(afterOne);

  await me.press("Play from here");
  await expect(me.page).toHaveURL("/");
  await expect.poll(async () => (await me.saved("running.computer"))?.moves).toMatch(/\d/);
  expect(await me.saved("running.computer")).toMatchObject({ practice: true, opener: "north", start: "4,4,4,4,4,4,0,4,0,5,5,5,5,0" });
});

test("a review's figures are exact or marked, and leaving it stops the engine", async ({ visit }) => {
  const me = await visit("/review?moves=2345&stones=6");
  await expect(me.page.locator("[data-ply='4'] b")).toContainText("≈");
  await expect(me.page.locator("[data-cost]")).toHaveCount(0);

  await me.open(`/review?moves=${GAME}`);
  await expect(me.page.getByRole("progressbar")).toBeVisible();
  await me.page.locator("[data-cost]").first().waitFor();
  const worker = me.page.workers().at(-1);
  await worker.evaluate(() => addEventListener("message", ({ data }) => (self.lastRequest = data)));
  await me.tab("Learn");
  await expect.poll(() => worker.evaluate(() => self.lastRequest)).toContain("Stop");
});

test("an unfinished game's last position has values too", async ({ visit }) => {
  const me = await visit("/review?moves=3621&vs=online");
  await me.press("Values");
  await expect(me.page.locator(".value")).toHaveCount(4);
  await expect(me.headline).toHaveText("You are winning by 8");
  await expect(me.page.locator(".value", { hasText: /^\+8$/ })).not.toHaveCount(0);
});

test("a game is shared as a short link, and a bad link names its first bad move", async ({ visit }) => {
  const me = await visit(`/review?moves=${GAME}&vs=easy`, { permissions: ["clipboard-read", "clipboard-write"] });
  await me.press("Share");
  await expect(me.page.locator(".flash")).toHaveText("Link copied");
  expect(await me.page.evaluate(() => navigator.clipboard.readText())).toBe(new URL(`/review?moves=${GAME}`, me.page.url()).href);

  for (const [moves, words] of [
    ["333", "Move 2 cannot be played, because pit 3 is empty."],
    ["3<b>", "Move 2 is “<”, which is not a pit"],
    ["3", "Move 2 is missing"],
  ]) {
    await me.open(`/review?moves=${encodeURIComponent(moves)}`);
    await expect(me.page.locator(".callout")).toContainText(words);
    await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  }
});

/** Plays the player's part of a puzzle's line. The computer's part must come by itself. */
async function solve(me, line) {
  const sowings = async () => (await me.heard()).filter((words) => words.includes("sowed")).length;
  const earlier = await sowings();
  for (let played = 0; played < line.length; played = (await sowings()) - earlier) {
    await me.sow(line[played]);
    await me.settled();
  }
  await expect(me.headline).toHaveText("Solved!");
}

test("a puzzle takes only the winning move, the computer answers, and progress is saved", async ({ visit }) => {
  const [id, position, line] = PUZZLES.findLast(([, , line]) => line.length >= 4);
  const me = await visit(`/puzzles?id=${id}`);
  await me.shows(position);
  await me.sow([1, 2, 3, 4, 5, 6].find((pit) => pit !== Number(line[0]) && position.split(",")[pit - 1] !== "0"));
  await expect(me.caption).toHaveText("That move lets the win slip away.");
  await me.press("Try again");
  await solve(me, line);
  await me.open("/puzzles");
  await expect(me.page.getByText(/^1 of \d+ solved$/)).toHaveCount(1);
});

test("fault 29: a hint belongs to the game that got it, and marks none if it fails", async ({ visit }) => {
  const me = await visit("/");
  await me.press("Hint");
  await me.page.locator(".suggested").waitFor();
  await me.press("New game");
  await me.confirm("Start");
  await expect(me.page.locator(".suggested")).toHaveCount(0);

  const unlucky = await visit("/", { before: (page) => page.context().route("**/engine-worker.js", (route) => route.abort()) });
  await unlucky.press("Hint");
  await expect(unlucky.banner).toContainText("could not start");
  await unlucky.sow(1);
  expect(await unlucky.saved("running.computer")).toMatchObject({ assisted: false });
});

test("fault 29: a puzzle whose every move was hinted does not count until it is solved alone", async ({ visit }) => {
  const [id, , line] = PUZZLES[0];
  const me = await visit(`/puzzles?id=${id}`);
  while (await me.settled().then(() => me.button("Hint").isVisible())) {
    await me.press("Hint");
    await me.sow((await me.page.locator(".suggested").getAttribute("data-pit")).at(-1));
  }
  await expect(me.caption).toContainText("Every move was hinted");
  expect(await me.saved("progress")).toBeNull();
  await me.press("Try again");
  await solve(me, line);
  expect((await me.saved("progress")).puzzles).toEqual([id]);
});

test("fault 34: the daily puzzle stays past midnight, and shows when it is solved", async ({ visit }) => {
  const me = await visit("/puzzles?id=daily", { before: (page) => page.clock.setFixedTime("2027-03-01T23:58:00") });
  const turnTo = async (time) => {
    await me.page.clock.setFixedTime(time);
    await me.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  };
  const position = await me.position();
  await turnTo("2027-03-02T00:03:00");
  await solve(me, PUZZLES.find(([, start]) => start === position)[2]);
  await me.tab("Play");
  await me.sow(3);
  await me.reload();
  await expect(me.caption.getByRole("link")).toHaveText("Daily puzzle · 1 day in a row");
  await turnTo("2027-03-01T23:59:00");
  await me.page.getByRole("link", { name: "Daily puzzle solved" }).click();
  await expect(me.page.locator(".tag")).toHaveText("✓ Solved");
});

test("the daily puzzle is the same for everyone, and new the next day", async ({ visit }) => {
  const on = (day, locale) => visit("/puzzles?id=daily", { locale, before: (page) => page.clock.setFixedTime(`${day}T12:00:00`) });
  const [me, other, tomorrow] = [await on("2027-03-01", "en-US"), await on("2027-03-01", "hi-IN"), await on("2027-03-02", "en-US")];
  const today = await me.position();
  expect(await other.position()).toBe(today);
  expect(await tomorrow.position()).not.toBe(today);
  await solve(me, PUZZLES.find(([, position]) => position === today)[2]);
  await me.press("All puzzles");
  await expect(me.page.getByRole("link", { name: "Daily puzzle" })).toContainText("Solved");
});
