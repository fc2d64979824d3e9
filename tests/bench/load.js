// Loads the built server on loopback: `cargo xtask build`, then `node tests/bench/load.js`.
// It takes about two minutes, and exits with an error if a target is missed.

import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { STANDARD, Socket, WHOLE_GAME, enter, invite, match, newCode, newToken, play, queue } from "../server/sockets.js";

const GAMES = 200;
const MOVES = WHOLE_GAME.slice(0, 18);
const PACE_MS = 2000;
/** Few enough that no object hibernates while the other kind has its turn. */
const MOVES_PER_ROUND = 3;
/** Past this, times measure a queue and not an object. */
const OVERLOADED_MS = 200;
const QUICK_PLAYERS = 100;
const TIME_LIMIT_MS = 300_000;

/** Plays one round of every game at the set pace, and returns each move's time to the opponent. */
async function round(games, movers, first, isMove) {
  const [start, times] = [performance.now(), []];
  const relay = async (players, game) => {
    for (let ply = first; ply < first + MOVES_PER_ROUND; ply++) {
      await sleep(Math.max(0, start + (ply - first + game / GAMES) * PACE_MS - performance.now()));
      const sent = performance.now();
      players[movers[ply]].send({ sow: { sent: { game: 1, ply, pit: Number(MOVES[ply]) }, undone: 0 } });
      await players[1 - movers[ply]].next((message) => isMove(message, ply));
      times.push(performance.now() - sent);
    }
  };
  await Promise.all(games.map(relay));
  return times;
}

/** Prints the times' spread, and returns their median. */
function report(name, times) {
  const sorted = times.flat().sort((one, other) => one - other);
  const [median, worst] = [0.5, 0.99].map((share) => sorted[Math.floor(sorted.length * share)]);
  console.log(`${name}: ${sorted.length} moves, median ${median.toFixed(1)} ms, 99th percentile ${worst.toFixed(0)} ms`);
  return median;
}

/** The host and the guest of a new relaxed table. */
async function table(url) {
  const code = newCode();
  const sit = async (create) => {
    const socket = await Socket.open(url, `/api/room/${code}?v=2`);
    socket.send({ sit: { hello: { token: newToken(), tab: 1, create }, person: { name: "नानी", face: 1 }, pace: "relaxed", is_looking: true } });
    await socket.next();
    return socket;
  };
  return { host: await sit(STANDARD), guest: await sit() };
}

/** Rooms and bare objects take turns. At once, they would share one queue and so one median. */
async function compareRelays(url) {
  const trial = await invite(url);
  const movers = await play([trial.host, trial.guest], MOVES);
  const [rooms, bares] = [[], []];
  for (let game = 0; game < GAMES; game++) {
    const [{ host, guest }, ...bare] = await Promise.all([table(url), ...[0, 1].map(() => Socket.open(url, `/bare/${game}`))]);
    // A room has written by now, so the bare object must not pay for its first write later.
    bare[0].send({ warm: {} });
    await bare[1].next();
    rooms.push([host, guest]);
    bares.push(bare);
  }
  const [roomTimes, bareTimes] = [[], []];
  for (let first = 0; first < MOVES.length; first += MOVES_PER_ROUND) {
    roomTimes.push(await round(rooms, movers, first, ({ table }, ply) => table?.state.moves.length === ply + 1));
    bareTimes.push(await round(bares, movers, first, ({ sow }, ply) => sow?.sent.ply === ply));
  }
  for (const player of rooms.flat()) {
    player.send({ check: {} });
    await player.next(({ table }) => table?.state.moves === MOVES);
  }
  const [room, bare] = [report("rooms", roomTimes), report("bare objects", bareTimes)];
  console.log(`no move was lost; the ratio of the medians is ${(room / bare).toFixed(2)}`);
  return { room, bare };
}

async function rushTheLobby(url) {
  const start = performance.now();
  const seat = async () => {
    const waiter = await queue(url);
    return (await enter(url, await match(waiter), { token: waiter.token })).first;
  };
  const seats = await Promise.all(Array.from({ length: QUICK_PLAYERS }, seat));
  const games = Map.groupBy(seats, ({ room }) => room);
  console.log(`${QUICK_PLAYERS} players made ${games.size} games in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  assert.equal(games.size, QUICK_PLAYERS / 2);
  for (const pair of games.values()) assert.deepEqual(pair.map(({ you }) => you).sort(), ["north", "south"]);
}

// Local tracing would add the same cost to both kinds of object, and so hide their difference.
for (const name of ["WRANGLER_SEND_METRICS", "CLOUDFLARE_CF_FETCH_ENABLED", "X_LOCAL_OBSERVABILITY", "X_LOCAL_EXPLORER"]) {
  process.env[name] = "false";
}
const { unstable_startWorker: startWorker } = await import("wrangler");
const persist = fs.mkdtempSync(join(tmpdir(), "mancala-load-"));
const server = await startWorker({
  config: join(import.meta.dirname, "load-wrangler.toml"),
  dev: { persist, server: { hostname: "127.0.0.1", port: Number(process.env.PORT ?? 0) }, inspector: false, watch: false, logLevel: "error" },
});
try {
  const { origin } = await server.url;
  const overdue = sleep(TIME_LIMIT_MS).then(() => assert.fail("a move or a match never arrived"));
  const { room, bare } = await Promise.race([compareRelays(origin), overdue]);
  await Promise.race([rushTheLobby(origin), overdue]);
  assert(bare < OVERLOADED_MS, "this machine is too busy for the times to mean anything");
  assert(room <= 1.3 * bare, "a room's median is more than 1.3 times a bare object's");
} catch (error) {
  console.error(error);
  process.exitCode = 1;
} finally {
  await server.dispose();
  fs.rmSync(persist, { recursive: true, force: true });
  process.exit();
}
