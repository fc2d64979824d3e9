// A monkey that replays exactly from its seed. MONKEY_STEPS and MONKEY_SEED make a longer or another run.

import { lockstep } from "../support/lockstep.js";
import { test as base, expect, running, settings } from "../support/player.js";
import { startServer } from "../support/server.js";

const test = base.extend({
  /** A server of its own, so that the monkey is never matched with another test's player. */
  baseURL: async ({}, use) => {
    const server = await startServer();
    await use(server.url);
    await server.stop();
  },
});

const STEPS = Number(process.env.MONKEY_STEPS ?? 2000);
const SEED = Number(process.env.MONKEY_SEED ?? 1);
/** The monkey acts inside the page, for speed, and comes out this often to reload or rotate. */
const BURST = 50;

/** How many steps are run twice, to show that they come out the same. */
const REPLAYED = 400;
/** With three stones a pit, waiting for the end of every search is quick. */
const SMALL_BOARD = "3,3,3,3,3,3,0,3,3,3,3,3,3,0";

/** Runs in the page. Returns what each step left on screen, and throws at anything wrong. */
async function romp([seed, steps]) {
  const random = (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
  const pick = (items) => items[random(items.length)];
  const all = (selector) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)];
  const keys = ["1", "2", "3", "4", "5", "6", "u", "ArrowLeft", "ArrowRight", "Home", "End", "x"];
  const texts = ["", "bdfhjk", "<img src=x>", "क़ ख़", "https://example.test/join/%", "0".repeat(3000)];
  const trail = [];
  // The other screens arrive in this time.
  await window.lockstep.pass(1000);
  for (let step = 0; step < steps; step++) {
    const roll = random(100);
    if (roll < 45) pick(all("[data-pit]:not([data-stones='0'])"))?.click();
    else if (roll < 80) pick(all("main :is(button:not([data-pit]), a[href], summary, [type=radio], [type=checkbox]), dialog :is(button, summary, input)"))?.click();
    else if (roll < 86) pick(all("header :is(a, button)"))?.click();
    else if (roll < 97) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: pick(keys), bubbles: true }));
    else for (const field of all("#code")) Object.assign(field, { value: pick(texts) }).dispatchEvent(new Event("input", { bubbles: true }));
    await window.lockstep.pass(pick([0, 0, 10, 60, 300, 1500]));

    const board = document.querySelector("[data-board]");
    if (board) {
      const counted = [...board.querySelectorAll("[data-stones]")].reduce((sum, hole) => sum + Number(hole.dataset.stones), 0);
      const [drawn, held] = [".stone", ".held"].map((selector) => board.querySelectorAll(selector).length);
      // Only a board that was typed in the editor may have stones that no standard start has.
      if (location.search.includes("edit=1")) sessionStorage[`typed${drawn}`] = true;
      const isKnownTotal = drawn % board.querySelectorAll("[data-pit]").length === 0 || sessionStorage[`typed${drawn}`];
      if (counted + held !== drawn || !isKnownTotal) throw new Error(`${counted} counted, ${held} held and ${drawn} drawn at ${location.href}`);
    }
    if (!document.querySelector("main h1") || !document.getElementById("crash").hidden) throw new Error(`no screen at ${location.href}`);
    trail.push(`${location.href} ${document.getElementById("main").textContent}`);
  }
  return trail;
}

async function unleash(visit, steps) {
  const saved = { ...running({ start: SMALL_BOARD }), settings: settings({ speed: "fast" }) };
  const me = await visit("/", { serviceWorkers: "allow", saved, before: (page) => page.addInitScript(lockstep, SEED) });
  await me.page.evaluate(() => window.lockstep.pass(1000));
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  const context = me.page.context();
  const upsets = [
    () => me.reload(),
    () => me.page.setViewportSize({ width: 740, height: 360 }),
    () => context.setOffline(true),
    () => me.open("/"),
    () => me.page.setViewportSize({ width: 360, height: 740 }),
    () => context.setOffline(false),
    () => me.open("/review?stones=3&moves=25624641254623546354261615213445656611223&vs=easy"),
    () => me.open("/analysis?stones=2"),
  ];
  const trail = [];
  for (let burst = 0; burst < steps / BURST; burst++) {
    trail.push(...(await me.page.evaluate(romp, [SEED * 100_003 + burst * 7919, BURST])));
    expect(me.problems).toEqual([]);
    await upsets[burst % upsets.length]();
  }
  return { me, trail };
}

test("a monkey causes no error, loses no stone, leaves the game playable and replays from its seed", async ({ visit }) => {
  test.setTimeout(STEPS * 200);
  const { me: monkey, trail } = await unleash(visit, STEPS);
  const again = await unleash(visit, Math.min(STEPS, REPLAYED));
  for (const [step, screen] of again.trail.entries()) expect(screen, `step ${step}`).toBe(trail[step]);
  expect(new Set(again.trail).size).toBeGreaterThan(again.trail.length / 4);

  await monkey.page.context().setOffline(false);
  const me = await monkey.newTab("/?lang=en&stones=3&vs=easy");
  await monkey.page.close();
  if (await me.dialog.isVisible()) await me.confirm("Discard and start");
  await me.sow(4);
  await me.shows("3,3,3,0,4,4,1,3,3,3,3,3,3,0");
});
