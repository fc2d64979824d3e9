// The timers and alarms behind pushes, in the real runtime.

import { test as base, expect } from "@playwright/test";
import { startPushService } from "../support/push-service.js";
import { startServer } from "../support/server.js";
import { STANDARD, enterClub, invite, newClubCode, play, sync } from "./sockets.js";

const test = base.extend({
  site: [
    async ({}, use) => {
      const service = await startPushService();
      const server = await startServer({ vars: { PUSH_TEST_ORIGIN: service.origin, CONFIRMATION_SECONDS: 1, PUSH_RETRY_SECONDS: 0.2, RELAXED_TURN_SECONDS: 9 } });
      await use({ service, url: server.url });
      await server.stop();
      service.close();
    },
    { scope: "worker" },
  ],
  /** A new table whose guest gets pushes. */
  table: async ({ site: { service, url } }, use) => {
    const table = await invite(url);
    const phone = service.inbox(table.code);
    phone.serverKey = await (await fetch(`${url}/api/push-key`)).text();
    await sync(url, [{ code: table.code, token: table.guest.token }], { push: { endpoint: phone.address.endpoint, ...phone.address.keys, language: "en" } });
    const next = async () => {
      await expect.poll(() => phone.posts.length).toBeGreaterThan(0);
      return JSON.parse(await phone.take()).notification.body;
    };
    await use({ ...table, phone, next });
  },
});

test("fault 55: a turn is pushed unless the page says that it has shown it", async ({ table: { host, guest, next } }) => {
  await play([host], "1");
  const { revision } = await guest.state((_, { wants_shown }) => wants_shown);
  guest.send({ shown: { revision } });
  // Had that turn been pushed, its push would come before the one for the end.
  await expect.poll(async () => (await host.check(), JSON.parse(host.texts.at(-1)).table.company.idle_ms)).toBeGreaterThan(1500);
  host.send({ concede: { game: 1, calls_off: true } });
  expect(await next()).toBe("Your game with your friend was called off.");
});

test("a push that meets 429 or 503 is tried again", async ({ table: { host, guest, phone, next } }) => {
  phone.refusals = [429, 503];
  await guest.close();
  await play([host], "1");
  await expect.poll(() => phone.posts.length).toBe(3);
  for (let tries = 0; tries < 3; tries++) expect(await next()).toBe("It is your turn against your friend.");
});

test("fault 56: with every app closed, a reminder goes before the win can be claimed", async ({ table: { host, guest, phone, next } }) => {
  await play([host, guest], "116");
  await Promise.all([host.close(), guest.close()]);
  await expect.poll(async () => (phone.posts.length ? next() : "")).toContain("Move within a day");
});

test("an organiser who is away is pushed a newcomer, and then the game that they offer", async ({ site: { service, url } }) => {
  const code = newClubCode();
  const phone = service.inbox(code);
  phone.serverKey = await (await fetch(`${url}/api/push-key`)).text();
  const pushed = async () => {
    await expect.poll(() => phone.posts.length).toBe(1);
    return JSON.parse(await phone.take()).notification;
  };
  const ask = async (socket, request) => {
    socket.send(request);
    await socket.next(({ club }) => club?.is_answer);
  };
  const organiser = await enterClub(url, { code, create: { name: "Class 5B", setup: STANDARD, pace: "relaxed", organiser: { name: "Teacher" } } }, "away");
  await organiser.next();
  await ask(organiser, { reach: { push: { endpoint: phone.address.endpoint, ...phone.address.keys, language: "hi", site: "https://elsewhere.example" }, stamp: 1 } });
  await ask(organiser, { open_door: { is_open: false } });
  const newcomer = await enterClub(url, { code });
  await newcomer.next();
  await ask(newcomer, { join: { name: "Asha" } });
  expect(await pushed()).toMatchObject({ title: "Class 5B", body: "Asha ने आपके क्लब में जुड़ने का अनुरोध किया है।", navigate: `${url}/club/${code}` });

  await ask(organiser, { let_in: { knock: 1 } });
  await ask(newcomer, { offer: { to: 1 } });
  expect(await pushed()).toMatchObject({ body: "Asha के साथ आपका क्लब का गेम तैयार है।", navigate: expect.stringContaining(`${url}/join/`) });
});
