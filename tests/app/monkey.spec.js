// A seeded monkey. MONKEY_STEPS and MONKEY_SEED make a longer or another run.

import { expect, test } from "../support/player.js";

const STEPS = Number(process.env.MONKEY_STEPS ?? 2000);
const SEED = Number(process.env.MONKEY_SEED ?? 1);
/** The monkey acts inside the page, for speed, and comes out this often to reload or rotate. */
const BURST = 50;

/** Runs in the page. Returns what it found wrong, if anything. */
async function romp([seed, steps]) {
  const random = (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
  const pick = (items) => items[random(items.length)];
  const all = (selector) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)];
  const keys = ["1", "2", "3", "4", "5", "6", "u", "ArrowLeft", "ArrowRight", "Home", "End", "x"];
  const texts = ["", "bdfhjk", "<img src=x>", "क़ ख़", "https://example.test/join/%", "0".repeat(3000)];
  for (let step = 0; step < steps; step++) {
    const roll = random(100);
    if (roll < 45) pick(all("[data-pit]:not([data-stones='0'])"))?.click();
    else if (roll < 80) pick(all("main :is(button:not([data-pit]), a[href], summary, [type=radio], [type=checkbox]), dialog :is(button, summary, input)"))?.click();
    else if (roll < 86) pick(all("header :is(a, button)"))?.click();
    else if (roll < 97) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: pick(keys), bubbles: true }));
    else for (const field of all("#code")) Object.assign(field, { value: pick(texts) }).dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resume) => setTimeout(resume, pick([0, 0, 0, 10, 60])));

    const board = document.querySelector("[data-board]");
    if (board) {
      const counted = [...board.querySelectorAll("[data-stones]")].reduce((sum, hole) => sum + Number(hole.dataset.stones), 0);
      const [drawn, held] = [".stone", ".held"].map((selector) => board.querySelectorAll(selector).length);
      if (counted + held !== drawn || drawn % 12 !== 0) return `${counted} counted, ${held} held and ${drawn} drawn at ${location.href}`;
    }
    if (!document.querySelector("main h1") || !document.getElementById("crash").hidden) return `no screen at ${location.href}`;
  }
}

test("a monkey causes no error, loses no stone and leaves the game playable", async ({ visit }) => {
  test.setTimeout(STEPS * 150);
  const me = await visit("/", { serviceWorkers: "allow" });
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  const context = me.page.context();
  const upsets = [
    () => me.reload(),
    () => me.page.setViewportSize({ width: 740, height: 360 }),
    () => context.setOffline(true),
    () => me.open("/"),
    () => me.page.setViewportSize({ width: 360, height: 740 }),
    () => context.setOffline(false),
    () => me.open("/review?moves=251315446421616461536253314154622115233462453546&vs=easy"),
  ];
  for (let burst = 0; burst < STEPS / BURST; burst++) {
    expect(await me.page.evaluate(romp, [SEED * 100_003 + burst * 7919, BURST])).toBeUndefined();
    expect(me.problems).toEqual([]);
    await upsets[burst % upsets.length]();
  }
  await me.open("/?lang=en&stones=3&vs=easy");
  if (await me.dialog.isVisible()) await me.confirm("Discard and start");
  await me.sow(4);
  await me.shows("3,3,3,0,4,4,1,3,3,3,3,3,3,0");
});
