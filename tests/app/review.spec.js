// Reviews, and what is kept of them.

import { expect, finished, test, vectors } from "../support/player.js";

const CHAIN = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
const [GAME] = vectors("games.txt")[0];
/** South misses a win by 4 with its first move, and loses by 2. */
const SLIP = { start: CHAIN, moves: "5", ending: "south-resigned" };
const isExact = (me) => expect(me.page.locator("[data-ply]:not([data-cost])")).toHaveCount(0, { timeout: 80_000 });

test("review costs are those of move-values.txt", async ({ visit }) => {
  const me = await visit("/games");
  for (const [position, list] of vectors("move-values.txt").filter((_, index) => index % 8 === 0)) {
    const values = list.split(",").map(Number);
    const legal = values.filter(Number.isFinite);
    const [best, worst] = [Math.max(...legal), Math.min(...legal)];
    await me.page.evaluate((address) => {
      history.pushState(null, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
    }, `/review?moves=${values.indexOf(worst) + 1}&position=${position}`);
    await me.page.keyboard.press("Home");
    await me.shows(position);
    await expect(me.page.locator("[data-ply='1']")).toHaveAttribute("data-cost", String(best - worst));
  }
});

test("fault 7: a review names the turning point, the cost, the better move and each pit's value", async ({ visit }) => {
  const me = await visit(`/review?moves=5&position=${CHAIN}&vs=hard`);
  await expect(me.caption).toHaveText("Move 1: You played pit 5. That cost 6 stones, and the win. Pit 6 was better.");
  await me.shows(CHAIN);
  await expect(me.page.locator(".summary")).toContainText(/Turning point · move 1Pit 6 was better: it starts a chain of \d free turns\./);
  await expect(me.page.locator("[data-ply='1']")).toHaveClass(/decisive/);
  await expect(me.page.locator(".played-pit")).toHaveAttribute("data-pit", "near-5");
  await expect(me.page.locator(".suggested")).toHaveAttribute("data-pit", "near-6");
  await expect(me.page.locator(".value")).toHaveText(["−2", "−2", "+4"]);
  await expect(me.headline).toHaveText("You are winning by 4");

  await me.press("Try again");
  // The board grows under the pointer, which would preview a pit.
  await me.page.mouse.move(0, 0);
  await expect(me.page.locator(".value, .suggested, .panel, [data-value]")).toHaveCount(0);
  await expect(me.page.locator(".status")).toHaveText("Your turnFind the best move here.");
  await me.sow(4);
  await expect(me.headline).toHaveText("Not quite");
  await me.press("Try again");
  await me.sow(6);
  await expect(me.headline).toHaveText("Well done!");
  await me.press("Done");
  await expect(me.page.locator(".summary")).toBeVisible();
});

test("a retry accepts any move that is as good as the best", async ({ visit }) => {
  for (const pit of [4, 6]) {
    const me = await visit("/review?moves=5&position=1,2,2,1,1,2,18,1,0,3,1,1,1,14&vs=hard");
    await me.press("Try again");
    await me.sow(pit);
    await expect(me.headline).toHaveText("Well done!");
  }
});

test("a review is stepped through by buttons, keys and list, and leaves and returns", async ({ visit }) => {
  const me = await visit("/games", { saved: finished(1, { moves: GAME }) });
  await me.page.getByRole("link", { name: "Computer · Easy" }).click();
  await me.board.waitFor();
  await me.page.keyboard.press("End");
  await me.shows("0,0,0,0,0,0,25,0,0,0,0,0,0,23");
  await expect(me.page.getByRole("img", { name: "Graph of who was winning" })).toBeVisible();
  await me.page.keyboard.press("ArrowLeft");
  await me.page.locator(".moves").scrollIntoViewIfNeeded();
  await expect(me.page.locator(".moves [aria-current]")).toBeInViewport();
  await me.page.locator("[data-ply='3']").click();
  await me.page.keyboard.press("ArrowLeft");
  const afterOne = "4,0,5,5,5,5,0,4,4,4,4,4,4,0";
  await me.shows(afterOne);
  await expect(me.page.locator("[data-ply='1']")).toHaveAttribute("data-cost", "18");
  await me.press("Back");
  await me.press("Forward");
  await me.shows(afterOne);

  await me.sow(GAME[1] === "1" ? 2 : 1, "far");
  await expect(me.page.getByRole("heading", { level: 1 })).toHaveText("Trying other moves");
  await me.press("Back to review");
  await me.shows(afterOne);

  await me.press("Play from here");
  await expect(me.page).toHaveURL("/");
  await expect.poll(async () => (await me.saved("running.computer"))?.moves).toMatch(/\d/);
  expect(await me.saved("running.computer")).toMatchObject({ practice: true, opener: "north", start: "4,4,4,4,4,4,0,4,0,5,5,5,5,0" });
});

test("a review's figures are exact or marked, and leaving it stops the engine", async ({ visit }) => {
  const me = await visit("/review?moves=2345&stones=6");
  await expect(me.page.locator("[data-ply='4'] b")).toContainText("≈");
  await expect(me.page.locator("[data-cost]")).toHaveCount(0);

  await me.open(`/review?moves=${GAME}`);
  await expect(me.page.getByRole("progressbar")).toBeVisible();
  await me.page.locator("[data-cost]").first().waitFor();
  const worker = me.page.workers().at(-1);
  await worker.evaluate(() => addEventListener("message", ({ data }) => (self.lastRequest = data)));
  await me.tab("Learn");
  await expect.poll(() => worker.evaluate(() => self.lastRequest)).toContain("Stop");
});

test("an unfinished game's last position has values too", async ({ visit }) => {
  const me = await visit("/review?moves=3621&vs=online");
  await me.page.keyboard.press("End");
  await expect(me.page.locator(".value")).toHaveCount(4);
  await expect(me.headline).toHaveText("You are winning by 8");
  await expect(me.page.locator(".value", { hasText: /^\+8$/ })).not.toHaveCount(0);
});

test("a game is shared as a short link, and a bad link names its first bad move", async ({ visit }) => {
  const me = await visit(`/review?moves=${GAME}&vs=easy`, { permissions: ["clipboard-read", "clipboard-write"] });
  await me.press("Share");
  await expect(me.page.locator(".flash")).toHaveText("Link copied");
  expect(await me.page.evaluate(() => navigator.clipboard.readText())).toBe(new URL(`/review?moves=${GAME}`, me.page.url()).href);

  for (const [moves, words] of [
    ["333", "Move 2 cannot be played, because pit 3 is empty."],
    ["3<b>", "Move 2 is “<”, which is not a pit"],
    ["3", "Move 2 is missing"],
  ]) {
    await me.open(`/review?moves=${encodeURIComponent(moves)}`);
    await expect(me.page.locator(".callout")).toContainText(words);
    await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  }
});

test("every move becomes exact, the turning point is the mistake never given back, and the review is kept", async ({ visit }) => {
  const me = await visit("/review?moves=4323151614316355616465634451665641265364&vs=medium");
  await expect(me.page.getByRole("progressbar")).toBeVisible();
  await isExact(me);
  const costs = () => me.page.locator("[data-ply]").evaluateAll((moves) => moves.map((move) => move.dataset.cost));
  const sides = await me.page.locator(".graph .bar").evaluateAll((bars) => bars.map((bar) => (bar.getAttribute("height") === "0" ? "level" : bar.classList[1])));
  const turningPoint = sides.findLastIndex((side) => side !== sides.at(-1)) + 1;
  expect(turningPoint).toBeGreaterThan(1);
  await expect(me.page.locator(".summary strong")).toHaveText(`Turning point · move ${turningPoint}`);
  await expect(me.page.locator(".moves [aria-current]")).toHaveAttribute("data-ply", String(turningPoint));
  await expect(me.page.locator(".report")).toContainText(/Best moves: \d+ of \d+Lead given away, over all mistakes: \d+Finest find: .*Practise/);

  const found = await costs();
  await me.page.context().route("**/engine-worker.js", (route) => route.abort());
  await me.reload();
  await expect.poll(costs).toEqual(found);
});

test("a slow review sums up before its first moves are proven, and what it has proven outlasts a reload", async ({ visit }) => {
  const me = await visit("/review?moves=23256532263361655436561452643511356446561223&vs=medium");
  await expect(me.page.locator(".report")).toContainText("The first few moves are still being worked out", { timeout: 80_000 });
  await me.page.context().route("**/engine-worker.js", (route) => route.abort());
  await me.reload();
  await expect(me.page.locator(".report")).toContainText(/Best moves: \d+ of \d+/);
  await expect(me.page.getByRole("progressbar")).toBeVisible();
});

test("the punishment and the better line are played out in place", async ({ visit }) => {
  const me = await visit("/review?moves=2&position=7,1,1,1,1,1,15,1,1,2,0,1,0,16&vs=easy");
  await expect(me.page.locator(".summary")).toContainText(/was better: .* After pit 2, the computer can capture 8 stones\./);
  await me.press("What it allows");
  await expect(me.caption).toHaveText(/^You: pit 2\. Computer: pit .*\d\.\s*$/);
  expect((await me.heard()).join()).toContain("captured 8 stones");
  await me.press("The better way");
  await expect(me.caption).toHaveText(/^You: pit 6/);
  await me.press("Back to review");
  await me.shows("7,1,1,1,1,1,15,1,1,2,0,1,0,16");
});

test("a hidden page's review rests, and goes on when it is seen", async ({ visit }) => {
  const me = await visit(`/review?moves=${GAME}`);
  await me.page.locator("[data-cost]").first().waitFor();
  const worker = me.page.workers().at(-1);
  await worker.evaluate(() => addEventListener("message", ({ data }) => (self.requests += data)));
  const hide = (hidden) =>
    me.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  await expect.poll(() => worker.evaluate(() => self.requests)).toContain("Stop");
  const exact = await me.page.locator("[data-cost]").count();
  await hide(false);
  await expect.poll(() => me.page.locator("[data-cost]").count(), { timeout: 80_000 }).toBeGreaterThan(exact + 1);
});

test("a mistake of one's own comes back until it is solved on two days, and Games draws what was given away", async ({ visit }) => {
  const me = await visit("/games", { saved: finished(1, SLIP), before: (page) => page.clock.setFixedTime("2027-03-01T12:00:00") });
  await me.page.locator(".history a").click();
  await expect(me.page.locator(".report")).toContainText("Practise free turns.");
  await me.tab("Games");
  await expect(me.page.getByRole("img", { name: "Lead given away, oldest game first: 6" })).toBeVisible();

  const card = me.page.getByRole("link", { name: "My mistakes" });
  for (const [day, praise, after] of [["01", "once more on another day", "Come back tomorrow"], ["03", "will not come back", "None to solve"]]) {
    await me.page.clock.setFixedTime(`2027-03-${day}T12:00:00`);
    await me.open("/puzzles");
    await expect(card).toContainText("1 to solve today");
    await card.click();
    await me.sow(5);
    await me.press("Try again");
    await me.sow(6);
    await expect(me.caption).toContainText(praise);
    await me.press("All puzzles");
    await expect(card).toContainText(after);
  }
});
