// A class of 64 behind one address plays five rounds on local workerd, which is killed in each:
// `cargo xtask build`, then `node tests/bench/club.js`. It exits with an error if a target is missed.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { STANDARD, WHOLE_GAME, enterClub, invite, knock, newClubCode, newToken, play, sow } from "../server/sockets.js";
import { startServer } from "../support/server.js";

const [PLAYERS, ROUNDS] = [64, 5];
const [JOIN_LIMIT_MS, START_LIMIT_MS, ROUND_LIMIT_MS] = [60_000, 3000, 240_000];
const [THINK_MS, RECONNECT_MS, HEARTBEAT_MS] = [300, 400, 15_000];

const server = await startServer();
const code = newClubCode();
const trial = await invite(server.url);
/** Who makes each move of the game: 0 for its opener, who wins it. */
const movers = await play([trial.host, trial.guest], WHOLE_GAME);
/** Every error that a club or a room has sent. */
const refusals = [];

async function until(limit, what, isTrue) {
  const start = performance.now();
  while (!isTrue()) {
    assert(performance.now() - start < limit, `waited too long until ${what}; the server refused with [${refusals}]`);
    await sleep(5);
  }
  return performance.now() - start;
}

/** Hands each message to `hear` until that returns true, on a new socket whenever the last has closed. */
async function listen(open, hear) {
  for (;;) {
    const socket = await open().catch(() => {});
    const heartbeat = setInterval(() => socket?.send("ping"), HEARTBEAT_MS);
    for (let message; (message = await socket?.next().catch(() => {})); ) {
      if (message.error) refusals.push(message.error.code);
      else if (await hear(message, socket)) {
        clearInterval(heartbeat);
        return socket.close();
      }
    }
    clearInterval(heartbeat);
    await sleep(RECONNECT_MS * (0.5 + Math.random()));
  }
}

class Member {
  token = newToken();
  /** The club's parts, by name. */
  club = {};
  /** The tables at which the member has sat, and the half points that each room said they scored. */
  tables = new Map();
  boards = 0;

  constructor(name, create) {
    const person = { name, face: 1 };
    const ticket = { code, token: this.token, create: create && { ...create, organiser: person } };
    // Everyone follows the standings all the time, which is more than the app asks for.
    const open = async () => (this.socket = await enterClub(server.url, ticket));
    listen(open, ({ club }, socket) => {
      Object.assign(this.club, ...(club?.parts ?? []));
      if (club && this.club.own.admission === "outside") socket.send({ join: person });
      for (const table of this.club.own.tables ?? []) if (!this.tables.has(table.code)) this.#play(table);
    });
  }

  get id() {
    return this.club.own?.admission.member;
  }

  get halfPoints() {
    return [...this.tables.values()].reduce((sum, points) => sum + points);
  }

  /** Plays the whole game, but for the one with the higher number, who resigns some second games. */
  #play({ code, opponent, place: [, pairing, game] }) {
    this.tables.set(code, undefined);
    const resignsAt = game === 1 && pairing % 3 > 0 && this.id > opponent ? 4 + pairing : Infinity;
    let [hasSat, sent] = [false, undefined];
    const open = () => ((sent = undefined), knock(server.url, code, { token: this.token }));
    listen(open, async ({ table }, socket) => {
      if (!table) return false;
      const { you, setup, moves, ending, score } = table.state;
      if (!hasSat && game === 0) this.boards++;
      hasSat = true;
      if (ending) return this.tables.set(code, 2 * score.wins[you === "south" ? 0 : 1] + score.draws);
      const ply = moves.length;
      if (sent !== ply && movers[ply] === Number(you !== setup.opener)) {
        sent = ply;
        await sleep(2 * THINK_MS * Math.random());
        socket.send(ply >= resignsAt ? { concede: { game: 1, calls_off: false } } : sow({ game: 1, ply, pit: Number(WHOLE_GAME[ply]) }));
      }
      return false;
    });
  }
}

async function run() {
  const organiser = new Member("Teacher", { name: "Class 5B", setup: STANDARD, pace: "clock" });
  await until(JOIN_LIMIT_MS, "the club was made", () => organiser.id);
  const members = [organiser, ...Array.from({ length: PLAYERS - 1 }, (_, number) => new Member(`Child ${number}`))];
  const areHere = () => organiser.club.presence?.here.length === PLAYERS && members.every(({ id }) => id);
  console.log(`${PLAYERS} had joined after ${(await until(JOIN_LIMIT_MS, "all had joined", areHere)).toFixed(0)} ms`);

  const results = () => members.flatMap(({ tables }) => [...tables.values()]).filter((points) => points !== undefined).length / 2;
  const starts = [];
  for (let round = 0; round < ROUNDS; round++) {
    await until(JOIN_LIMIT_MS, "all were back", areHere);
    organiser.socket.send({ start_round: { after: round ? [1, round - 1] : null, with_absent: false } });
    starts.push(await until(ROUND_LIMIT_MS, "all were at their boards", () => members.every(({ boards }) => boards > round)));
    // Each kill comes as a result does, at another point of the round.
    const killedAt = [1, 16, 32, 45, 63][round];
    await until(ROUND_LIMIT_MS, "the kill", () => results() >= PLAYERS * round + killedAt);
    await server.restart();
    await until(ROUND_LIMIT_MS, "the round's games had ended", () => results() === PLAYERS * (round + 1));
    const settled = await until(ROUND_LIMIT_MS, "the club had heard", () => organiser.club.tables.length === 0 && areHere());
    console.log(`round ${round + 1}: all at their boards in ${starts[round].toFixed(0)} ms; killed at result ${killedAt}; the club was whole ${settled.toFixed(0)} ms after the last game`);
  }

  // The next tournament has the club add this one's points to its members'.
  organiser.socket.send({ finish: { round: [1, ROUNDS - 1] } });
  const expected = members.map(({ id, halfPoints }) => [id, halfPoints]).sort(([one], [other]) => one - other);
  assert(members.every(({ tables }) => tables.size === 2 * ROUNDS), "someone had a table too many or too few");
  organiser.socket.send({ start_round: { after: [1, ROUNDS - 1], with_absent: false } });
  await until(JOIN_LIMIT_MS, "the tournament was kept", () => organiser.club.past.length);
  assert.deepEqual(organiser.club.members.map(({ id, half_points = 0 }) => [id, half_points]), expected);
  console.log(`the club's points agree with those of ${PLAYERS * ROUNDS} rooms`);
  assert.deepEqual(refusals, []);
  assert(Math.max(...starts) <= START_LIMIT_MS, "a round took over three seconds to start");
}

await run().catch((error) => {
  console.error(error, server.log.match(/.*fault:.*/g));
  process.exitCode = 1;
});
await server.stop();
process.exit();
