// A match of several rounds, on this device.

import { expect, running, settings, test } from "../support/player.js";
import { BREAK, MATCH } from "../support/screens.js";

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
  await expect(me.caption).toContainText(/round 1 is over/i);
  const refilled = await me.position();
  const stores = (await me.headline.textContent()).match(/(\d+)–(\d+)/).slice(1);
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

test("the computer waits for Next round too, through a reload and in a second tab", async ({ visit }) => {
  const me = await visit("/", { saved: running(BREAK) });
  await expect(me.headline).toHaveText("You lead 43–41");
  const tab = await me.newTab("/");
  await me.reload();
  for (const { headline } of [me, tab]) await expect(headline).toHaveText("You lead 43–41");
  expect(await me.saved("running.computer")).toMatchObject({ moves: BREAK.moves });
  await me.press("Next round");
  await me.settled(["near"]);
  expect((await me.saved("running.computer")).moves).toHaveLength(2);
});

test("fault 28: the buttons of a break stay while Replay shows the round's end", async ({ visit }) => {
  const me = await visit("/", { saved: { ...running(BREAK), settings: settings({ speed: "normal" }) } });
  await me.press("Replay");
  await expect(me.button("Next round")).toBeDisabled();
  await expect(me.page.locator(".actions button")).toHaveText(["New game", "Replay", "Next round"]);
  await expect(me.button("Next round")).toBeEnabled();
});

test("a review leads from the end of one round to the next", async ({ visit }) => {
  const me = await visit(`/review?${MATCH}&round=2`);
  await expect(me.page.getByRole("group", { name: "Rounds" }).getByRole("link")).toContainText(["44–40", "47–37", "37–47"]);
  await me.page.keyboard.press("End");
  await expect(me.headline).toHaveText("You lead 47–37");
  await me.press("Next round");
  await expect(me.page.locator(".seat .badge")).toHaveText("Round 3");
});

test("a fold that opens at the foot of a dialog comes into view", async ({ visit }) => {
  const me = await visit("/?game=pallanguzhi");
  await me.settled(["near"]);
  await me.press("New game");
  await me.dialog.getByText("House rules").click();
  const [last, start] = [me.dialog.getByRole("switch").last(), me.button("Start")];
  await expect.poll(async () => (await last.boundingBox()).y + 44 < (await start.boundingBox()).y).toBe(true);
});
