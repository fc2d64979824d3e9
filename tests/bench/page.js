// The page on a slow phone: `node tests/bench/page.js [load|pace|stones|games|memory|resume]…`, after a release
// build. docs/figures.md has the method. BUILD names the folder of another build to measure, and LOCALE the phone's language.

import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { invite } from "../online/friends.js";
import { PHONE, Player, finished, running, settings } from "../support/player.js";
import { startServer } from "../support/server.js";
import { wireTo } from "../support/wire.js";

const RUNS = 5;
const TAPS = 5;
const FINGER_DOWN_MS = 80;
/** For the browser to finish opening or closing a window, which would otherwise be timed as the page's work. */
const SETTLE_MS = 1000;
/** `load` waits for a yardstick this short, and repeats a visit that ends without one. */
const QUIET_MS = Number(process.env.QUIET_MS ?? Infinity);
const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };

const server = await startServer({ root: process.env.BUILD });
const browser = await chromium.launch(config.use.launchOptions);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const report = (name, values, unit = "ms") => console.log(`${name}: median ${+median(values).toFixed(3)} ${unit}, worst ${+Math.max(...values).toFixed(3)}`);

/** Times fixed work, which tells whether a shared machine is running at its usual speed. */
function yardstick() {
  const began = performance.now();
  for (let round = 0; round < 300; round++) JSON.parse(JSON.stringify(Array.from({ length: 2000 }, (_, n) => ({ n, text: `x${n}` }))));
  return performance.now() - began;
}

/** Runs in the page before anything else. */
function observe() {
  const seen = (window.seen = { shift: 0, tasks: [], lifts: [] });
  const watch = (type, note, more) => new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type, buffered: true, ...more });
  watch("paint", (entry) => (seen.painted = entry.startTime));
  watch("layout-shift", (entry) => (seen.shift += entry.value));
  watch("longtask", (entry) => seen.tasks.push(entry));
  watch("event", (entry) => /^(pointerup|click)$/.test(entry.name) && seen.lifts.push(entry), { durationThreshold: 16 });
  const notePlayable = () => {
    if (seen.playable || !document.querySelector("[data-turn=near]")) return;
    seen.playable = performance.now();
    seen.drawing = new Promise((resume) => requestAnimationFrame(() => setTimeout(() => resume((seen.drawn = performance.now())))));
  };
  new MutationObserver(notePlayable).observe(document, { childList: true, subtree: true });
}

async function phone({ slow = true, context } = {}) {
  context ??= await browser.newContext({ locale: process.env.LOCALE, viewport: PHONE, baseURL: server.url, hasTouch: true, isMobile: true });
  const me = new Player(await context.newPage());
  me.tools = await context.newCDPSession(me.page);
  await me.page.addInitScript(observe);
  if (slow) {
    await me.tools.send("Network.enable");
    await me.tools.send("Network.emulateNetworkConditions", SLOW_NETWORK);
    await me.tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  }
  return me;
}

const TO_MOVE = "[data-turn=near][aria-busy=false]";

/** Waits for an element. Playwright's own waiting polls, and would count as the page's work. */
const until = (me, selector) =>
  me.page.evaluate(
    (selector) =>
      new Promise((resume) => {
        const check = () => document.querySelector(selector) && (watcher.disconnect(), resume());
        const watcher = new MutationObserver(check);
        watcher.observe(document, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
        check();
      }),
    selector,
  );

const store = (me, items) =>
  me.page.evaluate((items) => Object.entries(items).forEach(([key, value]) => localStorage.setItem(`mancala.${key}`, JSON.stringify(value))), items);

/** A first visit with some taps, then a return. The yardstick is the slower of those taken before each. */
async function visitAndReturn() {
  const me = await phone();
  await sleep(SETTLE_MS);
  const machine = [yardstick()];
  while (machine[0] > QUIET_MS) machine[0] = await sleep(SETTLE_MS).then(yardstick);
  await me.page.goto("/");
  await until(me, TO_MOVE);
  await me.page.evaluate(() => navigator.serviceWorker.ready.then(() => new Promise((resume) => requestIdleCallback(resume))));
  const began = await me.page.evaluate(() => performance.now());
  for (let tap = 0; tap < TAPS; tap++) {
    const { x, y } = await me.page.evaluate(() => document.querySelector("[data-pit^=near]:not([data-stones='0'])").getBoundingClientRect().toJSON());
    const sown = until(me, "[data-board][aria-busy=true]");
    await me.tools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 25, y: y + 50 }] });
    await sleep(FINGER_DOWN_MS);
    await me.tools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await sown;
    await until(me, TO_MOVE);
  }
  const first = await me.page.evaluate((began) => {
    const bytes = performance.getEntries().reduce((sum, entry) => sum + (entry.responseEnd < window.seen.playable ? (entry.transferSize ?? 0) : 0), 0);
    const long = window.seen.tasks.filter((task) => task.startTime > began);
    const isTap = (task) => window.seen.lifts.some((lift) => task.startTime < lift.startTime + lift.duration && lift.startTime < task.startTime + task.duration);
    const durations = (entries) => entries.map((entry) => entry.duration);
    const taps = [...Map.groupBy(window.seen.lifts, (lift) => lift.interactionId).values()].map((lifts) => Math.max(...durations(lifts)));
    return { ...window.seen, bytes, taps, tapTasks: durations(long.filter(isTap)), tasks: durations(long.filter((task) => !isTap(task))) };
  }, began);
  const back = await phone({ context: me.page.context() });
  await me.page.close();
  await sleep(SETTLE_MS);
  machine.push(yardstick());
  await back.page.goto("/");
  await until(back, TO_MOVE);
  const again = await back.page.evaluate(() => window.seen.drawing.then(() => window.seen));
  await back.page.context().close();
  return { ...first, machine: Math.max(...machine), back: again };
}

