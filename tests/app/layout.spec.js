// Every screen at every size, in both languages, light and dark. Faults 6, 10 and 22.

import { invite } from "../online/friends.js";
import { axeFaults, faultsAtEverySize } from "../support/inspect.js";
import { expect, running, test } from "../support/player.js";
import { SCREENS, TUZDYKS, reach } from "../support/screens.js";

for (const [name, { fits = false }] of Object.entries(SCREENS)) {
  test(`${name}: fits, has large targets and passes axe`, async ({ visit }) => {
    for (const [locale, colorScheme] of [["en-US", "light"], ["hi-IN", "dark"]]) {
      const { page } = await reach(visit, name, { locale, colorScheme });
      await expect(page.locator("html")).toHaveAttribute("lang", locale.slice(0, 2));
      expect.soft(await axeFaults(page), locale).toEqual([]);
      expect.soft(await faultsAtEverySize(page, fits), locale).toEqual([]);
    }
  });
}

const middles = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements.map((element) => element.getBoundingClientRect()).map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2, width, height })),
  );

/** Which way each step from a hole to the next goes round the board's middle. With y pointing down, -1 is anticlockwise. */
function turns(holes, board) {
  const turn = (from, to) => (from.x - board.x) * (to.y - board.y) - (from.y - board.y) * (to.x - board.x);
  return holes.map((hole, index) => Math.sign(turn(hole, holes[(index + 1) % holes.length])));
}

test("ten stones lie apart from each other, inside their pit", async ({ visit }) => {
  const { page } = await visit("/?position=10,0,0,0,0,0,0,1,0,0,0,0,0,0");
  for (const [width, height] of [[320, 568], [360, 800], [568, 320], [1366, 768]]) {
    await page.setViewportSize({ width, height });
    const [stones, [well]] = [await middles(page, ".stone.at-0"), await middles(page, "[data-pit=near-1] .well")];
    expect(stones).toHaveLength(10);
    for (const [index, stone] of stones.entries()) {
      expect(Math.abs(stone.x - well.x) + stone.width / 2).toBeLessThan(well.width / 2);
      expect(Math.abs(stone.y - well.y) + stone.width / 2).toBeLessThan(well.height / 2);
      for (const other of stones.slice(0, index)) expect(Math.hypot(stone.x - other.x, stone.y - other.y)).toBeGreaterThan(stone.width);
    }
  }
});

test("fault 10: from either seat, in play and review, sowing runs anticlockwise and scores stay with their owners", async ({ visit }) => {
  for (const [address, position] of [
    ["/?position=1,2,3,4,5,6,7,1,1,1,1,1,1,9&vs=two", "1,2,3,4,5,6,7,1,1,1,1,1,1,9"],
    ["/?position=1,2,3,4,5,6,7,1,1,1,1,1,1,9&vs=two&first=far", "1,1,1,1,1,1,9,1,2,3,4,5,6,7"],
    ["/review?moves=3", "4,4,0,5,5,5,1,4,4,4,4,4,4,0"],
    ["/review?moves=3&first=far", "4,4,4,4,4,4,0,4,4,0,5,5,5,1"],
  ]) {
    const me = await visit(address);
    await me.shows(position);
    for (const [width, height] of [[360, 740], [740, 360]]) {
      await me.page.setViewportSize({ width, height });
      const [holes, [board]] = [await middles(me.page, "[data-stones]"), await middles(me.page, "[data-board]")];
      expect(turns(holes, board)).toEqual(Array(14).fill(-1));
      expect([holes[0].y > board.y, holes[6].x > board.x]).toEqual([true, true]);
    }
  }
});

test("a long board fits each screen that has one", async ({ visit }) => {
  const me = await visit("/games", { locale: "hi-IN" });
  for (const [address, sign, fits] of [
    ["/?game=pallanguzhi", ".row-7", true],
    ["/lesson?game=toguz", ".row-9", true],
    [`/review?moves=2&${TUZDYKS}`, ".value", false],
    [`/analysis?edit=1&${TUZDYKS}`, ".row-9", false],
  ]) {
    await me.open(address);
    await me.page.locator(sign).first().waitFor();
    expect.soft(await faultsAtEverySize(me.page, fits), address).toEqual([]);
  }
});

test("a long board fits beside two clocks, and a guest is told which row is theirs", async ({ visit }) => {
  const host = await visit("/online?game=toguz");
  const guest = await visit(`/join/${await invite(host, { time: "Clock" })}`);
  await expect(guest.caption).toContainText("The left row is yours.");
  await host.sow(1);
  await guest.settled(["near"]);
  expect(await faultsAtEverySize(guest.page, true)).toEqual([]);
});

