import { expect, test } from "@playwright/test";
import { STANDARD, WHOLE_GAME, enter, invite, knock, newCode, newToken, play, sow } from "./sockets.js";

test("an invite is played out, watched and rematched, and no token is sent", async ({ baseURL }) => {
  const { code, host, guest } = await invite(baseURL);
  const watcher = await enter(baseURL, code);
  expect([host, guest, watcher].map(({ first }) => first.you)).toEqual(["south", "north", "watcher"]);
  await play([host, guest], WHOLE_GAME);
  expect(await watcher.state(({ ending }) => ending)).toMatchObject({ moves: WHOLE_GAME, ending: "played_out" });

  guest.send({ react: { reaction: "good_game" } });
  expect(await host.next(({ reaction }) => reaction)).toEqual({ reaction: { from: "north", reaction: "good_game" } });
  for (const player of [host, guest, host, guest]) player.send({ rematch: { game: 1 } });
  for (const socket of [host, guest, watcher]) {
    await socket.state(({ game }) => game > 1);
    expect(await socket.check()).toMatchObject({ game: 2, moves: "", setup: { opener: "north" }, score: { wins: [1, 0] } });
    expect(socket.texts.join()).not.toMatch(new RegExp(`${host.token}|${guest.token}`));
  }
});

test("a guest gets the host's house rules", async ({ baseURL }) => {
  const setup = { start: "6,6,6,6,6,6,0,6,6,6,6,6,6,0", capture: "empty", opener: "south" };
  const { host, guest } = await invite(baseURL, setup);
  expect(guest.first.setup).toEqual(setup);
  expect(await play([host, guest], "12")).toEqual([0, 0]);
});

test("creating, joining and moving can be repeated", async ({ baseURL }) => {
  const [code, hello] = [newCode(), { token: newToken(), tab: 1, create: STANDARD }];
  const lost = await enter(baseURL, code, hello);
  const host = await enter(baseURL, code, hello);
  await lost.closed;
  expect(lost.texts.join()).not.toContain("taken_over");
  expect(host.first).toMatchObject({ you: "south", room: lost.first.room });
  expect(await (await knock(baseURL, code, { create: STANDARD })).dismissal()).toBe("code_taken");

  const { token } = await enter(baseURL, code);
  expect((await enter(baseURL, code, { token })).first).toMatchObject({ you: "north", guest: 1 });
  for (let times = 0; times < 3; times++) host.send(sow({ game: 1, ply: 0, pit: 3 }));
  host.send(sow({ game: 1, ply: 1, pit: 6 }));
  expect((await host.state(({ moves }) => moves.length > 1)).moves).toBe("36");
  expect(host.texts.join()).not.toContain("error");
});

test("a second tab takes the seat, and the first is told", async ({ baseURL }) => {
  const { code, host, guest } = await invite(baseURL);
  const second = await enter(baseURL, code, { token: host.token });
  expect(await host.dismissal()).toBe("taken_over");
  await play([second, guest], "11");
  expect((await guest.check()).connected).toEqual([true, true]);
});

test("a link preview takes no seat, and the seat waits for its host", async ({ baseURL, request }) => {
  const code = newCode();
  const host = await enter(baseURL, code, { create: STANDARD });
  await host.close();
  expect((await request.get(`/join/${code}`)).status()).toBe(200);
  expect((await request.get(`/api/room/${code}?v=2`)).status()).toBe(426);
  const guest = await enter(baseURL, code);
  expect(await guest.check()).toMatchObject({ you: "north", connected: [false, true], ms_left: null });
  expect((await enter(baseURL, code, { token: host.token })).first).toMatchObject({ you: "south", ending: null });
});

test("the host frees the seat for another guest", async ({ baseURL }) => {
  const { code, host, guest } = await invite(baseURL);
  host.send({ free_seat: { guest: 1 } });
  expect(await guest.dismissal()).toBe("seat_freed");
  expect((await enter(baseURL, code)).first).toMatchObject({ you: "north", guest: 2 });
});
