// The route for moving, as any program may call it.

import { expect, test } from "@playwright/test";
import { ownServer } from "./own-server.js";

const own = ownServer({ HANDOVER_SECONDS: 8 });
const PART = 256 * 1024;
const [owner, pass, taker] = ["1", "2", "3"].map((digit) => digit.repeat(32));

async function ask(address, body) {
  const headers = { "CF-Connecting-IP": address };
  const response = await fetch(`${own.url}/api/handover`, { method: "POST", headers, body: typeof body === "string" ? body : JSON.stringify(body) });
  return [response.status, await response.json()];
}

const open = async (address) => (await ask(address, { open: { owner, pass, promise: "promise" } }))[1].opened.code;
const put = (address, code, count, text) => ask(address, { owner: { code, owner, step: { put: { index: 0, count, text } } } });
const take = (address, code, step) => ask(address, { taker: { code, taker, step } });

test("a parcel is there until its time is up", async () => {
  const [address, step] = ["203.0.113.1", { fetch: { pass, have: 0, index: 0 } }];
  const [code, text] = [await open(address), "x".repeat(PART)];
  expect(await put(address, code, 1, text)).toEqual([200, "done"]);
  expect(await take(address, code, step)).toEqual([200, { part: { revision: 1, count: 1, text } }]);
  await expect.poll(async () => (await take(address, code, step))[0], { intervals: [1000] }).toBe(404);
});

test("a bad request is told its cause, and no secret is taken in a path", async () => {
  const address = "203.0.113.2";
  expect(await ask(address, "{")).toMatchObject([400, { error: { code: "bad_message" } }]);
  expect(await ask(address, "x".repeat(PART + 1025))).toMatchObject([413, { error: { message: expect.stringContaining("263168 bytes") } }]);
  expect(await put(address, await open(address), 25, "")).toEqual([413, { refused: "too_large" }]);
  for (const method of ["PUT", "POST"]) {
    expect((await fetch(`${own.url}/api/handover/${owner}`, { method })).status).toBe(404);
  }
});

test("an address stores only so much, and gets back what it closes", async () => {
  const [address, other] = ["203.0.113.3", "203.0.113.4"];
  const [first, second] = [await open(address), await open(address)];
  expect(await put(address, first, 24, "")).toEqual([200, "done"]);
  expect(await put(address, second, 24, "")).toEqual([429, { refused: "too_much_stored" }]);
  expect(await put(other, await open(other), 24, "")).toEqual([200, "done"]);
  await ask(address, { owner: { code: first, owner, step: "close" } });
  expect(await put(address, second, 24, "")).toEqual([200, "done"]);
});

test("wrong codes are limited, even all at once, and then a right one is refused too", async () => {
  const [address, other] = ["203.0.113.5", "203.0.113.6"];
  const code = await open(other);
  const wrong = (offset) => String((Number(code) + offset + 1) % 1e8).padStart(8, "0");
  const answers = await Promise.all(Array.from({ length: 25 }, (_, offset) => take(address, wrong(offset), "find")));
  expect(answers.filter(([status]) => status === 404)).toHaveLength(20);
  expect(await take(address, code, "find")).toEqual([429, { refused: "too_many_wrong_codes" }]);
  expect(await take(other, code, "find")).toEqual([200, { promise: "promise" }]);
});
