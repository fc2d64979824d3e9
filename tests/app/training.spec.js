// The openings, ratings, themes, homework, and reviews in idle time.

import fs from "node:fs";
import { join } from "node:path";
import { START, expect, finished, test } from "../support/player.js";

const CHAIN = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
const PUZZLES = ["puzzles.txt", "puzzles-library.txt"]
  .flatMap((name) => fs.readFileSync(join(import.meta.dirname, "../../crates/engine/data", name), "utf8").trim().split("\n"))
  .map((line) => line.split(" "));

const link = (me, name) => me.page.getByRole("link", { name });

/** The line of the file for the puzzle on the board. */
async function shownPuzzle(me) {
  await me.settled();
  const position = await me.position();
  return PUZZLES.find(([, start]) => start === position);
}

async function copiedLink(me) {
  await me.press("Copy link");
  await expect(me.page.locator(".flash")).toHaveText("Link copied");
  return me.page.evaluate(() => navigator.clipboard.readText());
}

test("the explorer has exact values without the engine, and the drill brings back what was missed", async ({ visit }) => {
  const me = await visit("/learn");
  await link(me, "Openings").click();
  for (const [index, value] of [-14, -10, 8, -2, -8, 4].entries()) await expect(me.pit(`near-${index + 1}`)).toHaveAttribute("data-value", `${value}`);
  await link(me, /^3-6 Main line/).click();
  await expect(me.pit("far-2")).toHaveAttribute("data-value", "-8");
  expect(me.page.workers()).toEqual([]);
  await me.press("Restart");
  await me.press("Drill");
  await me.sow(3);
  await me.sow(1);
  await expect(me.headline).toHaveText("Not quite");
  await me.reload();
  await expect(me.caption).toContainText("You went wrong here before");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  await me.sow(6);
  await me.reload();
  await expect(me.caption).toContainText("The computer plays the other side");
  await me.shows(START);
});

test("a review's advice leads to its theme, whose puzzles are rated at the first try", async ({ visit }) => {
  const me = await visit(`/review?moves=4&position=${CHAIN}&vs=hard&end=south-resigned`);
  await link(me, "Puzzles · Free turns").click();
  await expect(me.page).toHaveURL("/puzzles?theme=chain");
  await link(me, "Puzzles for you").click();
  const [, , line, , theme, rating] = await shownPuzzle(me);
  expect([theme, Math.abs(rating - 1000) < 50]).toEqual(["chain", true]);
  await me.solve(line);
  await expect(me.aside).toHaveText(/^Rating 1\d{3} \(\+\d+\)$/);
  const earned = /\d+/.exec(await me.aside.textContent())[0];
  await me.press("Next");
  await expect(me.headline).toHaveText("Your turn");
  const [, , , , nextTheme, nextRating] = await shownPuzzle(me);
  expect([nextTheme, Math.abs(nextRating - earned) < 50]).toEqual(["chain", true]);
  await me.tab("Games");
  await expect(me.page.locator(".rating p")).toContainText(`${earned} ± `);
  await me.open("/puzzles?theme=fork");
  await expect(me.page.locator(".callout")).toContainText("no puzzles of the theme “fork”");
});

