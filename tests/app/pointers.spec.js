// Fingers, pens and the mouse on the board.

import { START, expect, settings, test } from "../support/player.js";

/** Pit 3 earns a free turn, so a second tap on it would be refused as an empty pit. */
const AFTER_3 = "4,4,0,5,5,5,1,4,4,4,4,4,4,0";

/** Puts a finger on a pit. */
async function touch(me, pit) {
  const tools = await me.page.context().newCDPSession(me.page);
  const { x, y } = await me.pit(pit).boundingBox();
  const send = (type, touchPoints) => tools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", [{ x: x + 20, y: y + 20 }]);
  return { slide: (by) => send("touchMove", [{ x: x + 20, y: y + 20 + by }]), lift: () => send("touchEnd", []) };
}

/** Returns a way to count the clicks from now on. */
async function watchClicks(me) {
  const clicks = await me.page.evaluateHandle(() => {
    const clicks = [];
    addEventListener("click", (click) => clicks.push(click));
    return clicks;
  });
  return () => clicks.evaluate((clicks) => clicks.length);
}

test("a finger sows as it lifts, and spares only that tap its click", async ({ visit }) => {
  const me = await visit("/", { hasTouch: true });
  const clicks = await watchClicks(me);
  await me.pit("near-3").tap();
  await me.shows(AFTER_3);
  await me.button("Undo").tap();
  await me.shows(START);
  expect(await clicks()).toBe(1);
});

test("a tap counts once in a browser that clicks anyway", async ({ visit }) => {
  const before = (page) => page.addInitScript(() => addEventListener("touchend", (event) => event.stopPropagation(), true));
  const me = await visit("/", { hasTouch: true, before });
  const clicks = await watchClicks(me);
  await me.pit("near-3").tap();
  await expect.poll(clicks).toBe(1);
  await me.shows(AFTER_3);
  await expect(me.caption).not.toContainText("empty");
  await me.pit("near-3").tap();
  await expect(me.caption).toContainText("empty");
});

test("a finger that trembles sows, and one that slides away does not", async ({ visit }) => {
  const me = await visit("/", { hasTouch: true, saved: { settings: settings({ previews: false }) } });
  for (const [pit, by] of [["near-1", 80], ["near-3", 5]]) {
    const finger = await touch(me, pit);
    await finger.slide(by);
    await finger.lift();
  }
  await me.shows(AFTER_3);
});

test("on a page that scrolls, the browser decides what is a tap", async ({ visit }) => {
  const me = await visit("/review?moves=3", { hasTouch: true, viewport: { width: 360, height: 568 } });
  const [clicks, before] = [await watchClicks(me), await me.position()];
  await me.pit("near-1").tap();
  await expect.poll(() => me.position()).not.toBe(before);
  expect(await clicks()).toBe(1);
});

test("two fingers sow nothing", async ({ visit }) => {
  const me = await visit("/", { hasTouch: true });
  const tools = await me.page.context().newCDPSession(me.page);
  const boxes = [await me.pit("near-1").boundingBox(), await me.pit("near-5").boundingBox()];
  const [first, second] = boxes.map(({ x, y }, id) => ({ x: x + 20, y: y + 20, id }));
  for (const [type, ...touchPoints] of [["touchStart", first], ["touchStart", first, second], ["touchEnd", second], ["touchEnd"]]) {
    await tools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await me.pit("near-3").tap();
  await me.shows(AFTER_3);
});

test("a pen sows with its tip, and not with its button", async ({ visit }) => {
  const me = await visit("/");
  const tools = await me.page.context().newCDPSession(me.page);
  for (const [pit, button] of [["near-1", "right"], ["near-3", "left"]]) {
    const { x, y } = await me.pit(pit).boundingBox();
    for (const type of ["mousePressed", "mouseReleased"]) {
      await tools.send("Input.dispatchMouseEvent", { type, x: x + 20, y: y + 20, button, clickCount: 1, pointerType: "pen" });
    }
  }
  await me.shows(AFTER_3);
});

test("hover, focus and a long press preview the landing, unless previews are off", async ({ visit }) => {
  const me = await visit("/?position=1,2,3,0,4,2,11,2,1,6,3,1,2,10", { hasTouch: true });
  const landing = me.page.locator(".landing");
  await me.pit("near-2").hover();
  await expect(landing).toHaveAttribute("data-pit", "near-4");
  await expect(me.aside).toHaveText("Captures 7 stones");
  await me.pit("near-5").focus();
  await expect(landing).toHaveAttribute("data-pit", "far-2");

  const finger = await touch(me, "near-1");
  await expect(landing).toHaveAttribute("data-pit", "near-2");
  await finger.lift();
  await expect(me.caption).toContainText("Tap it to play");
  await me.press("Settings");
  await me.page.getByRole("switch", { name: "Previews" }).uncheck();
  await me.confirm("Close");
  await me.shows("1,2,3,0,4,2,11,2,1,6,3,1,2,10");
  await me.pit("near-2").hover();
  await expect(landing).toHaveCount(0);
  await me.pit("near-1").tap();
  await expect.poll(async () => (await me.saved("running.computer")).moves).toMatch(/^1/);
});
