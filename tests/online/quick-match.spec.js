// Strangers.

import { expect, play, test } from "./friends.js";

async function search(visit, url) {
  return enter(await visit(`${url}/online`));
}

async function enter(player) {
  const queued = player.page.waitForEvent("websocket").then((socket) => socket.waitForEvent("framereceived"));
  await player.press("Quick match");
  await queued;
  return player;
}

/** The two players of a match, the one who starts first. */
async function inOrder(one, other) {
  await other.settled(["near", "far"]);
  return (await one.settled(["near", "far"])) === "near" ? [one, other] : [other, one];
}

test("two strangers are paired, and one who stalls loses to a claim", async ({ visit, hurried }) => {
  const [first, second] = await inOrder(await search(visit, hurried.url), await search(visit, hurried.url));
  await play(first, second, "12");
  await expect(first.caption).toContainText("Please move");
  await expect(second.caption).toContainText(/You can claim the win in \d s/);
  await second.press("Claim win");
  await expect(first.headline).toHaveText("Opponent wins");
  await first.press("New opponent");
  await expect(first.page.getByRole("status")).toHaveText("Looking for an opponent…");
});

test("fault 15: no pairing with a locked phone, a cancelled search or one's own other tab", async ({ visit, wire, hurried }) => {
  const network = await wire(hurried.url);
  await search(visit, network.url);
  network.suspend();
  const quitter = await search(visit, hurried.url);
  await quitter.press("Cancel");
  const myTabs = [await search(visit, hurried.url)];
  myTabs.push(await enter(await myTabs[0].newTab("/online")));

  // Whichever of my tabs answers the roll call first gets the stranger. Had any other pair been made,
  // the move would not cross between these two, or my other tab would not be searching still.
  const stranger = await search(visit, hurried.url);
  const isMatched = (tab) => tab.page.url().includes("/join/");
  await expect.poll(() => myTabs.filter(isMatched).length, { intervals: [50] }).toBe(1);
  const [me, myOtherTab] = isMatched(myTabs[0]) ? myTabs : myTabs.toReversed();
  const [first, second] = await inOrder(me, stranger);
  await play(first, second, "1");
  await expect(myOtherTab.page.getByRole("status")).toHaveText("Looking for an opponent…");
  await expect(quitter.button("Quick match")).toBeVisible();
});

test("fault 15: after 20 seconds alone the computer is offered, and the search goes on", async ({ visit, hurried }) => {
  const me = await enter(await visit(`${hurried.url}/online`, { before: (page) => page.clock.install() }));
  await me.page.clock.fastForward(20_000);
  await me.press("Play the computer meanwhile");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Computer · Easy");
  await expect(me.page.getByText("Still looking for an online opponent")).toBeVisible();
  await me.sow(3);
  const stranger = await search(visit, hurried.url);
  await expect(me.page).toHaveURL(/\/join\//);
  await inOrder(me, stranger);
  // Back to the moment of arrival, when a tap would still be meant for the computer's board.
  const tapped = await me.page.locator(".veil").evaluate((veil) => {
    const { x, y, width, height } = document.querySelector("[data-pit=near-3]").getBoundingClientRect();
    veil.parentNode.append(veil);
    return document.elementFromPoint(x + width / 2, y + height / 2).className;
  });
  expect(tapped).toBe("veil");
  expect((await me.saved("running.computer")).moves).toBe("3");
});

test("faults 31 and 39: a search keeps the screen on, outlives a reload, and pauses while the page is hidden", async ({ visit, hurried }) => {
  const watch = () => {
    const request = WakeLock.prototype.request;
    WakeLock.prototype.request = function (kind) {
      // As Safari does outside a tap.
      if (!window.isTapping) return Promise.reject(new DOMException("", "NotAllowedError"));
      window.locked = kind;
      return request.call(this, kind);
    };
  };
  const me = await enter(await visit(`${hurried.url}/online`, { before: (page) => page.addInitScript(watch) }));
  await me.page.evaluate(() => (window.isTapping = true));
  await me.page.getByRole("heading", { level: 1 }).click();
  expect(await me.page.evaluate(() => window.locked)).toBe("screen");
  const [socket] = await Promise.all([me.page.waitForEvent("websocket"), me.reload()]);
  await expect(me.page.getByRole("status")).toHaveText("Looking for an opponent…");

  const setHidden = (value) =>
    me.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await expect.poll(() => socket.isClosed()).toBe(true);
  const stranger = await search(visit, hurried.url);
  await setHidden(false);
  await inOrder(me, stranger);
});

test("a player who goes Back from a match is told in sight that their time runs", async ({ visit, hurried }) => {
  const [first] = await inOrder(await search(visit, hurried.url), await search(visit, hurried.url));
  await first.page.goBack();
  await first.button("Quick match").scrollIntoViewIfNeeded();
  await expect(first.page.getByText("Your clock is running.")).toBeInViewport({ ratio: 1 });
});
