// The games besides Kalah, at a table.

import { vectors } from "../support/player.js";
import { startServer } from "../support/server.js";
import { expect, invite, play, test } from "./friends.js";

async function playRound(host, guest) {
  await host.settled(["near"]);
  for (let [mover, other] = [host, guest]; (await mover.myTurn()) === "near"; [mover, other] = [other, mover]) {
    await mover.sow((await mover.page.locator(".pit.near:not([data-stones='0'])").first().getAttribute("data-pit")).at(-1));
  }
}

for (const name of ["Avalanche", "Oware", "Mangala"]) {
  test(`${name}: friends play it to its end`, async ({ visit }) => {
    const [moves, ...totals] = vectors(`${name.toLowerCase()}-games.txt`).toSorted(([one], [other]) => one.length - other.length)[0];
    const host = await visit("/online");
    await host.choose("Game", name);
    const code = await invite(host);
    const guest = await visit(`/join/${code}`);
    await expect(guest.page.locator(".seat .badge")).toHaveText(name);
    await host.settled(["near"]);
    await play(host, guest, moves);
    await host.shows(`0,0,0,0,0,0,${totals[0]},0,0,0,0,0,0,${totals[1]}`);
    await guest.tab("Online");
    await expect(guest.page.locator("[data-table]")).toContainText(name);
    await guest.tab("Games");
    await expect(guest.page.getByRole("heading", { name: `Record in ${name}` })).toBeVisible();
  });
}

test("Pallanguzhi: the guest sees the house rules, and each friend goes on to the next round in their own time", async ({ visit }) => {
  const host = await visit("/online");
  await host.choose("Game", "Pallanguzhi");
  await host.page.getByText("House rules").click();
  await host.page.getByRole("switch", { name: "Facing capture" }).check();
  const guest = await visit(`/join/${await invite(host)}`);
  await expect(guest.page.locator(".seat .badge")).toHaveText("Pallanguzhi · Facing capture");
  await expect(guest.caption).toContainText("Round 1 of 3 · Rules: Facing capture.");
  await playRound(host, guest);
  await guest.press("Next round");
  const refilled = await host.settled(["none"]).then(() => host.position());
  await expect(host.caption).toContainText(/round 1 is over.* Friend starts\.$/i);
  await guest.sow(1);
  await expect(host.caption).toContainText("Friend began the next round.");
  await guest.press("Take back");
  await host.press("Decline");
  await expect(guest.button("Take back")).toBeDisabled();
  expect(await host.position()).toBe(refilled);
  await host.press("Next round");
  await host.settled(["near"]);
  expect(await host.position()).not.toBe(refilled);
});

test("Pallanguzhi: a win can be claimed between rounds", async ({ visit }) => {
  const server = await startServer({ vars: { RELAXED_TURN_SECONDS: 5 } });
  try {
    const host = await visit(`${server.url}/online?game=pallanguzhi`);
    await playRound(host, await visit(`${server.url}/join/${await invite(host)}`));
    await expect(host.button("Next round")).toBeEnabled();
    await host.press("Claim win");
    await expect(host.headline).toHaveText("You win");
  } finally {
    await server.stop();
  }
});

test("a guest reads the rules before the later screens have arrived", async ({ visit }) => {
  const host = await visit("/online?game=mangala");
  const before = (page) => page.route(/later(\.wasm|\.css|-strings)/, () => {});
  const guest = await visit(`/mangala/join/${await invite(host)}`, { before });
  await guest.press("Rules");
  const rules = guest.dialog.getByRole("listitem");
  await expect(rules).toHaveText(Array(7).fill(/\w/));
  await guest.confirm("Close");
  await guest.press("Settings");
  await expect(guest.dialog).toContainText("Loading…");
});
