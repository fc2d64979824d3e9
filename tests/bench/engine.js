// Benchmarks of the built engine in Chromium. See docs/computer.md.
//
//   node tests/bench/engine.js [NAME…] [--games N] [--slowdown FACTOR]

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { ROOT, kalah, openEngine } from "./engine-rig.js";

const START = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";
const SIX_STONES = "6,6,6,6,6,6,0,6,6,6,6,6,6,0";

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { games: { type: "string" }, slowdown: { type: "string", default: "1" } },
});
const games = (usual) => Number(options.games ?? usual);

const situation = (position) => ({ position, rules: "standard" });
const move = (position, level, seed = 0) => ({ Move: { situation: situation(position), level, seed } });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

function spread(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)].toFixed(0);
  return `least ${at(0)}, median ${at(0.5)}, 90th ${at(0.9)}, 99th ${at(0.99)}, most ${at(1)}`;
}

function reportTimes(what, results) {
  console.log(`${what} (${results.length}), ms`);
  console.log(`  on the clock: ${spread(results.map(({ ms }) => ms))}`);
  console.log(`  on the CPU:   ${spread(results.map(({ cpu }) => cpu))}`);
}

/** Plays a game between two functions from a position to a pit. */
async function play(players, start = START, replay = usualReplay) {
  const [positions, moves] = [[], []];
  let [seat, position] = [0, start];
  while (position.includes(",")) {
    const pit = Number(await players[seat](position, moves.join("")));
    // The last stone falls in the store, so the seat stays.
    if ((pit + Number(position.split(",")[pit - 1])) % 13 !== 7) seat = 1 - seat;
    positions.push(position);
    moves.push(pit);
    position = await replay.ask(moves.join(""));
  }
  return { positions, moves: moves.join(""), totals: position.split(" ").map(Number) };
}

async function mediumGames(count) {
  const played = [];
  for (let seed = 0; seed < count; seed++) {
    const medium = kalah("move", "--level", "medium", "--seed", seed);
    played.push(await play([medium.ask, medium.ask]));
    medium.close();
  }
  return played;
}

/** Casual and Medium take turns to start. `SEED` chooses other games, and `LEVELS` other players. */
async function mixedGames(count) {
  const played = [];
  for (let game = 0; game < count; game++) {
    const seed = Number(process.env.SEED ?? 1000) + game;
    const players = (process.env.LEVELS ?? "casual,medium").split(",").map((level) => kalah("move", "--level", level, "--seed", seed));
    played.push(await play((game % 2 ? players.toReversed() : players).map(({ ask }) => ask)));
    for (const player of players) player.close();
  }
  return played;
}