test("an upright board is sown anticlockwise, with each store by its owner, and its words and keys turn with it", async ({ visit }) => {
  const me = await visit("/?game=toguz&vs=two");
  await expect(me.caption).toContainText("in the left row");
  const [holes, [board]] = [await middles(me.page, "[data-stones]"), await middles(me.page, "[data-board]")];
  expect(turns(holes, board)).toEqual(Array(20).fill(-1));
  expect([holes[0].x < board.x, holes[9].y > board.y, holes[19].y < board.y]).toEqual([true, true, true]);
  for (const key of ["ArrowDown", "ArrowDown"]) await me.page.keyboard.press(key);
  await expect(me.pit("near-2")).toBeFocused();
  await me.page.setViewportSize({ width: 740, height: 360 });
  await expect(me.caption).toContainText("in the bottom row");
  await me.page.keyboard.press("9");
  await me.shows("9,9,9,9,9,9,9,9,1,10,10,10,10,10,10,10,10,0,9,0");
});

test("fault 38: on the smallest phone, in Hindi, the board keeps its size and the buttons stay in sight", async ({ visit }) => {
  const me = await visit("/", { locale: "hi-IN", viewport: { width: 320, height: 568 }, saved: running({ opponent: "medium" }) });
  const sizes = await me.board.evaluateHandle((board) => {
    const sizes = new Set();
    new ResizeObserver(() => sizes.add(`${board.clientWidth} by ${board.clientHeight}`)).observe(board);
    return sizes;
  });
  await me.page.locator(".action").nth(1).click();
  await me.page.locator(".suggested").waitFor();
  await me.playOut();
  await me.result.getByRole("button").first().click();
  expect(await sizes.evaluate((sizes) => [...sizes])).toHaveLength(1);

  await me.page.locator(".action").nth(1).click();
  await me.page.locator("[data-ply]").first().waitFor();
  const [actions, tabs] = [await me.page.locator(".actions").boundingBox(), await me.page.getByRole("navigation").boundingBox()];
  expect(actions.y + actions.height).toBeLessThanOrEqual(tabs.y);
});

test("fault 38: every label on the board is 12 px or more, with a contrast of 4.5, and no value covers one", async ({ visit }) => {
  const me = await visit("/review?moves=3&vs=online");
  await me.page.locator(".value").first().waitFor();
  const luminance = (colour) => colour.match(/\d+/g).slice(0, 3).reduce((sum, part, index) => sum + [0.2126, 0.7152, 0.0722][index] * ((part / 255 + 0.055) / 1.055) ** 2.4, 0);
  for (const [width, height] of [[320, 568], [568, 320], [1366, 768]]) {
    await me.page.setViewportSize({ width, height });
    const labels = await me.page.locator(".well").evaluateAll((wells) =>
      wells.map((well) => {
        const { fontSize, color, opacity, content } = getComputedStyle(well, "::before");
        // A wide board names its stores beside them, on the darkest of its wood at worst.
        const isBeside = innerWidth > innerHeight && well.closest(".store");
        const shades = getComputedStyle(isBeside ? well.closest(".board") : well).backgroundImage.match(/rgb\(.*?\)/g);
        return { size: parseFloat(fontSize), color, opacity, content, wood: shades.at(isBeside ? -1 : 0) };
      }),
    );
    for (const { size, color, opacity, content, wood } of labels) {
      expect([size >= 12, opacity, content === "none"]).toEqual([true, "1", false]);
      const [darker, lighter] = [color, wood].map(luminance).sort((a, b) => a - b);
      expect((lighter + 0.05) / (darker + 0.05)).toBeGreaterThan(4.5);
    }
    // A near pit's number is at the top of its well.
    const [[value], [well]] = [await middles(me.page, ".value.at-0"), await middles(me.page, "[data-pit=near-1] .well")];
    expect(value.y - value.height / 2).toBeGreaterThan(well.y);
  }
});

test("the game stays clear of notches", async ({ visit }) => {
  const me = await visit("/", { viewport: { width: 740, height: 360 } });
  const tools = await me.page.context().newCDPSession(me.page);
  await tools.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
  for (const { x, y, width, height } of await middles(me.page, "button:visible, a:not(.offer)")) {
    expect([x - width / 2 >= 47, x + width / 2 <= 693, y + height / 2 <= 339]).toEqual([true, true, true]);
  }
});

test("with reduced motion no stone flies", async ({ visit }) => {
  const me = await visit("/", { reducedMotion: "reduce", saved: { settings: null } });
  await me.page.evaluate(() => ["transitionrun", "animationstart"].forEach((name) => addEventListener(name, () => (window.moved = true))));
  await me.sow(3);
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  expect(await me.page.evaluate(() => window.moved)).toBeUndefined();
});
