// The lesson, hints and puzzles.

import fs from "node:fs";
import { join } from "node:path";
import { START, expect, running, test } from "../support/player.js";

const CHAIN = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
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

test("a puzzle takes only the winning move, the computer answers, and progress is saved", async ({ visit }) => {
  const [id, position, line] = PUZZLES.findLast(([, , line]) => line.length >= 4);
  const me = await visit(`/puzzles?id=${id}`);
  await me.shows(position);
  await me.sow([1, 2, 3, 4, 5, 6].find((pit) => pit !== Number(line[0]) && position.split(",")[pit - 1] !== "0"));
  await expect(me.caption).toHaveText(/^(That move lets the win slip away|After pit \d, the computer can capture \d+ stones?)\. With best play: (the computer wins|a draw,) \d+–\u2060\d+\.$/);
  await me.press("Try again");
  await me.solve(line);
  await me.open("/puzzles");
  await expect(me.page.getByText(/^1 of \d+ solved$/)).toHaveCount(2);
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
  expect((await me.saved("progress")).puzzles).toEqual([]);
  await me.press("Try again");
  await me.solve(line);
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
  await me.solve(PUZZLES.find(([, start]) => start === position)[2]);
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
  await me.solve(PUZZLES.find(([, position]) => position === today)[2]);
  await me.press("Share");
  await expect(me.dialog.getByRole("img")).toHaveAccessibleName("Mancala · 1 Mar 2027 · Daily puzzle solved · Can you find the move?");
  await me.confirm("Close");
  await me.press("All puzzles");
  await expect(me.page.getByRole("link", { name: "Daily puzzle" })).toContainText("Solved");
});

test("fault 62: the lesson leads to a new game against Easy, whatever was on the board", async ({ visit }) => {
  const me = await visit("/lesson", { saved: running({ opponent: "hard", moves: "55256335461465256253454645" }) });
  for (const [step, pit] of [1, 4, 2, 3, 1].entries()) {
    await me.sow(pit);
    await expect(me.headline).toHaveText("Well done!");
    await me.press(step < 4 ? "Next" : "Play a game");
  }
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Computer · Easy");
  await me.shows(START);
});
