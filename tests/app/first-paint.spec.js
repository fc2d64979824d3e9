// What the prerendered pages show until the wasm takes over.

import { expect, finished, running, test } from "../support/player.js";
import { reach } from "../support/screens.js";

/** Reloads with the wasm held back, and returns the way to let it through. */
async function reloadWithoutWasm(me) {
  const { promise: released, resolve: release } = Promise.withResolvers();
  await me.page.route("**/app_bg.wasm", (route) => released.then(() => route.continue()));
  await me.page.reload({ waitUntil: "domcontentloaded" });
  return () => (release(), me.ready());
}

test("the first paint shows the board before any script arrives", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ javaScriptEnabled: false });
  const page = await context.newPage();
  await page.goto(baseURL);
  await expect(page.locator("[data-board] .stone")).toHaveCount(48);
  await expect(page.locator("[data-board] .stone").last()).toBeInViewport();
  await expect(page.locator("[data-pit=near-3]")).toBeDisabled();
  await context.close();
});

test("a Hindi reader's first paint is styled and in Hindi, with no file but the page", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ locale: "hi-IN" });
  await context.route("**/assets/**", () => {});
  const page = await context.newPage();
  await page.goto(baseURL, { waitUntil: "commit" });
  await expect(page.getByText("आपकी बारी")).toBeVisible();
  await expect(page.locator("[data-board]")).toHaveCount(1);
  await expect(page.locator("[data-board] .stone").last()).toHaveCSS("position", "absolute");
  await context.close();
});

test("Learn is prerendered in both languages, with diagrams of the real board", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ javaScriptEnabled: false, baseURL });
  const page = await context.newPage();
  for (const [path, lang, question] of [["/learn", "en", "How strong is Hard?"], ["/hi/learn", "hi", "मुश्किल लेवल कितना तगड़ा है?"]]) {
    await page.goto(path);
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
    await expect(page.getByRole("heading", { name: question })).toBeVisible();
    await expect(page.locator(".board .stone")).toHaveCount(4 * 48);
  }
  await context.close();
});

