// The analysis board.

import { START, expect, test, vectors } from "../support/player.js";

const CHAIN = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
const COPIED = "0,2,0,1,4,2,13,0,0,1,5,1,0,19";

/** The near pits' exact values, as `kalah solve --moves` prints them. */
const values = (me) => me.page.locator("[data-pit^=near]").evaluateAll((pits) => pits.map((pit) => pit.dataset.value ?? "-").join());
const query = (me) => decodeURIComponent(new URL(me.page.url()).search);
const box = (me) => me.page.getByLabel("Or paste");

test("values on the board are those of move-values.txt", async ({ visit }) => {
  const me = await visit("/analysis");
  for (const [position, list] of vectors("move-values.txt")) {
    await me.page.evaluate((address) => {
      history.pushState(null, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
    }, `/analysis?position=${position}`);
    await expect.poll(async () => [await me.position(), await values(me)], { intervals: [20] }).toEqual([position, list]);
  }
});

test("a board is copied in under 20 taps, and survives a reload half way", async ({ visit }) => {
  const me = await visit("/learn");
  await me.page.getByRole("link", { name: "Analysis board" }).click();
  const keys = COPIED.split(",").flatMap((count) => (count > 9 ? ["10+", count[1]] : [count]));
  const taps = ["Set up", ...keys, "Analyse"];
  expect(taps.length).toBeLessThan(20);
  for (const name of taps.slice(0, -1)) await me.press(name);
  await me.reload();
  await me.press(taps.at(-1));
  await expect.poll(() => values(me)).toBe("-,0,-,0,-8,-10");
  expect(query(me)).toBe(`?position=${COPIED}`);
});

test("a keyboard types a board, which can be turned, cleared and given other rules", async ({ visit }) => {
  const me = await visit("/analysis?edit=1");
  await me.page.keyboard.type(COPIED.replaceAll(",", " "));
  await me.shows(COPIED);
  await me.press("Turn board");
  await me.shows("0,0,1,5,1,0,19,0,2,0,1,4,2,13");
  await me.page.getByRole("switch", { name: "Empty capture" }).check();
  expect(query(me)).toBe(`?edit=1&position=${COPIED}&capture=empty&first=far`);
  await me.press("Clear");
  await me.press("Analyse");
  await expect(me.page.locator(".advice")).toContainText("One row has no stones");
  await me.press("Usual start");
  await me.choose("Who moves", "Bottom row");
  await me.page.locator("[data-store=far]").click();
  await me.page.keyboard.press("7");
  await me.page.keyboard.press("Enter");
  await expect.poll(() => query(me)).toBe(`?position=${START.replace(/0$/, 7)}&capture=empty`);
});

test("pasted text opens, or names the hole that is wrong and stays", async ({ visit }) => {
  const me = await visit("/analysis?position=4,4,4,4,4,4,0,4,4,x,4,4,4,0");
  await expect(me.page.locator(".advice")).toHaveText("Player 2’s pit 3 (number 10): “x” is not a count from 0 to 120.");
  await expect(box(me)).toHaveValue("4,4,4,4,4,4,0,4,4,x,4,4,4,0");
  await box(me).clear();
  await box(me).pressSequentially("1 2 3 4 5 6 <b> 1 2 3 4 5 6 0");
  await me.press("Open it");
  await expect(me.page.locator(".callout")).toContainText("Player 1’s store (number 7): “<b>”");
  await expect(box(me)).toHaveValue("1 2 3 4 5 6 <b> 1 2 3 4 5 6 0");
  await box(me).fill("०, ०, ०, ३, २, १, १९\n१ ० ० ० ० ० २२");
  await me.press("Open it");
  await me.shows(CHAIN);
});

test("fault 63: a record opens in its own game, and is copied out again", async ({ visit }) => {
  const record = "1. 76(10) 98 2. 66 87(4)";
  const me = await visit("/analysis?edit=1", { permissions: ["clipboard-read", "clipboard-write"] });
  await box(me).fill(`[Event "Final"]\n\n${record}`);
  await me.press("Open it");
  await me.press("Copy the game");
  expect(query(me)).toBe("?moves=7968&game=toguz");
  await expect.poll(() => me.page.evaluate(() => navigator.clipboard.readText())).toBe(record);
});

test("the best turn is named with its result, and one tap plays it", async ({ visit }) => {
  const me = await visit("/analysis");
  await expect(me.caption).toHaveText("Best turn for Player 1: pit 3, then 6. With best play: Player 1 wins 28–\u206020.");
  await me.press("Play best");
  await me.settled(["far"]);
  expect(query(me)).toBe("?moves=36");
  await me.page.goBack();
  await me.shows(START);
});

test("a review's game is left, returned to, reloaded and played from", async ({ visit }) => {
  const me = await visit("/review?moves=3621&vs=online");
  await me.page.locator("[data-ply='2']").click();
  await me.press("Analyse");
  await me.page.getByRole("heading", { name: "Analysis board" }).waitFor();
  await me.sowAll("12");
  const tried = await me.position();
  await me.reload();
  await me.shows(tried);
  await me.press("Back to the game");
  await me.press("Forward");
  expect(query(me)).toBe("?moves=36&line=3621");
  await me.press("Play from here");
  await expect(me.page).toHaveURL("/");
  expect(await me.saved("running.computer")).toMatchObject({ practice: true, opener: "north" });
});

test("a board that is too large shows progress, then says so, and claims no exact value", async ({ visit }) => {
  const me = await visit("/analysis?stones=7");
  await expect(me.page.locator(".value")).toHaveText(Array(6).fill(/^≈/));
  await expect(me.page.getByRole("progressbar")).toBeVisible();
  await expect(me.page.locator(".progress")).toContainText("too large to prove", { timeout: 70_000 });
  await expect(me.caption).toContainText("an estimate");
  expect(await values(me)).toBe("-,-,-,-,-,-");
});
