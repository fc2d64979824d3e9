// What a designer or a screen reader would find wrong with the page on show.

import { readFileSync } from "node:fs";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

export const SIZES = [[320, 568], [360, 740], [360, 800], [568, 320], [740, 360], [768, 1024], [1366, 768], [2560, 1440]];

export async function axeFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  // Every rule runs. Only the long account of what has passed is left out.
  const violations = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.any[0]?.message ?? ""}`));
}

/** `fits` asks for no scrolling at all; any page must fit across. */
export function layoutFaults(page, fits) {
  return page.evaluate((fits) => {
    const faults = [];
    const root = document.documentElement;
    const name = (element) => element.outerHTML.slice(0, 90);
    const shown = (selector) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].filter((element) => element.checkVisibility());
    if (root.scrollWidth > innerWidth) faults.push(`${root.scrollWidth} px wide`);
    if (fits && root.scrollHeight > innerHeight) faults.push(`${root.scrollHeight} px high`);
    for (const target of shown("button, a[href], input:not(.unseen), summary")) {
      const { width, height } = target.getBoundingClientRect();
      // The smallest phone has only 40 px for each of nine pits.
      const least = target.matches(".row-9 .pit") && innerWidth === 320 ? 39.5 : 43.5;
      if (Math.min(width, height) < least) faults.push(`${width} by ${height}: ${name(target)}`);
    }
    for (const holder of shown(".button:not(.bare), .sheet, .card, .choice span, nav a, .status, .seat, td, th")) {
      if (holder.scrollWidth > holder.clientWidth + 1) faults.push(`overflows: ${name(holder)}`);
    }
    for (const text of shown(":lang(hi), :lang(ta)")) {
      if (getComputedStyle(text).letterSpacing !== "normal") faults.push(`spaced: ${name(text)}`);
      const clips = !/visible|auto/.test(getComputedStyle(text).overflowY) && text.scrollHeight > text.clientHeight + 1;
      if (clips && text.clientHeight > 1 && text.textContent) faults.push(`clipped: ${name(text)}`);
    }

    const boxes = (selector) => shown(selector).map((element) => element.getBoundingClientRect());
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const stones = boxes("[data-board] .stone");
    if (boxes("[data-board] .count").some((numeral) => stones.some((stone) => overlap(numeral, stone)))) faults.push("a numeral is covered");
    // Fault 66. A label is its well's ::before, and may be as wide as that.
    const labels = shown("[data-board] .well").map((well) => {
      const [box, label] = [well.getBoundingClientRect(), getComputedStyle(well, "::before")];
      const [left, top] = [box.left + parseFloat(label.left), box.top + parseFloat(label.top)];
      return { left, top, right: left + parseFloat(label.width), bottom: top + parseFloat(label.height) };
    });
    const [values, counts] = [boxes("[data-board] .value"), boxes("[data-board] .count")];
    const meet = (some, others) => some.some((one) => others.some((other) => overlap(one, other)));
    if (meet(labels, [...stones, ...values, ...counts])) faults.push("a label is covered");
    if (meet(values, [...stones, ...counts])) faults.push("a value covers a stone or a count");
    const parts = boxes("header > *, .table > *, .panel");
    if (parts.some((part, index) => parts.slice(0, index).some((other) => overlap(part, other))) && scrollY === 0 && fits) faults.push("parts overlap");
    return faults.slice(0, 3);
  }, fits);
}

/** The faults at every size, and at 200% text on the smallest phone. */
export async function faultsAtEverySize(page, fits) {
  const faults = [];
  const inspect = async (label, fits) => faults.push(...(await layoutFaults(page, fits)).map((fault) => `${label}: ${fault}`));
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await inspect(`${width}x${height}`, fits);
  }
  await page.setViewportSize({ width: 320, height: 568 });
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await inspect("200% text", false);
  await page.evaluate(() => (document.documentElement.style.fontSize = ""));
  return faults;
}
