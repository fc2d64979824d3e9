// Tamil, which only its readers download.

import { faultsAtEverySize } from "../support/inspect.js";
import { expect, test } from "../support/player.js";
import { SCREENS, reach } from "../support/screens.js";
import { anotherBuild, startServer } from "../support/server.js";

const TAMIL = { locale: "ta-IN" };
const YOUR_TURN = "உங்கள் முறை";

const storedTamil = (page) =>
  page.evaluate(async () => {
    const stored = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stored.flat().filter(({ url }) => url.endsWith("strings-ta.json")).length;
  });

test("a phone set to Tamil opens Pallanguzhi in Tamil, and keeps it with no network and after an update", async ({ visit }) => {
  const server = await startServer();
  const me = await visit(server.url, { ...TAMIL, serviceWorkers: "allow" });
  await expect(me.headline).toHaveText(YOUR_TURN);
  await expect(me.pit("near-7")).toHaveAttribute("data-stones", "6");
  await expect(me.page.locator("link[rel=manifest]")).toHaveAttribute("href", "/manifest-ta.webmanifest");
  await expect.poll(() => storedTamil(me.page)).toBe(3);

  // The new build stores Tamil before any page of its own can ask for it.
  const next = anotherBuild();
  await server.restart({ assets: next.folder });
  await me.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await me.page.waitForFunction(() => navigator.serviceWorker.ready.then((registration) => (window.registration = registration)));
  await me.page.waitForFunction(() => window.registration.waiting);
  await server.stop();
  await Promise.all([me.page.waitForEvent("load"), me.tab("வரலாறு")]);
  await me.ready();
  await expect(me.page.locator("meta[name=assets]")).toHaveAttribute("content", next.assets);
  await expect(me.page.getByRole("heading", { name: "உங்கள் ஆட்டங்கள்" })).toBeVisible();

  // The header's button leads to English and back, also after a reload.
  await me.open("/");
  await me.press("English");
  await me.reload();
  await me.press("தமிழ்");
  await expect(me.headline).toHaveText(YOUR_TURN);
});

test("until the wasm runs, a Tamil reader sees no English, and Learn in Tamil", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ ...TAMIL, baseURL });
  const { promise: failed, resolve: fail } = Promise.withResolvers();
  await context.route("**/app_bg.wasm", (route) => failed.then(() => route.abort()));
  const page = await context.newPage();
  await page.goto("/learn", { waitUntil: "commit" });
  await expect(page.getByRole("heading", { name: "பசு", exact: true })).toBeVisible();
  await page.goto("/", { waitUntil: "commit" });
  await expect(page.getByRole("link", { name: "Online" })).toHaveCSS("-webkit-text-fill-color", "rgba(0, 0, 0, 0)");
  fail();
  await expect(page.getByText("பதிவிறக்க முடியவில்லை.")).toBeVisible();
  await context.close();
});

test("Tamil's long words fit the fullest screens", async ({ visit }) => {
  for (const name of ["first visit", "new game", "games"]) {
    const { page } = await reach(visit, name, TAMIL);
    expect.soft(await faultsAtEverySize(page, SCREENS[name].fits), name).toEqual([]);
  }
});