const benchmarks = {
  async load() {
    const runs = [];
    while (runs.length < RUNS) {
      const run = await visitAndReturn();
      const { machine, painted, playable, back, taps, tapTasks, tasks } = run;
      const row = { machine, painted, playable, return: back.drawn, taps, longTasks: [...tapTasks, ...tasks] };
      console.log(JSON.stringify(row, (_, value) => (typeof value === "number" ? Math.round(value) : value)));
      if (machine <= QUIET_MS) runs.push(run);
    }
    report("the machine's yardstick", runs.map((run) => run.machine));
    report("first visit, transferred", runs.map((run) => run.bytes / 1000), "kB");
    report("first visit, board painted", runs.map((run) => run.painted));
    report("first visit, playable", runs.map((run) => run.playable));
    report("return, playable", runs.map((run) => run.back.playable));
    report("return, playable and drawn", runs.map((run) => run.back.drawn));
    report("first tap to paint", runs.map((run) => run.taps[0]));
    report("later taps to paint", runs.flatMap((run) => run.taps.slice(1)));
    const taps = runs.flatMap((run) => run.taps);
    console.log(`taps over 100 ms: ${taps.filter((time) => time > 100).length} of ${taps.length}`);
    report("longest task of a tap (0 is none over 50)", runs.map((run) => Math.max(0, ...run.tapTasks)));
    report("longest task during sowings (0 is none over 50)", runs.map((run) => Math.max(0, ...run.tasks)));
    console.log(`tasks over 50 ms: ${runs.flatMap((run) => run.tapTasks).length} of taps, ${runs.flatMap((run) => run.tasks).length} others`);
    report("layout shift", runs.map((run) => run.shift + run.back.shift), "");
  },

  /** One fixed game against Easy at normal speed, played the moment that each turn comes. */
  async pace() {
    const me = await (await phone({ slow: false })).open("/learn");
    await store(me, { settings: settings({ speed: "normal" }), ...running() });
    await me.open("/");
    const [moves, waited] = await me.page.evaluate(async () => {
      const [board, began] = [document.querySelector("[data-board]"), performance.now()];
      for (let moves = 0; ; await new Promise(requestAnimationFrame)) {
        if (board.ariaBusy === "true" || board.dataset.turn === "far") continue;
        if (board.dataset.turn === "none") return [moves, performance.now() - began];
        board.querySelector("[data-pit^=near]:not([data-stones='0'])").click();
        moves++;
      }
    });
    console.log(`${moves} moves of ${(await me.saved("running.computer")).moves}: ${(waited / 1000).toFixed(1)} s of waiting`);
    await me.page.context().close();
  },

  /** Eight sowings at normal speed, on the board with the fewest stones and on that with the most. */
  async stones() {
    for (const game of ["kalah", "toguz"]) {
      const me = await (await phone({ slow: false })).open(`/?game=${game}&vs=two`);
      await sleep(3 * SETTLE_MS);
      await me.tools.send("Performance.enable");
      await me.tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      const spent = async () => Object.fromEntries((await me.tools.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
      const before = await spent();
      const { frames, tasks } = await me.page.evaluate(async () => {
        const [board, frames, began] = [document.querySelector("[data-board]"), [], performance.now()];
        for (let [left, last] = [8, await new Promise(requestAnimationFrame)]; left > 0 || board.ariaBusy === "true"; ) {
          if (board.ariaBusy === "false" && left--) board.querySelector(`[data-pit^=${board.dataset.turn}]:not([data-stones='0'], [data-stones='1'])`).click();
          const now = await new Promise(requestAnimationFrame);
          frames.push(now - last);
          last = now;
        }
        return { frames, tasks: window.seen.tasks.filter((task) => task.startTime > began).map((task) => task.duration) };
      });
      const after = await spent();
      const share = (name) => `${Math.round((100 * (after[name] - before[name])) / (after.Timestamp - before.Timestamp))}%`;
      report(`${game}, time between frames`, frames);
      console.log(`${frames.filter((time) => time > 34).length} of ${frames.length} frames took over 34 ms, and ${tasks.length} tasks over 50 ms`);
      console.log(`busy ${share("TaskDuration")}: script ${share("ScriptDuration")}, style ${share("RecalcStyleDuration")}, layout ${share("LayoutDuration")}`);
      await me.page.context().close();
    }
  },

  async games() {
    for (const slow of [false, true]) {
      const me = await (await phone({ slow })).open("/learn");
      await store(me, finished(5000));
      const times = [];
      for (let run = 0; run < RUNS; run++) {
        await me.open("/learn");
        times.push(
          await me.page.evaluate(async () => {
            const began = performance.now();
            document.querySelector("nav [href='/games']").click();
            while (!document.querySelector(".history")) await new Promise(requestAnimationFrame);
            return performance.now() - began;
          }),
        );
      }
      report(`Games tab with 5,000 games, CPU ${slow ? "slowed 4 times" : "as it is"}`, times);
      await me.page.context().close();
    }
  },

  async memory() {
    const me = await phone({ slow: false });
    await me.page.addInitScript(() => {
      const instantiate = WebAssembly.instantiateStreaming;
      WebAssembly.instantiateStreaming = (...values) => instantiate(...values).then((made) => ((window.wasm ??= made.instance), made));
    });
    await me.open("/learn");
    await store(me, { settings: settings() });
    await me.open("/?stones=4&vs=two");
    for (let games = 10; games <= 100; games += 10) {
      await me.page.evaluate(async () => {
        for (let left = 10; left > 0; await new Promise((resume) => setTimeout(resume))) {
          const { turn } = document.querySelector("[data-board]").dataset;
          const pits = document.querySelectorAll(`[data-pit^=${turn}]:not([data-stones='0'])`);
          (pits[Math.floor(Math.random() * pits.length)] ?? document.querySelector(".primary")).click();
          if (turn === "none") left--;
        }
      });
      await me.tools.send("HeapProfiler.collectGarbage");
      const { usedSize } = await me.tools.send("Runtime.getHeapUsage");
      const { nodes } = await me.tools.send("Memory.getDOMCounters");
      const wasm = await me.page.evaluate(() => window.wasm.exports.memory.buffer.byteLength);
      console.log(`after ${games} games: wasm ${wasm >> 10} kB, JavaScript ${usedSize >> 10} kB, ${nodes} nodes`);
    }
  },

  async resume() {
    const wire = await wireTo(server.url);
    const [host, guest] = [await phone({ slow: false }), await phone({ slow: false })];
    for (const [player, url] of [[host, wire.url], [guest, server.url]]) await store(await player.open(`${url}/learn`), { settings: settings() });
    await host.open(`${wire.url}/online`);
    await guest.open(`/join/${await invite(host)}`);
    const fire = (target, name) => () => host.page.evaluate(`${target}.dispatchEvent(new Event("${name}"))`);
    const cases = [
      ["the player moves", host, guest, 1],
      ["the page becomes visible", guest, host, 1, fire("document", "visibilitychange")],
      ["the player moves again", host, guest, 4],
      ["the network returns", guest, host, 4, fire("window", "online")],
      ["the player moves a third time", host, guest, 5],
      ["nothing happens", guest, host, 5],
    ];
    for (const [name, mover, other, pit, prompt] of cases) {
      await mover.settled(["near"]);
      await other.settled(["far"]);
      const heard = (await other.heard()).length;
      wire.fallSilent();
      await mover.sow(pit);
      const began = performance.now();
      await prompt?.();
      await other.page.waitForFunction((heard) => document.querySelector("[data-board][aria-busy=true]") || document.querySelectorAll("[role=log] p").length > heard, heard, { timeout: 60_000 });
      console.log(`dead socket, ${name}: ${Math.round(performance.now() - began)} ms`);
    }
    wire.close();
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks)) await benchmarks[name]();
await browser.close();
await server.stop();
