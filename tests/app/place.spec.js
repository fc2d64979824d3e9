// Links, and keeping the player's place.

import { LAST_MOVE_TO_WIN, expect, finished, running, test } from "../support/player.js";

const GAME = "55256335461465256253454645";

test("fault 30: punctuation after a link changes nothing, each parameter works alone, and a wrong one is named", async ({ visit }) => {
  const me = await visit(`/review?moves=${GAME}&first=far.`);
  await me.page.keyboard.press("End");
  await expect(me.headline).toHaveText("Player 2 wins 26–22");
  await me.open("/?vs=hard)।");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Computer · Hard");
  for (const [address, words] of [["/?vs=harder", "“vs” cannot be “harder”"], ["/?lang=xx", "language “xx”"]]) {
    await me.open(address);
    await expect(me.banner).toContainText(words);
  }
  await me.sow(3);
  await expect(me.banner).toBeHidden();
});

test("fault 30: a shared review of a resigned game says so", async ({ visit }) => {
  const saved = finished(1, { opponent: "online", moves: "3621", ending: "north-resigned" });
  const me = await visit("/games", { saved, permissions: ["clipboard-read", "clipboard-write"] });
  await me.page.locator(".history a").click();
  await me.press("Share");
  await me.page.locator(".flash").waitFor();
  await me.open(await me.page.evaluate(() => navigator.clipboard.readText()));
  await expect(me.page.locator(".callout")).toHaveText("Player 2 resigned.");
});

test("fault 31: a reload and Back return to the review's move, the lesson's step and the row of the history", async ({ visit }) => {
  const me = await visit("/games", { saved: finished(60) });
  const row = me.page.locator(".history a").nth(45);
  await me.press("Show more");
  await row.click();
  await me.page.locator("[data-ply='7']").click();
  await me.reload();
  await expect(me.caption).toContainText("Move 7:");
  await me.page.goBack();
  await expect(row).toBeInViewport();
  await me.reload();
  await expect(row).toBeInViewport();

  await me.open("/lesson");
  await me.sow(1);
  await me.press("Next");
  await me.reload();
  await expect(me.page.getByRole("heading", { level: 1 })).toContainText("2 of 5");
});

test("fault 31: Back closes a dialog, and Cancel stays where it was asked", async ({ visit }) => {
  const me = await visit("/games", { saved: { ...running({ moves: "3" }), ...finished(1) } });
  await me.page.locator(".history a").click();
  await me.page.locator("[data-ply='25']").click();
  await me.press("Play from here");
  await me.confirm("Cancel");
  await me.press("Settings");
  await expect(me.dialog).toBeVisible();
  await me.page.goBack();
  await expect(me.dialog).toBeHidden();
  await expect(me.caption).toContainText("Move 25:");
  await me.page.goBack();
  await expect(me.page).toHaveURL("/games");
});

test("fault 31: the focus stays on the page when its button goes", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  await me.playOut();
  await me.button("Rematch").press("Enter");
  await expect(me.board).toBeFocused();
  await me.myTurn();
  await me.button("Hint").press("Enter");
  await me.page.locator(".suggested").waitFor();
  await expect(me.button("Hint")).toBeFocused();
});

test("fault 33: a message goes with its cause", async ({ visit }) => {
  const block = (page) => Promise.all(["**/engine-worker.js", "**/api/health"].map((path) => page.context().route(path, (route) => route.abort())));
  const me = await visit("/", { before: block });
  const online = await me.newTab("/online");
  await me.sow(1);
  await expect(me.banner).toContainText("could not start");
  await expect(online.button("Create invite")).toBeDisabled();
  await me.page.context().unrouteAll();
  await expect(me.banner).toBeHidden();
  await expect(online.button("Create invite")).toBeEnabled();
});

test("fault 65: Back during Try again, or along a line of one's own, stays in the review", async ({ visit }) => {
  const me = await visit("/games", { saved: finished(1, { start: "0,0,0,3,2,1,19,1,0,0,0,0,0,22", moves: "5", ending: "south-resigned" }) });
  const heading = me.page.getByRole("heading", { level: 1 });
  await me.page.locator(".history a").click();
  await me.press("Try again");
  await me.press("Settings");
  await expect(me.dialog).toBeVisible();
  await me.page.goBack();
  await expect(me.dialog).toBeHidden();
  await expect(heading).toHaveText("Try again · 1 of 1");
  await me.page.goBack();
  await expect(me.caption).toContainText("Move 1:");

  await me.sow(6);
  await expect(heading).toHaveText("Trying other moves");
  await me.page.goBack();
  await expect(me.caption).toContainText("Move 1:");

  await me.press("Try again");
  await me.press("Back to review");
  await me.page.goBack();
  await expect(me.page).toHaveURL("/games");
});
