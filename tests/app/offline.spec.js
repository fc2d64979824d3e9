// Installing, playing with no network, and moving to a new build.

import { expect, running, test } from "../support/player.js";
import { anotherBuild, assetsOf, startServer } from "../support/server.js";
import { wireTo } from "../support/wire.js";

const stored = (player) => player.page.waitForFunction(() => navigator.serviceWorker.controller);
const buildOf = (player) => player.page.locator("meta[name=assets]").getAttribute("content");

test("after one visit everything works with no network, the engine included", async ({ visit, baseURL }) => {
  const wire = await wireTo(baseURL);
  const first = await visit(wire.url, { serviceWorkers: "allow" });
  await stored(first);
  await first.sow(3);
  wire.close();

  const me = await first.newTab("/");
  await first.page.close();
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  await me.playOut();
  await me.press("Review");
  await expect(me.page.locator("[data-ply][data-cost]").last()).toBeAttached();
  await me.open("/analysis?position=0,0,0,3,2,1,19,1,0,0,0,0,0,22");
  await expect(me.pit("near-6")).toHaveAttribute("data-value", "4");
  await me.open("/openings");
  await expect(me.pit("near-3")).toHaveAttribute("data-value", "8");
  await me.open("/puzzles?id=daily&lang=hi");
  await expect(me.caption).toHaveText("सिर्फ़ एक चाल से जीत बनी रहती है। उसे ढूंढें।");
  await me.open("/online");
  await expect(me.page.getByRole("alert").filter({ hasText: "server cannot be reached" })).toBeVisible();
  await expect(me.button("Create invite")).toBeDisabled();
  await me.page.context().setOffline(true);
  await expect(me.page.getByText("You are offline")).toBeVisible();
});

test("Hindi and English switch with no network, and neither is in the wasm", async ({ visit, baseURL }) => {
  const wire = await wireTo(baseURL);
  const me = await visit(wire.url, { serviceWorkers: "allow" });
  await stored(me);
  for (const file of ["app_bg.wasm", "table.wasm", "later.wasm"]) {
    const wasm = await (await me.page.request.get(`${assetsOf()}/${file}`)).body();
    expect(["आपकी बारी", "Your turn"].filter((words) => wasm.includes(words))).toEqual([]);
  }
  wire.close();
  for (const [language, turn] of [["हिन्दी", "आपकी बारी"], ["English", "Your turn"]]) {
    await me.reload();
    await me.press(language);
    await expect(me.headline).toHaveText(turn);
  }
});

test("the browser finds the app installable, and the button prompts or shows the steps", async ({ visit }) => {
  const me = await visit("/", { serviceWorkers: "allow" });
  await stored(me);
  const tools = await me.page.context().newCDPSession(me.page);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  // Every test runs in a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  expect((await tools.send("Page.getAppManifest")).errors).toEqual([]);

  await me.press("Install the app");
  await expect(me.dialog.getByText("Choose “Install app”")).toBeVisible();
  await expect(me.dialog.getByText("Open this page in Safari.")).toBeHidden();
  await me.confirm("Close");
  // A headless browser never makes the offer itself.
  await me.page.evaluate(() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.prompted = true) })));
  await me.press("Install the app");
  expect(await me.page.evaluate(() => window.prompted)).toBe(true);
  await expect(me.dialog).toBeHidden();
  await me.page.evaluate(() => dispatchEvent(new Event("appinstalled")));
  await expect(me.button("Install the app")).toHaveCount(0);
});

test("fault 19: a new build waits out the game, then loads at the menu and reads the old one's data", async ({ visit }) => {
  const server = await startServer();
  const me = await visit(server.url, { serviceWorkers: "allow", saved: running() });
  await stored(me);
  await me.sow(3);
  const next = anotherBuild();
  await server.restart({ assets: next.folder });
  await me.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await me.tab("Learn");
  await expect(me.page.getByText("A new version is ready.")).toBeVisible();
  await me.tab("Play");

  // The engine starts only now, from a build that the server no longer has.
  await me.playOut();
  expect(await buildOf(me)).toBe(assetsOf());
  await expect(me.page.locator(".brand")).toHaveText("Mancala");
  const result = await me.position();
  await Promise.all([me.page.waitForEvent("load"), me.tab("Games")]);
  await me.ready();
  expect(await buildOf(me)).toBe(next.assets);
  await expect(me.page.locator(".brand")).toHaveText(next.name);
  await expect(me.page.locator(".history li")).toHaveCount(1);
  await me.tab("Play");
  await me.shows(result);
  await server.stop();
});

