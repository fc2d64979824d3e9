// The limits of the routes that are no sockets, and of wrong codes.

import { expect, test } from "@playwright/test";
import { ownServer } from "./own-server.js";
import { Socket, enter, invite, knock, newCode, newToken, play, sync } from "./sockets.js";

const own = ownServer({ WRONG_CODES_PER_HOUR: 3 });

test("a request about tables has limits, and a wrong token finds no room", async () => {
  const { code, host } = await invite(own.url);
  const strangers = [code, newCode()].map((code) => ({ code, token: newToken() }));
  const [mine, ...others] = await (await sync(own.url, [{ code, token: host.token }, ...strangers])).json();
  expect([mine.table.state.you, ...others]).toEqual(["south", { error: "unknown_code" }, { error: "unknown_code" }]);
  expect((await sync(own.url, Array(40).fill(strangers[0]))).status).toBe(200);
  // Fault 67: each refusal names its own limit.
  for (const [count, cause] of [[41, "at most 40 seats"], [1000, "at most 32768 bytes"]]) {
    const response = await sync(own.url, Array(count).fill(strangers[0]));
    expect([response.status, (await response.json()).error]).toEqual([413, { code: "too_large", message: expect.stringContaining(cause) }]);
  }
});

test("an inbox tells of a change as it comes, and again to a page that opens later", async () => {
  const [{ code, host, guest }, inbox] = [await invite(own.url), newToken().slice(16)];
  const listen = async () => {
    const socket = await Socket.open(own.url, `/api/inbox/${inbox}?v=2`);
    socket.send({ listen: {} });
    return socket;
  };
  await guest.close();
  await sync(own.url, [{ code, token: guest.token }], { inbox });
  const open = await listen();
  expect(await open.next()).toEqual({ changed: { rooms: [] } });
  await play([host], "1");
  const { room, revision } = await host.check();
  for (const socket of [open, await listen()]) expect(await socket.next()).toEqual({ changed: { rooms: [[room, revision]] } });
});

test("past its limit of wrong codes an address enters no new room, and keeps its seats", async () => {
  const { code, host } = await invite(own.url);
  await expect.poll(async () => (await knock(own.url, newCode())).dismissal(), { intervals: [0] }).toBe("rate_limited");
  expect(await (await knock(own.url, code)).dismissal()).toBe("rate_limited");
  expect((await enter(own.url, code, { token: host.token })).first.you).toBe("south");
});
