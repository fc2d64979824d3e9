// A whole game against the computer and one online, in each other engine that is installed.

import fs from "node:fs";
import { invite } from "../online/friends.js";
import { expect, settings, test } from "../support/player.js";
import { BROWSERS } from "./drivers.js";

const TURN = "document.querySelector('[data-board][aria-busy=false]')?.dataset.turn";
const COUNTS = "[...document.querySelectorAll('[data-stones]')].map((hole) => hole.dataset.stones).join()";
const SHIELDED = "document.querySelector('.shield') !== null";
const OFTEN = { intervals: [50], timeout: 30_000 };

async function sow(browser, pit) {
  await expect.poll(() => browser.run(TURN), OFTEN).toBe("near");
  // The turn can come back before the guard against double taps has lifted, and these drivers click whatever is on top.
  await expect.poll(() => browser.run(SHIELDED), OFTEN).toBe(false);
  const before = await browser.run(COUNTS);
  await browser.click(`[data-pit=near-${pit ?? before.split(",").slice(0, 6).findLastIndex(Number) + 1}]`);
  await expect.poll(() => browser.run(COUNTS), OFTEN).not.toBe(before);
}

async function myTurnOrEnd(browser) {
  let turn;
  await expect.poll(async () => (turn = await browser.run(TURN)), OFTEN).toMatch(/near|none/);
  return turn;
}

for (const { name, program, start } of BROWSERS) {
  test(`${name} plays the computer, and a friend in Chromium`, async ({ visit, baseURL }, info) => {
    test.skip(!program, `${name} is not installed`);
    test.slow();
    const browser = await start(program);
    try {
      await browser.open(`${baseURL}/robots.txt`);
      await browser.run(`localStorage.setItem("mancala.settings", '${JSON.stringify(settings({ language: "en" }))}')`);
      await browser.open(baseURL);
      await sow(browser, 3);
      fs.writeFileSync(info.outputPath(`${name}.png`), await browser.screenshot());
      while ((await myTurnOrEnd(browser)) === "near") await sow(browser);
      await expect.poll(() => browser.run("document.querySelector('.result')?.textContent")).toContain("Easy: ");

      const host = await visit("/online");
      await invite(host);
      await browser.open(host.page.url());
      for (const pit of "55256335461465256253454645") {
        const before = await host.position();
        if ((await host.settled()) === "near") await host.sow(pit);
        else await sow(browser, pit);
        await expect.poll(() => host.position(), OFTEN).not.toBe(before);
      }
      await expect(host.headline).toHaveText("You win 26–22");
      await expect.poll(() => browser.run(COUNTS)).toBe("0,0,0,0,0,0,22,0,0,0,0,0,0,26");
    } finally {
      browser.quit();
    }
  });
}