test("a club's screens are stored once they are opened, in the newest build, and are kept through an update", async ({ visit }) => {
  const server = await startServer();
  const me = await visit(server.url, { serviceWorkers: "allow" });
  await stored(me);
  const hasClub = (assets) => me.page.evaluate(async (path) => Boolean(await caches.match(path)), `${assets}/club-strings-en.json`);
  expect(await hasClub(assetsOf())).toBe(false);

  const [second, third] = [anotherBuild(), anotherBuild()];
  await server.restart({ assets: second.folder });
  await me.page.goto("/club");
  await expect(me.button("Create club")).toBeVisible({ timeout: 45_000 });
  expect(await buildOf(me)).toBe(second.assets);

  await server.restart({ assets: third.folder });
  await me.open("/online");
  await expect(me.button("Update")).toBeVisible({ timeout: 45_000 });
  await server.stop();
  await Promise.all([me.page.waitForEvent("load"), me.press("Update")]);
  await me.open("/club");
  await expect(me.button("Create club")).toBeVisible();
  expect(await buildOf(me)).toBe(third.assets);
  // The loader may log that the first build's file is gone.
  expect(me.problems.splice(0).filter((problem) => !problem.includes("Incorrect response MIME type"))).toEqual([]);
});

test("the board plays while the other screens cannot be downloaded, and they come once they can", async ({ visit }) => {
  const later = "**/split_later.wasm";
  const me = await visit("/", { before: (page) => page.route(later, (route) => route.abort()) });
  await me.sow(3);
  await me.tab("Games");
  await expect(me.page.getByText("This page could not be downloaded.")).toBeVisible();
  await me.page.unroute(later);
  await expect(me.page.getByRole("heading", { name: "Your games" })).toBeVisible();
  await me.tab("Play");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
});

test("a dialog that is opened before it has been downloaded says so, and fills in once it can", async ({ visit }) => {
  const later = "**/split_later.wasm";
  const me = await visit("/", { before: (page) => page.route(later, (route) => route.abort()) });
  await me.press("New game");
  await expect(me.dialog).toContainText("It keeps trying");
  await me.page.unroute(later);
  await me.choose("Opponent", "Two players");
  await me.confirm("Start");
  await me.sowAll("11");
});

test("a failed download says so, and leaves the rules readable", async ({ page }) => {
  await page.route("**/app_bg.wasm", (route) => route.abort());
  await page.goto("/");
  await expect(page.getByText("Mancala could not be downloaded.")).toBeVisible();
  await expect(page.getByText("Something went wrong.")).toBeHidden();
  await page.unrouteAll();

  let failures = 0;
  await page.route("**/split_later.wasm", (route) => route.abort().then(() => failures++));
  await page.goto("/learn");
  await expect.poll(() => failures).toBeGreaterThan(2);
  await expect(page.getByRole("heading", { name: "Earn a free turn" })).toBeVisible();
});

const hasStored = (me, name) =>
  me.page.evaluate(async (name) => {
    const requests = await (await caches.open((await caches.keys())[0])).keys();
    return requests.some(({ url }) => url.endsWith(`/data/${name}`));
  }, name);

test("the atlas's supplement is stored once a review needs it", async ({ visit }) => {
  const me = await visit("/", { serviceWorkers: "allow" });
  await stored(me);
  await me.open("/review?moves=3126");
  await expect(me.page.locator("[data-ply][data-cost]")).toHaveCount(4);
  expect(await hasStored(me, "atlas-supplement.txt")).toBe(false);
  await me.open("/review?moves=6235136");
  await expect(me.page.locator("[data-ply][data-cost]")).toHaveCount(7);
  await expect.poll(() => hasStored(me, "atlas-supplement.txt")).toBe(true);
});

