// Each test wrongs one room, while a game next door must go on undisturbed.

import { test as base, expect } from "@playwright/test";
import { STANDARD, Socket, enter, invite, knock, newCode, play, sow } from "./sockets.js";

const test = base.extend({
  neighbour: [
    async ({ baseURL }, use) => {
      const { host, guest } = await invite(baseURL);
      await use();
      expect(await play([host, guest], "11")).toEqual([0, 1]);
    },
    { auto: true },
  ],
});

/** A check of exactly this many bytes, padded with letters that take three bytes each. */
function checkOf(bytes) {
  const room = bytes - '{"check":{"pad":""}}'.length;
  return JSON.stringify({ check: { pad: "क".repeat(Math.floor(room / 3)) + "x".repeat(room % 3) } });
}

test("a move out of turn, illegal or stale is refused, and the game is unchanged", async ({ baseURL }) => {
  const { code, host, guest } = await invite(baseURL);
  const watcher = await enter(baseURL, code);
  await play([host, guest], "3");
  for (const [socket, move, error] of [
    [guest, { game: 1, ply: 1, pit: 1 }, "not_your_turn"],
    [host, { game: 1, ply: 1, pit: 3 }, "illegal_move"],
    [host, { game: 1, ply: 1, pit: 0 }, "illegal_move"],
    [host, { game: 1, ply: 1, pit: 257 }, "illegal_move"],
    [host, { game: 1, ply: 0, pit: 1 }, "stale"],
    [host, { game: 1, ply: 2, pit: 1 }, "stale"],
    [host, { game: 2, ply: 1, pit: 1 }, "stale"],
    [watcher, { game: 1, ply: 1, pit: 1 }, "not_allowed"],
  ]) {
    socket.send(sow(move));
    expect((await socket.next(({ error }) => error)).error).toMatchObject({ code: error, move });
    expect((await socket.state()).moves).toBe("3");
  }
});

test("bad JSON and free text get an error, and the player stays", async ({ baseURL }) => {
  const { host, guest } = await invite(baseURL);
  const deep = `{"check":{"a":${"[".repeat(900)}`;
  for (const text of ["", "{", "null", deep, '{"chat":{}}', '{"sow":{"sent":{"game":1,"ply":-1,"pit":1},"undone":0}}', '{"react":{"reaction":"boo"}}']) {
    host.send(text);
    expect(await host.error(), text).toBe("bad_message");
  }
  await play([host, guest], "11");
  expect(guest.texts.join()).not.toContain("boo");
});

for (const [name, error, send] of [
  ["a binary frame", "binary", (socket) => socket.send(Buffer.from('{"check":{}}'))],
  ["a message over 1 KiB", "too_large", (socket) => socket.send(checkOf(1025))],
  ["a message of 500 kB", "too_large", (socket) => socket.send(checkOf(500_000))],
  ["a flood", "flood", (socket) => Array.from({ length: 250 }, () => socket.send({ check: {} }))],
]) {
  test(`${name} closes the socket, and the player can return`, async ({ baseURL }) => {
    const { code, host, guest } = await invite(baseURL);
    host.send(checkOf(1024));
    expect(await host.next()).toHaveProperty("table");
    send(host);
    expect(await host.dismissal()).toBe(error);
    await guest.state(({ connected }) => !connected[0]);
    await play([await enter(baseURL, code, { token: host.token }), guest], "11");
  });
}

test("a socket must begin by saying who it is", async ({ baseURL }) => {
  const room = `/api/room/${newCode()}?v=2`;
  for (const [path, message, error] of [
    [room, { check: {} }, "hello_first"],
    [room, { sit: { hello: { token: "short", tab: 1 }, person: {}, is_looking: true } }, "bad_message"],
    ["/api/lobby?v=1", { here: {} }, "hello_first"],
    ["/api/inbox/00112233aabbccdd?v=2", "{", "bad_message"],
    ["/api/inbox/00112233aabbccdd?v=2", checkOf(1025), "too_large"],
    ["/api/lobby?v=1", "{", "bad_message"],
    ["/api/lobby?v=1", Buffer.from("x"), "binary"],
    ["/api/lobby?v=1", checkOf(1025), "too_large"],
  ]) {
    const socket = await Socket.open(baseURL, path);
    socket.send(message);
    expect(await socket.dismissal()).toBe(error);
  }
});

test("only the site's own pages may open sockets", async ({ baseURL }) => {
  for (const path of [`/api/room/${newCode()}?v=2`, "/api/lobby?v=1", "/api/inbox/00112233aabbccdd?v=2", `/api/club/${newCode()}?v=2`]) {
    for (const Origin of ["https://elsewhere.example", "http://127.0.0.1:1", "null"]) {
      await expect(Socket.open(baseURL, path, { Origin })).rejects.toThrow("403");
    }
    await (await Socket.open(baseURL, path, { Origin: baseURL })).close();
  }
});

test("a client of another version is told which way it differs", async ({ baseURL }) => {
  for (const path of [`/api/room/${newCode()}`, "/api/lobby"]) {
    for (const [query, error] of [["", "too_old"], ["?v=0", "too_old"], ["?v=3", "too_new"]]) {
      expect(await (await Socket.open(baseURL, path + query)).dismissal()).toBe(error);
    }
  }
  expect(await (await Socket.open(baseURL, `/api/room/${newCode()}?v=1`)).dismissal()).toBe("too_old");
});

test("unknown codes, other rooms' ids, unsound set-ups and other routes are refused", async ({ baseURL, request }) => {
  const { code } = await invite(baseURL);
  expect(await (await knock(baseURL, newCode())).dismissal()).toBe("unknown_code");
  expect(await (await Socket.open(baseURL, "/api/room/%F0%9F?v=2")).dismissal()).toBe("unknown_code");
  expect(await (await knock(baseURL, code, { room: "0" })).dismissal()).toBe("unknown_code");
  const create = { ...STANDARD, start: "1,0,0,0,0,0,46,1,0,0,0,0,0,0" };
  expect(await (await knock(baseURL, newCode(), { create })).dismissal()).toBe("bad_setup");
  const response = await request.post("/api/pair");
  expect([response.status(), (await response.json()).error.code]).toEqual([404, "bad_route"]);
});
