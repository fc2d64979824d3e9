// What is stored, what survives a crash, and what an address may try. Each test has its own server.

import fs from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test as base, expect } from "@playwright/test";
import { hibernation } from "../support/hibernation.js";
import { startServer } from "../support/server.js";
import { STANDARD, Socket, enter, invite, knock, newCode, newToken, play } from "./sockets.js";

const test = base.extend({
  start: async ({}, use, testInfo) => {
    let server;
    await use(async (vars) => (server = await startServer({ vars, persist: testInfo.outputPath("state") })));
    await server?.stop();
  },
});

/** How many values all objects hold between them, read from a copy of workerd's own files. */
function storedValues() {
  const copy = fs.mkdtempSync(test.info().outputPath("copy-"));
  fs.cpSync(test.info().outputPath("state/v3/do"), copy, { recursive: true });
  let values = 0;
  for (const file of fs.globSync("*/*.sqlite", { cwd: copy })) {
    const database = new DatabaseSync(join(copy, file));
    if (database.prepare("SELECT 1 FROM sqlite_master WHERE name = '_cf_KV'").get()) {
      values += database.prepare("SELECT count(*) AS count FROM _cf_KV").get().count;
    }
    database.close();
  }
  return values;
}

test("unknown codes store nothing, and trying is limited but never for a seated player", async ({ start }) => {
  const { url } = await start({ TRIES_PER_MINUTE: 6 });
  const { code, host, guest } = await invite(url);
  expect(storedValues()).toBe(1);
  for (let tries = 2; tries < 6; tries++) expect(await (await knock(url, newCode())).dismissal()).toBe("unknown_code");

  for (const [tried, hello] of [[newCode()], [code], [newCode(), { create: STANDARD }]]) {
    expect(await (await knock(url, tried, hello)).dismissal()).toBe("rate_limited");
  }
  const lobby = await Socket.open(url, "/api/lobby?v=1");
  lobby.send({ enter: { token: newToken(), browser: newToken() } });
  expect(await lobby.dismissal()).toBe("rate_limited");
  expect(storedValues()).toBe(1);

  await play([await enter(url, code, { token: host.token }), guest], "11");
  expect((await enter(url, code, {}, { "CF-Connecting-IP": "192.0.2.1" })).first.you).toBe("watcher");
});

test("a crash loses no move, and renews the deadline", async ({ start }) => {
  const server = await start({});
  const { code, host, guest } = await invite(server.url, STANDARD, "clock");
  await play([host, guest], "11");
  await host.close();
  await guest.state(({ connected, ms_left }) => !connected[0] && ms_left !== null);
  await server.restart();
  const restarted = Date.now();
  const back = await enter(server.url, code, { token: guest.token, room: guest.first.room });
  expect(back.first).toMatchObject({ you: "north", moves: "11" });
  expect(back.first.ms_left).toBeGreaterThanOrEqual(300_000 - (Date.now() - restarted));
  await play([await enter(server.url, code, { token: host.token }), back], "116", 2);
});

test("an unused invite deletes itself, and later a played room does", async ({ start }) => {
  const { url } = await start({ UNUSED_TABLE_SECONDS: 1, TABLE_SECONDS: 6 });
  const [code, played] = [newCode(), await invite(url)];
  await play([played.host, played.guest], "11");
  const host = await enter(url, code, { create: STANDARD });
  const watchers = [await enter(url, code, { is_listening: true }), await enter(url, played.code)];
  await Promise.all([host, played.host, played.guest].map((socket) => socket.close()));
  expect(await watchers[0].dismissal()).toBe("unknown_code");
  expect((await watchers[1].check()).moves).toBe("11");
  expect(await watchers[1].dismissal()).toBe("unknown_code");
  expect(storedValues()).toBe(0);
  expect(await (await knock(url, played.code, { token: played.host.token })).dismissal()).toBe("unknown_code");
});

test("a game goes on after its room has hibernated and been built anew", async ({ start }) => {
  const server = await start({ LOG_WAKING: 1 });
  const { host, guest } = await invite(server.url);
  await play([host, guest], "11");
  await hibernation(server, () => play([host, guest], "116", 2));
  expect(await guest.check()).toMatchObject({ you: "north", moves: "116", connected: [true, true] });
});