test("homework goes out as one link, and its result comes back as another", async ({ visit }) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const teacher = await visit("/homework", { permissions });
  await teacher.page.getByRole("button", { name: "Tap to add" }).first().click();
  await teacher.open(`/analysis?position=${CHAIN}&hide=1`);
  await expect(teacher.button("Add to homework")).toBeEnabled();
  await expect(teacher.page.locator("[data-value], .value, .suggested")).toHaveCount(0);
  await teacher.press("Answer");
  await expect(teacher.pit("near-6")).toHaveAttribute("data-value", "4");
  await teacher.press("Add to homework");
  await expect(teacher.page.getByRole("button", { name: "Tap to add" }).first()).toBeAttached();
  await expect(teacher.page.getByText("Answer: pit 6")).toBeInViewport();
  await teacher.page.getByLabel("A title").fill("Class 5, for Monday the twelfth");
  await expect(teacher.page.getByText("Only the first 20 characters are used.")).toBeVisible();

  const homework = await copiedLink(teacher);
  const pupil = await visit(`${homework}).`, { permissions });
  await link(pupil, "Begin").click();
  await pupil.solve((await shownPuzzle(pupil))[2]);
  await pupil.press("Next");
  await pupil.shows(CHAIN);
  await pupil.sow(5);
  await pupil.reload();
  await pupil.solve("6");
  await pupil.press("Next");
  await pupil.page.getByLabel("Your name").fill("Asha");
  await pupil.reload();
  await pupil.press("Do it again");
  await pupil.confirm("Cancel");

  await teacher.open(await copiedLink(pupil));
  await expect(teacher.page.locator(".report")).toHaveText("Asha1 of 2 right at the first try");
  await expect(link(teacher, "2. Best move")).toContainText("Missed at the first try");
  await link(teacher, "2. Best move").click();
  await teacher.press("All tasks");
  await expect(teacher.page.locator(".report")).toContainText("Asha");
  await pupil.press("Edit a copy");
  await expect(pupil.button("Remove task 2")).toBeVisible();
  await expect(pupil.page.getByText("Answer: pit 6")).toBeHidden();
  await pupil.page.getByText("Hide the answers until asked").click();
  await expect(pupil.page.getByText("Answer: pit 6")).toBeVisible();
  await teacher.open(homework.slice(0, -20));
  await expect(teacher.page.getByText("This link was cut short")).toBeVisible();
});

test("a copy of old homework asks before it replaces what is being put together", async ({ visit }) => {
  const teacher = await visit("/homework", { permissions: ["clipboard-read", "clipboard-write"] });
  const add = () => teacher.page.getByRole("button", { name: "Tap to add" }).first().click();
  await add();
  const earlier = await copiedLink(teacher);
  await add();
  await teacher.open(earlier);
  await teacher.press("Edit a copy");
  await teacher.confirm("Discard and start");
  await expect(teacher.page.getByRole("button", { name: /^Remove task/ })).toHaveCount(1);
});

test("a draft of homework outlives its tab, and stays until new homework is begun", async ({ visit }) => {
  const teacher = await visit("/homework");
  await teacher.page.getByRole("button", { name: "Tap to add" }).first().click();
  await teacher.page.getByLabel("A title").fill("Week 1");
  const later = await teacher.newTab("/homework");
  await expect(later.page.locator("#tasks")).toHaveText("1 task");
  await expect(later.page.getByLabel("A title")).toHaveValue("Week 1");
  await later.press("New homework");
  await later.confirm("Discard and start");
  for (const { page } of [later, teacher]) {
    await expect(page.locator("#tasks")).toHaveText("0 tasks");
    await expect(page.getByLabel("A title")).toHaveValue("");
  }
});

test("Erase everything takes the draft of homework too", async ({ visit }) => {
  const teacher = await visit("/homework");
  await teacher.page.getByRole("button", { name: "Tap to add" }).first().click();
  await teacher.press("Settings");
  await teacher.unfoldData();
  await teacher.press("Erase everything");
  await teacher.confirm("Erase everything");
  await teacher.reload();
  await expect(teacher.page.locator("#tasks")).toHaveText("0 tasks");
});

test("finished games are reviewed in idle time, but not on a low battery", async ({ visit }) => {
  const on = (level) =>
    visit("/games", {
      saved: finished(1, { start: CHAIN, moves: "5", ending: "south-resigned" }),
      before: (page) => page.addInitScript((level) => (navigator.getBattery = async () => ({ charging: false, level })), level),
    });
  const [low, full] = [await on(0.1), await on(0.9)];
  await expect(full.page.locator(".trend")).toContainText("Latest reviewed game: 6.", { timeout: 20_000 });
  expect([low.page.workers(), await low.savedKeys("review")]).toEqual([[], []]);
});
