// Runs the built engine worker in Chromium, and the native `kalah` beside it. Needs Linux.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";

export const ROOT = join(import.meta.dirname, "../..");
const KALAH = process.env.KALAH ?? join(ROOT, "target/release/kalah");
const ASSETS = join(ROOT, "dist/assets");

/** The milliseconds that each thread of these processes has spent on a CPU. Waiting for one does not count. */
function cpuTimes(pids, name) {
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`));
  const nanoseconds = (thread) => {
    try {
      if (!readFileSync(`${thread}/comm`, "utf8").startsWith(name)) return 0;
      return Number(readFileSync(`${thread}/schedstat`, "utf8").split(" ")[0]);
    } catch {
      return 0; // The thread has just ended.
    }
  };
  return new Map(threads.map((thread) => [thread, nanoseconds(thread) / 1e6]));
}

/** Adds `cpu`, the processes' milliseconds during `work`, to what `work` returns. */
async function withCpu(pids, work, threadName = "") {
  const before = cpuTimes(pids, threadName);
  const result = await work();
  const spent = [...cpuTimes(pids, threadName)].map(([thread, time]) => Math.max(0, time - (before.get(thread) ?? 0)));
  return { ...result, cpu: spent.reduce((a, b) => a + b) };
}

/** A running `kalah` command that is asked a line at a time. */
export function kalah(...args) {
  const child = spawn(KALAH, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (line) => {
    child.stdin.write(`${line}\n`);
    return (await lines.next()).value;
  };
  return { ask, timed: (line) => withCpu([child.pid], async () => ({ answer: await ask(line) })), close: () => child.stdin.end() };
}

async function serveAssets() {
  const folder = join(ASSETS, readdirSync(ASSETS)[0]);
  const types = { "engine-worker.js": "text/javascript", "engine.js": "text/javascript", "engine_bg.wasm": "application/wasm" };
  for (const name of readdirSync(join(folder, "data"))) {
    if (!(process.env.NO_ATLAS && name.startsWith("atlas"))) types[`data/${name}`] = "application/octet-stream";
  }
  const server = createServer(({ url }, response) => {
    const name = url.slice(1);
    response.setHeader("Content-Type", types[name] ?? "text/html");
    response.setHeader("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
    response.end(name in types ? readFileSync(join(folder, name)) : "<!doctype html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/**
 * Lets processes run for one part of the time in `factor`. DevTools' own CPU throttle is set on a
 * page's main thread, not on a worker. Returns the function that ends it.
 */
function throttle(pids, factor) {
  let on = factor > 1;
  const cycling = (async () => {
    // Timers fire late, so each stop makes up for the error of the last.
    for (let owed = 0; on; ) {
      const resumed = performance.now();
      await sleep(3);
      for (const pid of pids) process.kill(pid, "SIGSTOP");
      const stopped = performance.now();
      owed += (stopped - resumed) * (factor - 1);
      await sleep(Math.max(0, owed));
      for (const pid of pids) process.kill(pid, "SIGCONT");
      owed -= performance.now() - stopped;
    }
  })();
  return () => {
    on = false;
    return cycling;
  };
}

/** Runs in the page. Resolves with all of a job's answers, and the times of the first and last. */
function askWorker(job) {
  const id = (window.lastId = (window.lastId ?? 0) + 1);
  const start = performance.now();
  const answers = [];
  let first;
  return new Promise((resolve, reject) => {
    window.worker.onerror = (event) => reject(new Error(event.message));
    window.worker.onmessage = ({ data }) => {
      if (data === null) return;
      const { id: repliedTo, answer } = JSON.parse(data);
      if (repliedTo !== id) return;
      const ms = performance.now() - start;
      first ??= ms;
      answers.push(answer);
      if (answer.Refused) reject(new Error(answer.Refused));
      if (!answer.Values && !answer.Ply && !answer.Analysis) resolve({ answers, answer, first, ms });
    };
    window.worker.postMessage(JSON.stringify({ id, job }));
  });
}

export async function openEngine(slowdown) {
  const server = await serveAssets();
  const browser = await chromium.launch(config.use.launchOptions);
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const session = await browser.newBrowserCDPSession();
  let worker;

  const engine = {
    version: browser.version(),
    /** Starts a new worker with empty tables. Its loading counts towards the first job. */
    async restart() {
      const starting = page.waitForEvent("worker");
      await page.evaluate(() => {
        window.worker?.terminate();
        window.worker = new Worker("engine-worker.js");
      });
      worker = await starting;
    },
    async ask(job, factor = slowdown) {
      const pids = await renderers(session);
      const release = throttle(pids, factor);
      return withCpu(pids, () => page.evaluate(askWorker, job)).finally(release);
    },
    post: (job) => page.evaluate((job) => window.worker.postMessage(JSON.stringify({ id: 0, job })), job),
    /** The worker's own thread, without Chromium's housekeeping. */
    cpuDuring: async (ms) => (await withCpu(await renderers(session), () => sleep(ms), "DedicatedWorker")).cpu,
    /** Waits until the endgame table is built. */
    async settle() {
      while ((await engine.cpuDuring(300)) > 10);
    },
    // Once loaded, the bindings' function returns the wasm's exports.
    megabytes: async () => (await worker.evaluate("wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)")) / 1e6,
    async close() {
      await browser.close();
      server.close();
    },
  };
  await engine.restart();
  return engine;
}

/** The processes of this browser that run pages and their workers. Spare ones come and go. */
async function renderers(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}
