// Records what a release's app and server say to each other, for replay.spec.js:
//
//     node tests/released/record.js FOLDER_OF_A_BUILT_RELEASE > tests/released/protocol-N.jsonl
//
// A line is one thing that a socket did. Messages are let through one at a time, so their order is sure.

import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { PHONE, Player } from "../support/player.js";
import { startServer } from "../support/server.js";

const WHOLE_GAME = "55256335461465256253454645";
/** Long enough for every answer to a message. */
const QUIET_MS = 150;

const server = await startServer({ root: process.argv[2], vars: { RELAXED_TURN_SECONDS: 0 } });
const browser = await chromium.launch(config.use.launchOptions);
let [story, sockets, turn] = ["", 0, Promise.resolve()];
const note = (line) => story && console.log(JSON.stringify({ story, ...line }));
const inTurn = (step) => (turn = turn.then(step).then(() => sleep(QUIET_MS)));

async function visit(address) {
  const context = await browser.newContext({ viewport: PHONE, baseURL: server.url, reducedMotion: "reduce", serviceWorkers: "block" });
  await context.routeWebSocket(/\/api\//, (page) => {
    const [socket, room, { pathname, search }] = [++sockets, page.connectToServer(), new URL(page.url())];
    let isClosed = false;
    note({ socket, open: pathname + search });
    page.onMessage((send) => inTurn(() => isClosed || (note({ socket, send }), room.send(send))));
    page.onClose(() => inTurn(() => isClosed || ((isClosed = true), note({ socket, close: true }), room.close())));
    room.onMessage((receive) => (note({ socket, receive }), page.send(receive)));
    room.onClose(() => ((isClosed = true), page.close()));
  });
  return new Player(await context.newPage()).open(address);
}

async function invite(choose) {
  const host = await visit("/online");
  await host.page.getByText("Time and first move").click();
  await host.choose("Who starts", "Me");
  await choose?.(host);
  await host.press("Create invite");
  const link = `/join/${await host.page.locator("[data-room-code]").textContent()}`;
  return [host, await visit(link), link];
}

async function play(one, other, moves) {
  for (const pit of moves) {
    await ((await one.settled()) === "near" ? one : other).sow(pit);
    await turn;
  }
}

async function resign(player) {
  await player.press("Resign");
  await player.confirm("Resign");
  await player.settled(["none"]);
}

const stories = {
  async "a whole game, a watcher, a reaction, a rematch and a resignation"() {
    const [host, guest, link] = await invite();
    await (await visit(link)).settled();
    await host.press("React");
    await host.confirm("🍀 Good luck!");
    await play(host, guest, WHOLE_GAME);
    for (const player of [guest, host]) await player.press("Rematch");
    await guest.settled(["near"]);
    await play(host, guest, "12");
    await resign(host);
  },
  async "house rules, a freed seat, a second tab, a take-back and a claim"() {
    const [host, wrong, link] = await invite(async (host) => {
      await host.page.getByText("House rules", { exact: true }).click();
      await host.choose("Stones in each pit", "3");
      await host.page.getByRole("switch", { name: "Empty capture" }).check();
    });
    await host.press("Free the seat");
    await host.confirm("Free the seat");
    await wrong.page.getByText("freed your seat").waitFor();
    const guest = await visit(link);
    await guest.settled();
    await play(host, guest, "1");
    const second = await guest.newTab(link);
    await guest.button("Play here").waitFor();
    await play(host, second, "1223");
    await second.press("Take back");
    await host.press("Accept");
    await second.settled(["near"]);
    await host.press("Claim win");
    await host.settled(["none"]);
  },
  async "an unknown code"() {
    await (await visit("/join/ZZZZZZ")).page.getByText("no game with that code").waitFor();
  },
  async "a quick match"() {
    const players = [await visit("/online"), await visit("/online")];
    for (const player of players) await player.press("Quick match").then(() => sleep(5 * QUIET_MS));
    for (const player of players) await player.settled(["near", "far"]);
    await play(...players, "3621");
    await resign(players[0]);
  },
};

for (const [name, tell] of Object.entries(stories)) {
  story = name;
  await tell();
  await turn;
  story = undefined;
  for (const context of browser.contexts()) await context.close();
  await turn;
}
await browser.close();
await server.stop();
