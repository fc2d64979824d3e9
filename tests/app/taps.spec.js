// Eager taps, second taps and late ones.

import { START, expect, running, settings, test } from "../support/player.js";

const SLOW = { settings: settings({ speed: "slow" }) };

test("a tap while stones move finishes the move, and neither it nor its double sows", async ({ visit }) => {
  const me = await visit("/?position=20,1,1,1,1,1,0,1,1,1,1,1,1,0&vs=two", { saved: SLOW });
  // Stones now wait for ever, so only a tap can finish their move.
  await me.page.clock.install();
  await me.page.clock.pauseAt(Date.now() + 5000);
  await me.pit("near-1").click();
  await expect(me.board).toHaveAttribute("aria-busy", "true");
  await me.doubleTap(me.pit("far-3"));
  await expect(me.board).toHaveAttribute("aria-busy", "false");
  expect((await me.saved("running.two")).moves).toBe("1");
  expect((await me.heard()).at(-1)).toContain("sowed 20 stones");
});

test("fault 28: the second of two taps does nothing, whatever has taken the button's place", async ({ visit }) => {
  const me = await visit("/", { viewport: { width: 412, height: 915 }, saved: running({ moves: "3" }) });
  let downloads = 0;
  me.page.on("download", () => downloads++);
  await me.press("Settings");
  await me.doubleTap(me.button("Export"));
  await me.unfoldData();
  await me.doubleTap(me.button("Erase everything"));
  await expect(me.dialog).toContainText("Erase everything?");
  expect(downloads).toBe(1);

  await me.open("/?stones=4&vs=two");
  await me.press("New game");
  await me.doubleTap(me.button("Start"));
  await me.shows(START);
  await expect(me.page).toHaveURL("/");

  await me.tab("Online");
  await me.doubleTap(me.button("Quick match"));
  await me.press("Cancel");

  await me.open("/puzzles?id=daily");
  await me.settled();
  const visited = await me.page.evaluate(() => history.length);
  await me.doubleTap(me.button("Next"));
  expect(await me.page.evaluate(() => history.length)).toBe(visited + 1);
});

test("fault 28: quick taps still step through a review", async ({ visit }) => {
  const me = await visit("/review?moves=3621&vs=online");
  await me.page.keyboard.press("End");
  await me.doubleTap(me.button("Back"));
  await expect(me.caption).toContainText("Move 3:");
});

test("fault 28: at a game's end buttons keep their places, and what appears takes no tap at first", async ({ visit }) => {
  const me = await visit("/", { saved: running({ moves: "5525633546146525625345464" }) });
  const places = () => Promise.all(["Undo", "Replay", "New game"].map((name) => me.button(name).boundingBox()));
  const before = await places();
  const onArrival = me.page.evaluate(
    () =>
      new Promise((resolve) => {
        const look = () => document.querySelector(".result .primary") && resolve(getComputedStyle(document.querySelector(".result .primary")).pointerEvents);
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
      }),
  );
  await me.playOut();
  expect(await onArrival).toBe("none");
  expect(await places()).toEqual(before);
});

test("fault 60: a child who taps through the last sowing presses nothing on the result until the tapping pauses", async ({ visit }) => {
  const saved = { ...running({ moves: "5525633546146525625345464" }), settings: settings({ speed: "normal" }) };
  const me = await visit("/", { viewport: { width: 320, height: 568 }, hasTouch: true, saved });
  // The card then waits three seconds, so that no stall of a busy machine passes for a pause.
  const tools = await me.page.context().newCDPSession(me.page);
  await tools.send("Animation.setPlaybackRate", { playbackRate: 1 / 3 });
  await me.sow(await me.anyPit());
  const rematch = me.result.getByRole("button", { name: "Rematch" });
  const tapOn = async (target) => {
    const { x, y } = await target.boundingBox();
    await me.page.mouse.click(x + 20, y + 20, { delay: 200 });
  };
  while (!(await rematch.count())) await tapOn(me.pit("near-3"));
  for (const until = Date.now() + 4500; Date.now() < until; ) {
    await tapOn(rematch);
    expect((await me.saved("running.computer")).id).toBe("seed-1");
  }
  await rematch.tap();
  await expect(me.result).toBeHidden();
});

test("fault 60: at Instant speed a quick second move from the same pit counts, and a bounce does not", async ({ visit }) => {
  // Fourteen stones end in the store, and leave one behind that does so again.
  const me = await visit("/?position=1,1,1,1,1,14,0,1,1,1,1,1,1,0&vs=two", { hasTouch: true });
  await me.settled(["near"]);
  await me.page.clock.install();
  await me.page.clock.pauseAt(Date.now() + 5000);
  const { x, y } = await me.pit("near-6").boundingBox();
  for (const [after, moves] of [[0, "6"], [120, "6"], [130, "66"]]) {
    await me.page.clock.runFor(after);
    await me.page.touchscreen.tap(x + 20, y + 20);
    await expect.poll(async () => (await me.saved("running.two")).moves).toBe(moves);
  }
});

test("fault 60: keys that were being typed into a box that has vanished never sow", async ({ visit }) => {
  const me = await visit("/");
  await me.tab("Online");
  await me.page.locator("#code").pressSequentially("Ra");
  await me.page.goBack();
  await me.myTurn();
  await me.page.keyboard.type("vi 42");
  await me.page.keyboard.press("Escape");
  await me.page.keyboard.press("3");
  await expect.poll(async () => (await me.saved("running.computer"))?.moves).toBe("3");
});
