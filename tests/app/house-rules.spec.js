// House rules and fair starts on this device. Invites with them are in tests/online.

import fs from "node:fs";
import { join } from "node:path";
import { START, expect, finished, running, test } from "../support/player.js";

const FAIR = fs.readFileSync(join(import.meta.dirname, "../../crates/engine/data/fair.txt"), "utf8").split("\n");

async function openHouseRules(me) {
  await me.press("New game");
  await me.page.getByText("House rules", { exact: true }).click();
}

test("house rules carry through play, undo, saves, help, review and a record of their own", async ({ visit }) => {
  const me = await visit("/", { saved: finished(2) });
  await openHouseRules(me);
  await me.choose("Stones in each pit", "3");
  await me.page.getByRole("switch", { name: "Empty capture" }).check();
  await me.confirm("Start");
  await me.sow(4);
  await me.reload();
  await me.press("Undo");
  await me.shows("3,3,3,3,3,3,0,3,3,3,3,3,3,0");
  await me.press("3 stones · Empty capture");
  await expect(me.dialog).toContainText("There are 36 stones, so you need 19 to win.");
  await me.confirm("Close");
  await me.tab("Learn");
  await expect(me.page.locator(".callout")).toContainText("even when the facing pit is empty");
  await me.tab("Play");
  await me.playOut();
  const result = await me.position();
  await expect(me.result).toContainText("Easy, house rules:");

  await me.tab("Games");
  await expect(me.page.getByRole("table")).toHaveCount(2);
  await me.hasRecord("Easy", { Won: 2 });
  await me.page.getByRole("link", { name: "House rules" }).click();
  await expect(me.page).toHaveURL(/&stones=3&capture=empty/);
  await me.board.waitFor();
  await me.page.keyboard.press("End");
  await me.shows(result);

  await me.tab("Play");
  await me.press("New game");
  await me.confirm("Use standard rules");
  await me.confirm("Start");
  await me.shows(START);
  await expect(me.page.locator(".badge")).toHaveCount(0);
});

test("the notice of more than half follows the number of stones", async ({ visit }) => {
  const me = await visit("/?position=1,1,0,0,2,1,35,5,5,5,5,5,5,2");
  await me.sow(6);
  await expect(me.aside).toHaveText("");
  await me.sow(5);
  await expect(me.aside).toHaveText("You have over half");
});

test("a fair start is one of the proven boards, and a rematch hands it to the other player", async ({ visit }) => {
  const me = await visit("/");
  await openHouseRules(me);
  await me.choose("Opponent", "Two players");
  await me.page.getByRole("switch", { name: "Fair start" }).check();
  await expect(me.page.getByRole("group", { name: "Stones in each pit" })).toHaveCount(0);
  await me.confirm("Start");
  await expect(me.button("Fair start")).toBeVisible();
  const board = await me.position();
  expect(FAIR).toContain(board);

  for (let row = "near"; row !== "none"; row = await me.settled()) {
    await me.page.locator(`[data-pit^=${row}]:not([data-stones='0'])`).last().click();
  }
  await me.press("Rematch");
  const counts = board.split(",");
  await me.shows([...counts.slice(7), ...counts.slice(0, 7)].join());
  expect(await me.settled()).toBe("far");
});

test("fault 32: each mode keeps its own choices, also past Cancel and a drag out of the dialog", async ({ visit }) => {
  const me = await visit("/?stones=6&vs=two", { saved: running({ opponent: "perfect", moves: "3" }) });
  await me.press("New game");
  await me.choose("Opponent", "Computer");
  await expect(me.page.getByRole("radio", { name: "Perfect" })).toBeChecked();
  await me.choose("Level", "Skilled");
  await me.confirm("Start");
  await me.confirm("Cancel");
  await me.dialog.getByRole("heading").hover();
  await me.page.mouse.down();
  await me.page.mouse.move(2, 2);
  await me.page.mouse.up();
  await me.confirm("Start");
  await me.confirm("Discard and start");
  expect(await me.saved("running.computer")).toMatchObject({ opponent: "skilled", start: START, version: 3 });
});

test("Perfect is offered where it is proven, and elsewhere the screen says why not", async ({ visit }) => {
  const me = await visit("/");
  await openHouseRules(me);
  await me.choose("Level", "Perfect");
  await expect(me.dialog).toContainText("Unbeatable when it starts. When you start, only flawless play beats it.");
  await me.choose("Stones in each pit", "5");
  await expect(me.page.getByRole("radio", { name: "Perfect" })).toBeDisabled();
  await expect(me.page.getByRole("radio", { name: "Hard" })).toBeChecked();
  await expect(me.dialog).toContainText("Hard is the top level here");
  await me.choose("Stones in each pit", "4");
  await me.page.getByRole("switch", { name: "Fair start" }).check();
  await expect(me.dialog).toContainText("Never loses from a fair start.");
  await me.page.getByRole("switch", { name: "Fair start" }).uncheck();
  await me.choose("Who starts", "Computer");
  await me.confirm("Start");
  await expect.poll(async () => (await me.saved("running.computer"))?.moves).toMatch(/^36/);
  await me.playOut();
  await expect(me.headline).toContainText("Computer wins");
});

test("fault 65: house rules outlast a look at another game or at Fair start, in New game and in the editor", async ({ visit }) => {
  const me = await visit("/");
  const lookAtOware = async () => {
    await me.choose("Game", "Oware");
    await me.choose("Game", "Kalah");
  };
  await me.press("New game");
  await me.dialog.locator("summary").click();
  await me.choose("Stones in each pit", "6");
  await me.page.getByRole("switch", { name: "Fair start" }).check();
  await me.page.getByRole("switch", { name: "Fair start" }).uncheck();
  await lookAtOware();
  await me.confirm("Start");
  await me.shows("6,6,6,6,6,6,0,6,6,6,6,6,6,0");

  await me.open("/analysis?edit=1&capture=empty");
  await lookAtOware();
  await expect(me.page.getByRole("switch", { name: "Empty capture" })).toBeChecked();
});
