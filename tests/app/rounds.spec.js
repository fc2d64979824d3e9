// A match of several rounds, on this device.

import { expect, test } from "../support/player.js";

test("a match waits for Next round, is one game in the record, and is reviewed a round at a time", async ({ visit }) => {
  test.slow();
  const me = await visit("/");
  await me.press("New game");
  await me.choose("Game", "Pallanguzhi");
  await expect(me.dialog.getByRole("radio", { name: "Three" })).toBeChecked();
  await me.confirm("Start");
  await expect(me.aside).toHaveText("Round 1 of 3");
  const playRound = async () => {
    while ((await me.myTurn()) !== "none") {
      const pit = await me.page.locator(".pit.near:not([data-stones='0'])").first().getAttribute("data-pit");
      await me.sow(pit.at(-1));
    }
  };
  await playRound();
  await expect(me.headline).toHaveText("Round 1 is over");
  const refilled = await me.position();
  const stores = (await me.caption.textContent()).match(/You: (\d+), Computer: (\d+)/).slice(1);
  await expect(me.page.locator("[data-closed]")).toHaveCount(7 - Math.floor(Math.min(...stores) / 6));
  await me.pit("near-1").click();
  await expect(me.caption).toContainText("Press Next round");
  expect(await me.position()).toBe(refilled);

  let rounds = 1;
  for (; await me.button("Next round").isVisible(); rounds++) {
    await me.press("Next round");
    await expect(me.aside).toHaveText(`Round ${rounds + 1} of 3`);
    await me.reload();
    if ((await me.myTurn()) === "none") await me.press("Next round");
    await playRound();
  }
  await expect(me.result).toContainText("Pallanguzhi · Easy");
  await me.tab("Games");
  await me.page.getByRole("link", { name: "Pallanguzhi" }).click();
  const links = me.page.getByRole("group", { name: "Rounds" }).getByRole("link");
  await expect(links).toHaveCount(rounds);
  await links.nth(1).click();
  await expect(me.page.locator(".report")).toBeVisible({ timeout: 60_000 });
  await expect(me.page.locator("[data-ply]:not([data-cost])")).toHaveCount(0);
  await me.page.keyboard.press("Home");
  await me.shows(refilled);
});
