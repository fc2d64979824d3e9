// A tournament on wooden boards, with a second tab on the projector.

import fs from "node:fs";
import { expect, test } from "../support/player.js";

async function download(me, button) {
  const [file] = await Promise.all([me.page.waitForEvent("download"), me.press(button)]);
  return fs.readFileSync(await file.path());
}

test("a class plays two rounds with no network, and ends with a podium, a picture and a CSV", async ({ visit }) => {
  const me = await visit("/tournament");
  await me.page.getByLabel(/^Names/).fill("1. Asha\n2. <b>&\n3. Ravi");
  await me.reload();
  await me.press("Create tournament");
  await expect(me.page).toHaveURL(/id=/);
  const wall = await me.newTab(me.page.url());
  await wall.page.getByRole("link", { name: "Projector" }).click();
  await me.page.context().setOffline(true);
  const asha = wall.page.locator("[data-member]", { hasText: "Asha" });

  await me.page.getByRole("checkbox", { name: "Ravi" }).uncheck();
  await me.press("Start round");
  const game = (number) => me.page.getByRole("group", { name: `Game ${number}` });
  await game(1).getByRole("button", { name: "Asha" }).click();
  await game(2).getByRole("button", { name: "Draw" }).click();
  await expect(asha).toHaveAttribute("data-points", "1.5");

  await me.page.locator("summary").click();
  await me.page.getByLabel(/late-comer/).fill("=1+1");
  await me.press("Add");
  await me.press("Start round");
  await expect(wall.page.locator(".versus")).toContainText("=1+1");
  await me.press("End round");
  await me.confirm("End round");
  await me.press("Earlier round");
  await game(2).getByRole("button", { name: "Asha" }).click();
  await me.press("Finish");
  await expect(wall.page.locator("[data-rank='1']")).toContainText("Asha");

  expect(String(await download(me, "Save as CSV"))).toContain(`"'=1+1",`);
  const picture = await download(me, "Share picture");
  expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 1080]);
  await me.page.getByRole("link", { name: "All tournaments" }).click();
  await expect(me.page.locator(".card")).toContainText("4 players · Finished");
});

test("Erase everything takes a half-typed class list too", async ({ visit }) => {
  const me = await visit("/tournament");
  await me.page.getByLabel(/^Names/).fill("Asha");
  await me.press("Settings");
  await me.unfoldData();
  await me.press("Erase everything");
  await me.confirm("Erase everything");
  await me.reload();
  await expect(me.page.getByLabel(/^Names/)).toBeEnabled();
  await expect(me.page.getByLabel(/^Names/)).toHaveValue("");
});
