// The limits of the routes that are no sockets, and of wrong codes.

import { expect, test } from "@playwright/test";
import { ownServer } from "./own-server.js";
import { enter, invite, knock, newCode, newToken } from "./sockets.js";

const own = ownServer({ WRONG_CODES_PER_HOUR: 3 });
const sync = (seats) => fetch(`${own.url}/api/tables`, { method: "POST", body: JSON.stringify({ profile: {}, seats }) });

test("a request about tables has limits, and a wrong token finds no room", async () => {
  const { code, host } = await invite(own.url);
  const strangers = [code, newCode()].map((code) => ({ code, token: newToken() }));
  const [mine, ...others] = await (await sync([{ code, token: host.token }, ...strangers])).json();
  expect([mine.table.state.you, ...others]).toEqual(["south", { error: "unknown_code" }, { error: "unknown_code" }]);
  for (const [count, status] of [[40, 200], [41, 400], [1000, 413]]) expect((await sync(Array(count).fill(strangers[0]))).status).toBe(status);
});

test("past its limit of wrong codes an address enters no new room, and keeps its seats", async () => {
  const { code, host } = await invite(own.url);
  await expect.poll(async () => (await knock(own.url, newCode())).dismissal(), { intervals: [0] }).toBe("rate_limited");
  expect(await (await knock(own.url, code)).dismissal()).toBe("rate_limited");
  expect((await enter(own.url, code, { token: host.token })).first.you).toBe("south");
});