test("after one visit an offline review has the atlas of either capture rule", async ({ visit, baseURL }) => {
  const wire = await wireTo(baseURL);
  const me = await visit(wire.url, { serviceWorkers: "allow" });
  await stored(me);
  wire.close();
  for (const [rule, file] of [["standard", "atlas.txt"], ["empty", "atlas-empty-capture.txt"]]) {
    const read = me.page.context().waitForEvent("response", (response) => response.url().endsWith(`/${file}`) && response.ok());
    await me.open(`/review?moves=3126&capture=${rule}`);
    await read;
    // Without the atlas, proving moves this early takes minutes.
    await expect(me.page.locator("[data-ply][data-cost]")).toHaveCount(4);
  }
});

test("offline, Perfect and the hints of Kalah have their files, and so has each game that was opened", async ({ visit, baseURL }) => {
  const wire = await wireTo(baseURL);
  const me = await visit(wire.url, { serviceWorkers: "allow" });
  await stored(me);
  const isStored = (name) => hasStored(me, name);
  for (const [game, file] of [["oware", "oware.bin"], ["mangala", "guide-mangala.bin"], ["toguz", "toguz.bin"]]) {
    const areStored = () => Promise.all([file, `puzzles-${game}.txt`].map(isStored));
    expect(await areStored()).toEqual([false, false]);
    await me.open(`/?game=${game}&vs=two`);
    await expect.poll(areStored).toEqual([true, true]);
  }
  expect(await isStored("puzzles-library.txt")).toBe(false);
  await me.open("/puzzles?game=kalah");
  await expect.poll(() => isStored("puzzles-library.txt")).toBe(true);
  wire.close();
  await me.open("/puzzles?game=kalah");
  await expect(me.page.getByRole("link", { name: "Starter" })).toContainText(/of 4\d\d solved/);
  await me.open("/puzzles?game=oware");
  await expect(me.page.getByRole("link", { name: "Starter" })).toBeVisible();
  for (const rules of ["capture=standard", "capture=empty", "game=avalanche", "game=oware", "game=mangala", "game=toguz"]) {
    await me.open(`/?vs=easy&${rules}`);
    await me.press("Hint");
    await me.page.locator(".suggested").waitFor();
  }
  await me.open("/?vs=perfect&first=far");
  await expect.poll(() => me.saved("running.computer")).toMatchObject({ opponent: "perfect", moves: "36" });
});

test("offline, a game that was never opened is not started against the computer, and is stored once the network is back", async ({ visit }) => {
  const me = await visit("/", { serviceWorkers: "allow" });
  await stored(me);
  const context = me.page.context();
  await context.route("**/data/*toguz*", (route) => route.abort());
  await context.setOffline(true);
  await me.press("New game");
  await me.choose("Game", "Toguz Kumalak");
  await expect(me.dialog.getByRole("alert")).toContainText("needs a small download");
  await expect(me.dialog.getByRole("button", { name: "Start" })).toBeDisabled();
  await me.choose("Opponent", "Two players");
  const failed = context.waitForEvent("requestfailed", (request) => request.url().endsWith("puzzles-toguz.txt") && !request.serviceWorker());
  await me.confirm("Start");
  await failed;
  await context.unrouteAll();
  await context.setOffline(false);
  await expect.poll(() => me.page.evaluate(async (path) => Boolean(await caches.match(path)), `${assetsOf()}/data/puzzles-toguz.txt`)).toBe(true);
});

test("a book that does not arrive is fetched again, and Perfect then moves", async ({ visit }) => {
  const me = await visit("/games");
  const faults = [(route) => route.abort(), (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" })];
  await me.page.context().route("**/data/book-4.txt", (route) => (faults.shift() ?? (() => route.continue()))(route));
  await me.open("/?vs=perfect&first=far");
  await expect.poll(() => me.saved("running.computer")).toMatchObject({ opponent: "perfect", moves: "36" });
  expect(faults).toEqual([]);
});
