// Shortened deadlines, and the lobby, which these tests need to themselves.

import { expect, test } from "@playwright/test";
import { ownServer } from "./own-server.js";
import { enter, invite, knock, match, newToken, play, queue } from "./sockets.js";

const own = ownServer({ RELAXED_TURN_SECONDS: 2, SILENCE_SECONDS: 3, FIRST_MOVE_SECONDS: 4, MAX_WATCHERS: 2 });

/** Polls one field of the snapshot, asking as a client's heartbeats do. */
const watch = (socket, field) => expect.poll(async () => (await socket.check())[field], { intervals: [200] });

test("a silently dead opponent comes to show as gone, and the win is claimed", async () => {
  const { code, host, guest } = await invite(own.url);
  await play([host, guest], "11");
  guest.send({ claim: { game: 1 } });
  expect(await guest.error()).toBe("too_early");
  await watch(guest, "connected").toEqual([false, true]);
  await watch(guest, "ms_left").toBe(0);
  guest.send({ claim: { game: 1 } });
  await guest.state(({ ending }) => ending);
  const back = await enter(own.url, code, { token: host.token });
  expect(back.first).toMatchObject({ ending: { claimed: "north" }, score: { wins: [0, 1] } });
});

test("pings alone keep a player present", async () => {
  const [{ host, guest }, mute] = [await invite(own.url), await invite(own.url)];
  const pings = setInterval(() => host.send("ping"), 200);
  await watch(mute.guest, "connected").toEqual([false, true]);
  expect((await guest.check()).connected).toEqual([true, true]);
  clearInterval(pings);
});

test("watchers are capped, and players are not", async () => {
  const { code, guest } = await invite(own.url);
  await Promise.all([enter(own.url, code), enter(own.url, code)]);
  expect(await (await knock(own.url, code)).dismissal()).toBe("room_full");
  expect((await enter(own.url, code, { token: guest.token })).first.you).toBe("north");
});

test("quick match passes over the mute and a second tab, and calls off a game that never starts", async () => {
  const browser = newToken();
  const mute = await queue(own.url);
  const tabs = [await queue(own.url, browser), await queue(own.url, browser)];
  const matches = tabs.map(async (tab) => ({ tab, code: await match(tab) }));
  await mute.next(({ roll_call }) => roll_call);
  const other = await queue(own.url);
  const code = await match(other);
  const { tab, code: theirs } = await Promise.any(matches);
  expect(theirs).toBe(code);
  await Promise.all([mute, ...tabs].map((socket) => socket.close()));
  expect([mute, ...tabs].filter(({ texts }) => texts.join().includes("matched"))).toEqual([tab]);

  const players = [await enter(own.url, code, { token: tab.token }), await enter(own.url, code, { token: other.token })];
  expect(players.map(({ first }) => first.you).sort()).toEqual(["north", "south"]);
  await watch(players[0], "ending").toEqual({ called_off: "south" });
});
