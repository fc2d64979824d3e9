// Coming back another day, what is earned, and what the board shows and leaves out.

import { layoutFaults } from "../support/inspect.js";
import { LAST_MOVE_TO_WIN, START, expect, running, settings, test } from "../support/player.js";
import { NEW_DAY } from "../support/screens.js";

/** The header's eight, twelve pits, four actions and one link: what a fresh board had before there was a strip. */
const MOST_CONTROLS = 25;
const controls = (me) => me.page.locator(":is(a[href], button, input, select, summary):visible").count();

test("a new day opens on a fresh board and says what it holds, with no more controls than before", async ({ visit }) => {
  expect(await controls(await visit("/"))).toBeLessThanOrEqual(MOST_CONTROLS);
  const me = await visit("/", { saved: NEW_DAY });
  const strip = me.page.getByRole("group", { name: "Today" });
  await me.shows(START);
  await expect(strip.getByRole("link", { name: "Daily puzzle 3 days in a row" })).toHaveAttribute("href", "/puzzles?id=daily");
  await expect(strip.getByRole("button")).toHaveAccessibleName("1 mistake due Next up: Golu");
  expect(await controls(me)).toBeLessThanOrEqual(MOST_CONTROLS);

  await strip.getByRole("button").click();
  await expect(me.dialog.getByRole("link", { name: "My mistakes" })).toBeVisible();
  await me.dialog.locator("[aria-current] button").click();
  await expect(me.page.locator(".seat")).toHaveText("GoluComputer · Casual");
  const before = await me.board.boundingBox();
  await me.reload();
  await strip.getByRole("button").waitFor();
  expect(await me.board.boundingBox()).toEqual(before);
  await me.sow(3);
  await expect(strip).toBeHidden();
  await me.tab("Games");
  await expect(me.page.getByRole("link", { name: "Puzzles" })).toContainText("3 solved · Best run: 3 days");
  await expect(me.page.getByRole("columnheader")).toHaveText(["Opponent", "Won"]);
});

test("a result outlasts a reload but not the night, and its prize is fetched only when chosen", async ({ visit }) => {
  const fetched = [];
  const before = (page) => page.context().on("request", (request) => request.url().includes("prize-") && fetched.push(request.url()));
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN), serviceWorkers: "allow", before });
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  await me.playOut();
  await expect(me.page.locator(".flash")).toContainText("You earned: Nickernuts");
  await me.reload();
  await expect(me.result).toContainText("You win");
  await me.page.clock.setFixedTime(Date.now() + 86_400_000);
  await me.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await me.shows(START);

  const stones = () => me.page.locator(".stone").first().evaluate((stone) => getComputedStyle(stone).backgroundImage);
  const glass = await stones();
  await me.tab("Games");
  await me.page.getByRole("button", { name: "Boards and stones 1 of 6 earned" }).click();
  await expect(me.page.getByRole("radio", { name: "Manjadi seeds Solve the daily puzzle on 7 more days" })).toBeDisabled();
  expect(fetched).toEqual([]);
  await me.page.getByRole("radio", { name: "Nickernuts" }).check();
  await expect.poll(() => me.saved("settings")).toMatchObject({ stones: "nickernuts" });
  await me.page.context().setOffline(true);
  await me.open("/");
  await expect.poll(stones).not.toBe(glass);
});

test("two on one device keep their names through a reload, a rematch, the history and the review", async ({ visit }) => {
  const me = await visit("/");
  await me.press("New game");
  await me.choose("Opponent", "Two players");
  await me.dialog.getByLabel("Player 1").fill(" Asha ");
  await me.dialog.getByLabel("Player 2").fill("<b>Nani.");
  await me.confirm("Start");
  await expect(me.headline).toHaveText("Asha’s turn");
  const game = await me.saved("running.two");
  await me.page.evaluate((game) => localStorage.setItem("mancala.running.two", JSON.stringify(game)), { ...game, ...LAST_MOVE_TO_WIN });
  await me.reload();
  await me.playOut();
  await expect(me.result).toContainText("Asha wins");
  await me.press("Rematch");
  await expect(me.headline).toHaveText("<b>Nani.’s turn");
  await me.tab("Games");
  await me.page.getByRole("link", { name: "Asha – <b>Nani." }).click();
  await me.page.locator("[data-ply='1']").click();
  await expect(me.caption).toContainText("Asha played pit 5");
});

test("a result is shared as a line or as a picture", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN), permissions: ["clipboard-read", "clipboard-write"] });
  await me.playOut();
  await me.press("Share");
  await me.confirm("Share as text");
  await expect.poll(() => me.page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Mancala · Kalah · I won 26–22 · Against Chiku \(Easy\) http\S+\/\?vs=easy$/);
  await me.press("Share");
  const [download] = await Promise.all([me.page.waitForEvent("download"), me.confirm("Share the picture")]);
  expect(download.suggestedFilename()).toBe("mancala.png");
});

test("a large capture has a flourish, which reduced motion holds still", async ({ visit }) => {
  for (const [reducedMotion, moving] of [["no-preference", "feat"], ["reduce", "none"]]) {
    const me = await visit("/?position=1,0,0,0,0,2,20,3,0,0,0,8,0,14&vs=two", { reducedMotion });
    await me.sow(1);
    await expect(me.page.locator("[data-store=near] .feat span")).toHaveText("+9");
    await expect(me.page.locator(".feat span")).toHaveCSS("animation-name", moving);
  }
});

test("a pit has its own number only for a hint or the keyboard, and its count grows with the text", async ({ visit }) => {
  const me = await visit("/", { saved: { settings: settings({ previews: false }) } });
  const number = () => me.pit("near-2").locator(".well").evaluate((well) => getComputedStyle(well, "::before").content);
  expect(await number()).toBe("none");
  await me.press("Hint");
  await expect.poll(number).toBe('"2"');
  await me.sow(3);
  await expect.poll(number).toBe("none");
  await me.page.keyboard.press("ArrowRight");
  await expect.poll(number).toBe('"2"');

  const sizes = () => me.page.locator(".at-0 .count, .at-9 .count").evaluateAll((counts) => counts.map((count) => parseFloat(getComputedStyle(count).fontSize)));
  for (const [width, height] of [[360, 740], [1366, 768]]) {
    await me.page.setViewportSize({ width, height });
    await me.page.evaluate(() => (document.documentElement.style.fontSize = ""));
    const usual = await sizes();
    await me.page.evaluate(() => (document.documentElement.style.fontSize = "150%"));
    for (const [index, size] of (await sizes()).entries()) expect(size / usual[index]).toBeGreaterThan(1.15);
    expect(await layoutFaults(me.page, false)).toEqual([]);
  }
});

test("on a projector a lesson's words grow with the screen, and all of it fits", async ({ visit }) => {
  const me = await visit("/lesson");
  for (const [width, height] of [[1024, 768], [1280, 720], [1920, 1080]]) {
    await me.page.setViewportSize({ width, height });
    expect(await me.caption.evaluate((caption) => parseFloat(getComputedStyle(caption).fontSize))).toBeGreaterThan(height / 32);
    expect(await layoutFaults(me.page, true)).toEqual([]);
  }
});
