// What the platform's own faults do to players, to storage and to the owner's log.

import { join } from "node:path";
import { invite as inviteInApp } from "../online/friends.js";
import { test as base, expect } from "../support/player.js";
import { startServer } from "../support/server.js";
import { Socket, enter, invite, knock, newCode, play } from "./sockets.js";

const DAY = 24 * 60 * 60 * 1000;

const test = base.extend({
  start: async ({}, use) => {
    let server;
    const send = async (method, path, body) => (await fetch(server.url + path, { method, body: JSON.stringify(body) })).json();
    await use(async (vars) =>
      Object.assign((server = await startServer({ vars, script: join(import.meta.dirname, "faulty-worker.js") })), {
        fail: (...faults) => send("POST", "/api/fault", faults),
        stored: (code, changes = {}) => send("PATCH", `/api/storage/${code}`, changes),
      }),
    );
    await server?.stop();
  },
});

test("games go on past a slow gate and a panic, and the log counts them", async ({ start }) => {
  const server = await start({});
  await server.fail("slow gate");
  const { code, host, guest } = await invite(server.url);
  await play([host, guest], "11");
  await expect.poll(() => server.log).toContain("fault: the gate did not answer: it took too long");

  await server.fail("panic");
  // This request is never answered.
  Socket.open(server.url, `/api/room/${code}?v=2`).catch(() => {});
  await expect.poll(() => server.log).toContain("panicked");
  await server.fail();
  await play([await enter(server.url, code, { token: host.token }), await enter(server.url, code, { token: guest.token })], "116", 2);
  expect(server.log.match(/game begun/g)).toHaveLength(1);
});

test("a room goes though its alarm fails more than six times, or its record cannot be read", async ({ start }) => {
  const server = await start({});
  const [sound, damaged] = [await invite(server.url), await invite(server.url)];
  await server.stored(damaged.code, { room: '{"format":"Asha"}' });
  await server.restart({ vars: { TABLE_SECONDS: 3 } });
  await server.fail("no deleting");
  for (const { code } of [sound, damaged]) await server.stored(code, { alarm: Date.now() });
  await expect.poll(() => server.log.match(/fault: an alarm failed: .*The disk is away/g)?.length).toBeGreaterThan(6);
  await server.fail();
  for (const { code } of [sound, damaged]) await expect.poll(() => server.stored(code)).toEqual({ values: 0, alarm: null });
  expect(server.log).toContain("fault: an alarm failed: the stored room is damaged");
  expect(server.log).not.toContain("Asha");
});

test("a distant alarm waits for a new quota, and a visit makes up for one that is lost", async ({ start }) => {
  const server = await start({});
  const { code, host } = await invite(server.url);
  expect((await server.stored(code)).alarm % DAY).toBeLessThan(DAY / 24 + 60_000);
  await server.stored(code, { alarm: null });
  await server.restart();
  await (await enter(server.url, code, { token: host.token })).close();
  await expect.poll(async () => (await server.stored(code)).alarm).toBeGreaterThan(Date.now());

  await server.restart({ vars: { TABLE_SECONDS: 0 } });
  await expect(async () => expect(await (await knock(server.url, code)).dismissal()).toBe("unknown_code")).toPass();
  expect(await server.stored(code)).toEqual({ values: 0, alarm: null });
});

test("whichever quota is spent, players read when it is back, and their move waits", async ({ start, visit }) => {
  const server = await start({});
  const host = await visit(`${server.url}/online`, { timezoneId: "Asia/Kolkata" });
  const code = await inviteInApp(host);
  const guest = await visit(`${server.url}/join/${code}`, { timezoneId: "Asia/Kolkata", locale: "hi-IN" });
  await Promise.all([host.settled(["near"]), guest.settled(["far"])]);
  const told = /today's limit\. It is back at 5:30\sam\./;

  await server.fail("rows spent");
  await host.pit("near-1").click();
  await expect(host.page.getByRole("main")).toContainText(told);
  await server.fail("requests spent");
  expect(await (await knock(server.url, newCode())).dismissal()).toBe("quota_spent");
  await server.fail("worker spent");
  await host.reload();
  await expect(host.page.getByRole("main")).toContainText(told);
  await guest.open("/online");
  await expect(guest.page.locator(".banner")).toContainText(/आज की सीमा.*5:30/);

  await server.fail();
  await host.press("Try again");
  await guest.open(`/join/${code}`);
  await guest.shows("4,4,4,4,4,4,0,0,5,5,5,5,4,0");
});
