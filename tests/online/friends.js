// Two players in one room, each in a browser of their own.

import { test as base, expect } from "../support/player.js";
import { startServer } from "../support/server.js";
import { wireTo } from "../support/wire.js";

export const WHOLE_GAME = "55256335461465256253454645";

export const test = base.extend({
  /** A server with short deadlines, and a lobby that no other test is in. */
  hurried: [
    async ({}, use) => {
      const vars = { QUICK_MOVE_SECONDS: 6, FIRST_MOVE_SECONDS: 8, SILENCE_SECONDS: 4, ROLL_CALL_SECONDS: 2 };
      const server = await startServer({ vars });
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  wire: async ({}, use) => {
    const wires = [];
    await use(async (url) => wires[wires.push(await wireTo(url)) - 1]);
    wires.forEach((wire) => wire.close());
  },
  /** A host and a guest at the start of a game, each through their own address. */
  friends: async ({ visit, baseURL }, use) => {
    await use(async (hostUrl = baseURL, guestUrl = hostUrl, { time, ...options } = {}) => {
      const host = await visit(`${hostUrl}/online`, options);
      const code = await invite(host, { time });
      const guest = await visit(`${guestUrl}/join/${code}`, options);
      await Promise.all([host.settled(["near"]), guest.settled(["far"])]);
      return { host, guest, code };
    });
  },
});

/** The host starts, where the page's own default is the friend. */
export async function invite(host, { time = "Relaxed" } = {}) {
  await host.page.getByText("Time and first move").click();
  await host.choose("Time", time);
  await host.choose("Who starts", "Me");
  await host.press("Create invite");
  return host.page.locator("[data-room-code]").textContent();
}

export function flipped(position) {
  const counts = position.split(",");
  return [...counts.slice(7), ...counts.slice(0, 7)].join();
}

/** Waits until both show one position, each from their own side. */
export async function agree(one, other) {
  await one.settled();
  await other.shows(flipped(await one.position()));
  await other.settled();
}

/** Each move is sown by whoever is to move. */
export async function play(one, other, moves) {
  for (const pit of moves) {
    const [mover, waiter] = (await one.settled()) === "near" ? [one, other] : [other, one];
    await mover.sow(pit);
    await agree(mover, waiter);
  }
}

export { expect };
