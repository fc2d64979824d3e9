// The end of a game, the levels, and the way back to the next one.

import { LAST_MOVE_TO_WIN, expect, finished, running, settings, test } from "../support/player.js";

test("a win is counted up and leads to the next level, which the ladder then shows beaten", async ({ visit }) => {
  const me = await visit("/", { saved: running(LAST_MOVE_TO_WIN) });
  const scores = await me.page.evaluateHandle(() => {
    const scores = new Set();
    const note = () => document.querySelectorAll(".score").forEach((score) => scores.add(score.textContent));
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return scores;
  });
  await me.playOut();
  await expect(me.page.locator(".score")).toHaveText("26–22");
  expect(await scores.evaluate((scores) => scores.size)).toBeGreaterThan(8);
  await expect(me.result.getByRole("button")).toHaveText(["See the board", "Share", "Rematch", "Try Casual"]);
  await expect(me.page.locator(".seat .face")).toHaveClass(/chick dismayed/);

  await me.press("See the board");
  await me.pit("near-1").click();
  await expect(me.caption).toContainText("One row is empty");
  await me.press("Show the result");
  await me.press("Try Casual");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Computer · Casual");
  await me.press("New game");
  await expect(me.page.locator(".beaten")).toHaveText(["Easy"]);
  await expect(me.page.getByRole("radio", { name: "Easy" })).toHaveAccessibleDescription("Beaten without help");
});

test("a win with help leaves no mark on the ladder", async ({ visit }) => {
  const me = await visit("/", { saved: { ...finished(2, { opponent: "skilled", version: 2 }), ...finished(1, { assisted: true }) } });
  await me.press("New game");
  await expect(me.page.locator(".beaten")).toHaveText(["Skilled"]);
});

test("a loss offers its turning point and another go", async ({ visit }) => {
  const me = await visit("/?position=0,0,0,3,2,1,19,1,0,0,0,0,0,22&vs=hard");
  await me.sow(5);
  await me.playOut();
  await expect(me.result.getByRole("button")).toHaveText(["See the board", "Share", "Turning point", "Rematch"]);
  await me.press("Turning point");
  await expect(me.caption).toContainText("Move 1: You played pit 5. That cost 6 stones, and the win.");
});

test("a decided game can be ended there, and counts as that result", async ({ visit }) => {
  const me = await visit("/", { saved: running({ start: "1,1,0,0,2,1,24,1,1,1,1,1,1,13" }) });
  const end = me.page.getByRole("button", { name: "end the game" });
  await expect(end).toHaveCount(0);
  await me.sow(6);
  await end.click();
  await me.reload();
  await expect(me.headline).toHaveText("You win 25–13");
  expect(await me.settled()).toBe("none");
  await me.tab("Games");
  await me.hasRecord("Easy", { Won: 1 });
  await me.page.getByRole("link", { name: "Ended early" }).click();
  await expect(me.page.locator(".callout")).toHaveText("The game was ended once a store held more than half.");
});

test("with reduced motion the face and the result are still", async ({ visit }) => {
  const me = await visit("/", { reducedMotion: "reduce", saved: { ...running(LAST_MOVE_TO_WIN), ...finished(1), settings: settings() } });
  await me.playOut();
  expect(await me.page.locator(".score").textContent()).toBe("26–22");
  // That one moves nothing: it only holds taps off.
  expect(await me.page.evaluate(() => document.getAnimations().filter(({ animationName }) => animationName !== "arrive").length)).toBe(0);
});