const BENCHMARKS = {
  /** One worker serves every game, and its opponents answer at once. */
  async perfect() {
    const replies = [];
    const results = [0, 1].map(() => ({ won: 0, drawn: 0, lost: 0 }));
    for (let seed = 0; seed < games(200); seed++) {
      const seat = seed % 2;
      const level = ["easy", "casual", "medium", "hard"][(seed >> 1) % 4];
      const opponent = kalah("move", "--level", level, "--seed", seed);
      const players = [opponent.ask, opponent.ask];
      players[seat] = async (position) => {
        replies.push(await engine.ask(move(position, "perfect", seed)));
        return replies.at(-1).answer.Move;
      };
      const { totals } = await play(players);
      results[seat][["lost", "drawn", "won"][Math.sign(totals[seat] - totals[1 - seat]) + 1]]++;
      opponent.close();
    }
    reportTimes(`Perfect's replies in ${games(200)} games`, replies);
    console.log("  moving first:", results[0], "second:", results[1]);
    console.log(`  memory: ${(await engine.megabytes()).toFixed(1)} MB`);
  },

  /**
   * Each fair start from both seats, in a new worker. A third of the opponents never err, which makes for the longest proofs.
   * They answer at once, so the endgame table gets no time to grow, as after a reload. With `WARM` set, it is built first.
   */
  async fair() {
    const starts = readFileSync(join(ROOT, "crates/engine/data/fair.txt"), "utf8").trim().split("\n");
    const [replies, results] = [[], { won: 0, drawn: 0, lost: 0 }];
    const opponents = ["perfect", "hard", "medium"].map((level) => kalah("move", "--level", level));
    for (let seed = 0; seed < games(2 * starts.length); seed++) {
      const [seat, start] = [seed % 2, starts[(seed >> 1) % starts.length]];
      const [replay, { ask }] = [kalah("replay", "--position", start), opponents[seed % 3]];
      const players = [(position) => ask(position), (position) => ask(position)];
      players[seat] = async (position, moves) => {
        replies.push(await engine.ask({ After: { start: situation(start), moves, job: move(position, "perfect", seed) } }));
        return replies.at(-1).answer.Move;
      };
      await engine.restart();
      if (process.env.WARM) await engine.ask(move(START, "perfect")).then(engine.settle);
      const { totals } = await play(players, start, replay);
      results[["lost", "drawn", "won"][Math.sign(totals[seat] - totals[1 - seat]) + 1]]++;
      replay.close();
    }
    for (const opponent of opponents) opponent.close();
    reportTimes(`Perfect's replies in ${games(2 * starts.length)} games from fair starts`, replies);
    console.log(" ", results);
  },

  async hard() {
    const replies = [];
    for (const { positions } of await mediumGames(games(3))) {
      for (const position of positions) replies.push(await engine.ask(move(position, "hard")));
    }
    reportTimes("Hard's replies", replies);
  },

  async master() {
    const [medium, oware] = [kalah("move", "--game", "oware", "--level", "medium"), kalah("replay", "--game", "oware")];
    const replies = [];
    for (let [moves, position] = ["", START]; position.includes(","); position = await oware.ask(moves)) {
      replies.push(await engine.ask({ Move: { situation: { position, rules: "oware" }, level: "master", seed: 0 } }));
      moves += await medium.ask(position);
    }
    for (const command of [medium, oware]) command.close();
    reportTimes("Master's replies in Oware", replies);
  },

  /** A new worker for each board, as on opening the page. */
  async analyse() {
    const [{ positions }] = await mediumGames(1);
    const waits = [];
    for (const position of positions.slice(0, 30)) {
      await engine.restart();
      waits.push((await engine.ask({ Analyse: situation(position) })).first);
    }
    console.log(`First estimates, ms: ${spread(waits)}`);
  },

  /** Each game has a new worker, so its first hints come before the endgame table does. */
  async hint() {
    const hints = [];
    for (const { positions } of await mediumGames(games(10))) {
      await engine.restart();
      for (const position of positions) hints.push(await engine.ask({ Hint: situation(position) }));
    }
    reportTimes("Hints", hints);
    const share = (test) => percent(hints.filter(({ answer }) => test(answer.Hint)).length, hints.length);
    console.log(`  proven: ${share(({ outlook }) => outlook !== "Unproven")}, with a reason: ${share(({ reason }) => reason)}`);
  },

  /** Each review has a new worker, so it pays for the endgame table. */
  async review() {
    const reviews = [];
    for (const { moves } of await mixedGames(games(50))) {
      await engine.restart();
      const review = await engine.ask({ Review: { start: situation(START), moves } });
      const latest = new Map(review.answers.filter(({ Ply }) => Ply).map(({ Ply }) => [Ply.index, Ply.values]));
      const exact = [...latest].filter(([index, { proven, pits }]) => proven && pits[moves[index] - 1].exact);
      reviews.push({ ...review, exact: exact.length, moves: moves.length, megabytes: await engine.megabytes() });
      console.log(`  game ${reviews.length}: ${review.ms.toFixed(0)} ms`);
    }
    reportTimes("Reviews", reviews);
    console.log(`  first figure: ${spread(reviews.map(({ first }) => first))}`);
    console.log(`  exact moves, %: ${spread(reviews.map(({ exact, moves }) => (100 * exact) / moves))}`);
    console.log(`  the worker's memory, MB: ${spread(reviews.map(({ megabytes }) => megabytes))}`);
  },

  /** The same searches in wasm and natively, in turn, both with the endgame table built. */
  async native() {
    const lines = readFileSync(join(ROOT, "tests/vectors/bench.txt"), "utf8").trim().split("\n");
    const positions = lines.map((line) => line.split(" ")[0]);
    const native = kalah("move", "--level", "perfect");
    const ending = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
    await engine.ask(move(ending, "perfect"));
    await engine.settle();
    await native.ask(ending);
    await native.ask(ending);
    const pairs = [];
    for (const position of positions) pairs.push([await engine.ask(move(position, "perfect")), await native.timed(position)]);
    native.close();
    const [wasm, here] = [0, 1].map((side) => sum(pairs.map((pair) => pair[side].cpu)));
    const same = pairs.filter(([a, b]) => a.answer.Move === Number(b.answer)).length;
    console.log(`Perfect on bench.txt, ms on the CPU: wasm ${wasm.toFixed(0)}, native ${here.toFixed(0)}`);
    console.log(`  ratio ${(wasm / here).toFixed(2)}; the same pit in ${same} of ${pairs.length}`);
  },

  /** Stop has no answer, so this times an instant job that is sent right behind it. */
  async stop() {
    const jobs = [
      move(SIX_STONES, "hard"),
      move("5,5,5,1,5,5,1,5,0,5,5,5,0,1", "perfect"),
      { Values: situation(SIX_STONES) },
      { Review: { start: situation(SIX_STONES), moves: "1234" } },
    ];
    const stops = [];
    await engine.ask(move(START, "easy"));
    for (let round = 0; round < 100; round++) {
      await engine.post(jobs[round % jobs.length]);
      await sleep(40 + round);
      await engine.post("Stop");
      stops.push(await engine.ask(move(START, "easy")));
    }
    reportTimes("Stops", stops);
  },

  async idle() {
    await engine.post({ Visible: false });
    await engine.ask({ Hint: situation("0,0,0,3,2,1,19,1,0,0,0,0,0,22") });
    await sleep(1000);
    console.log(`CPU in 3 s, hidden, table not built: ${(await engine.cpuDuring(3000)).toFixed(0)} ms`);
    const building = engine.cpuDuring(10_000);
    await engine.post({ Visible: true });
    console.log(`CPU in 10 s, visible, building the table: ${(await building).toFixed(0)} ms`);
    await engine.settle();
    console.log(`CPU in 3 s, visible, table built: ${(await engine.cpuDuring(3000)).toFixed(0)} ms`);
  },

  /** Shows that --slowdown reaches the worker: one search of a fixed size, with and without. */
  async throttle() {
    const [free, slowed] = [[], []];
    for (let round = 0; round < 10; round++) {
      free.push((await engine.ask(move(SIX_STONES, "hard"), 1)).ms);
      slowed.push((await engine.ask(move(SIX_STONES, "hard"), 4)).ms);
    }
    console.log(`A slowdown of 4 makes a search take ${(sum(slowed) / sum(free)).toFixed(2)} times as long`);
  },
};

const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}", only ${Object.keys(BENCHMARKS).join(", ")}`);

const usualReplay = kalah("replay");
const engine = await openEngine(Number(options.slowdown));
try {
  console.log(`Chromium ${engine.version}, slowdown ${options.slowdown}`);
  for (const name of names.length ? names : Object.keys(BENCHMARKS)) {
    await engine.restart();
    await BENCHMARKS[name]();
  }
} finally {
  usualReplay.close();
  await engine.close();
}
