// The games besides Kalah, at a table.

import { vectors } from "../support/player.js";
import { expect, invite, play, test } from "./friends.js";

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