test("Games says at once that there are none, but only if that is true", async ({ visit }) => {
  for (const count of [0, 2]) {
    const me = await visit("/games", { saved: finished(count) });
    const release = await reloadWithoutWasm(me);
    await expect(me.page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(me.page.locator(".lead")).toBeVisible({ visible: count === 0 });
    await release();
    await expect(me.page.locator(".history li:visible")).toHaveCount(count);
  }
});

test("no page shows Kalah first to someone whose game is another", async ({ visit }) => {
  const me = await visit("/games", { saved: running({ version: 3, capture: "sower-3", start: "6,6,6,6,6,6,6,0,6,6,6,6,6,6,6,0" }) });
  for (const [address, isShown] of [["/", false], ["/learn", false], ["/learn?game=kalah", true]]) {
    await me.open(address);
    const release = await reloadWithoutWasm(me);
    await expect(me.page.locator(".board").first()).toBeVisible({ visible: isShown });
    await release();
    await expect(me.page.locator(".board").first()).toBeVisible();
    await me.page.unrouteAll();
  }
});

test("a review shows a bare board until it can read its link", async ({ visit }) => {
  const me = await visit("/review?moves=3");
  const release = await reloadWithoutWasm(me);
  await expect(me.board).toBeVisible();
  await expect(me.page.locator(".stone:visible, .count:visible")).toHaveCount(0);
  await release();
  await expect(me.page.locator(".stone:visible")).toHaveCount(48);
});

test("a reader of Learn keeps their place when the wasm arrives", async ({ visit }) => {
  const me = await visit("/learn");
  const release = await reloadWithoutWasm(me);
  const question = me.page.getByRole("heading", { name: "How strong is Hard?" });
  await question.scrollIntoViewIfNeeded();
  await expect(question).toBeInViewport();
  await release();
  await expect(question).toBeInViewport();
});

test("no picture that a reader of Learn has reached blinks when the wasm arrives, and the rest follow", async ({ visit }) => {
  const me = await visit("/learn", { viewport: { width: 360, height: 400 } });
  const release = await reloadWithoutWasm(me);
  await me.page.locator(".pictures .board").nth(2).evaluate((third) => third.scrollIntoView(false));
  await me.page.evaluate(() => {
    window.pictures = [];
    // The page is empty for an instant, which is never drawn.
    const count = () => document.querySelectorAll(".pictures").forEach((all) => window.pictures.push(all.querySelectorAll(".board[role=img]").length));
    new MutationObserver(count).observe(document.getElementById("main"), { childList: true, subtree: true });
  });
  await release();
  await expect.poll(() => me.page.evaluate(() => [...new Set(window.pictures)])).toEqual([3, 4]);
});

test("a stored app goes straight to its live board, and keeps a reader's place over a reload", async ({ visit }) => {
  const before = (page) => page.addInitScript(() => addEventListener("DOMContentLoaded", () => (window.shown = document.querySelector(".board").checkVisibility())));
  const me = await visit("/", { before, serviceWorkers: "allow" });
  const showedLikeness = () => me.page.evaluate(() => window.shown);
  expect(await showedLikeness()).toBe(true);
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  await me.reload();
  expect(await showedLikeness()).toBe(false);
  await expect(me.board).toBeVisible();

  await me.open("/learn");
  const question = me.page.getByRole("heading", { name: "How strong is Hard?" });
  await question.scrollIntoViewIfNeeded();
  await me.page.waitForFunction(() => JSON.parse(history.state)?.scroll > 0);
  await me.reload();
  await expect(question).toBeInViewport();
});

test("Play needs none of the later screens' words", async ({ visit }) => {
  for (const name of ["first visit", "hint", "result", "decided game", "a return", "notice"]) {
    const words = async (before) => {
      const { page } = await reach(visit, name, { before, reducedMotion: "reduce" });
      await page.waitForLoadState("networkidle");
      return page.locator("#main").ariaSnapshot();
    };
    expect(await words((page) => page.route("**/*-strings-*", (route) => route.abort())), name).toBe(await words());
  }
});

test("every other game is played before any later part has arrived, also on a first visit in Tamil", async ({ visit }) => {
  const before = (page) => page.route(/(table|later)(\.wasm|\.css|-strings)/, () => {});
  const tamil = await visit("/", { before, locale: "ta-IN" });
  await expect(tamil.headline).toHaveText("உங்கள் முறை");
  await expect(tamil.pit("near-7")).toHaveAttribute("data-stones", "6");
  for (const game of ["avalanche", "oware", "mangala", "toguz", "pallanguzhi"]) {
    const words = async (before) => {
      const me = await visit(`/?game=${game}&vs=two`, { before });
      await me.settled(["near"]);
      // By key, since a pointer that rests on a pit would add its preview.
      await me.page.keyboard.press("2");
      await expect(me.button("Undo")).toBeEnabled();
      await me.settled();
      return [await me.page.locator("main > .table").ariaSnapshot(), await me.pit("near-1").boundingBox()];
    };
    expect(await words(before), game).toEqual(await words());
  }
});

test("a page that has no words in Tamil says in Tamil that it is loading", async ({ visit }) => {
  const me = await visit("/join/ZZZZZZ", { locale: "ta-IN" });
  const release = await reloadWithoutWasm(me);
  const note = me.page.locator(".arriving");
  await expect(note).toBeVisible();
  await expect(note).toContainText("மன்காலா");
  await release();
  await expect(note).toBeHidden();
});

test("a game that is picked before the wasm runs stays picked", async ({ visit }) => {
  const me = await visit("/online");
  const release = await reloadWithoutWasm(me);
  await me.choose("Game", "Oware");
  await release();
  await me.press("Create invite");
  await expect(me.page.getByText("Rules: Oware")).toBeVisible();
});
