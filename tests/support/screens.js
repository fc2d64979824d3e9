// Every screen and state that needs no second player, and how to reach it in either language.

import { LAST_MOVE_TO_WIN, expect, finished, progress, running, savedGame, today } from "./player.js";

const GAME = "251315446421616461536253314154622115233462453546";
const CHAIN = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
const FULL = "10,1,12,0,4,10,26,10,0,7,1,4,10,25";
export const TUZDYKS = "game=toguz&position=1,4,0,x,13,2,7,10,3,2,x,0,101,5,0,1,0,4,0,9";
const NAMES = ["Asha", "Venkatanarasimharaju Krishnamurthy", "रवि कुमार", "கவின்", "Meena"];
const tournament = (finished) => ({
  "tournament.t": { version: 1, id: "t", created: 1.7e12, revision: 1, title: "", names: NAMES, absent: [], rounds: ["0-1:1= 2-3:0x 4:bye", "4-0:0? 1-2:?? 3:bye"], finished },
});
const MISTAKES = { version: 1, mistakes: [{ position: CHAIN, capture: "standard", best: "6", days: [] }] };
/** Yesterday's player: a win still on the board, three daily puzzles in a row, and a mistake to mend. */
export const NEW_DAY = {
  ...running({ id: "old-0", moves: "55256335461465256253454645" }),
  ...finished(1),
  progress: progress({ puzzles: ["1", "2", "3"], days: [1, 2, 3].map((ago) => today() - ago) }),
  mistakes: MISTAKES,
};
/** A draw with Perfect on the first fair start. */
export const HELD = { opponent: "perfect", start: "3,4,5,4,4,4,0,4,4,4,4,4,4,0", moves: "624264164316625263462636516363465262536416536" };
/** A match of Pallanguzhi whose first round the player has just won 43–41. */
export const BREAK = { capture: "pallanguzhi-3", start: "1,0,0,0,0,0,1,41,0,0,0,0,0,0,0,41", moves: "1" };
/** One in which the player leads for two rounds, and loses. */
export const MATCH = "moves=142142752654165711652671374213542536471212454324455611612265544312341735465367112233445566&game=pallanguzhi&rounds=3&vs=easy";
/** Someone who has beaten Hard, and held Perfect on one board. */
const HOLDER = { ...finished(2, HELD), ...finished(1, { opponent: "hard" }), ...running({ id: "old-1", ...HELD }) };
const nth = (me, selector, index) => me.page.locator(selector).nth(index).click();

/** `fits` marks a screen that must show whole, with no scrolling. */
export const SCREENS = {
  "first visit": { address: "/", fits: true },
  "big piles": { address: "/?position=10,0,0,1,20,0,40,0,0,0,0,1,0,0&capture=empty", fits: true },
  hint: {
    address: "/?position=2,1,7,1,1,2,11,1,2,5,0,3,2,10",
    fits: true,
    async reach(me) {
      await nth(me, ".action", 1);
      await me.page.locator(".suggested").waitFor();
    },
  },
  result: {
    address: "/",
    saved: { ...running(LAST_MOVE_TO_WIN), ...finished(11) },
    fits: true,
    reach: (me) => me.playOut().then(() => expect(me.result).toContainText(/26–22.*12/)),
  },
  "sharing a result": { address: "/", saved: running(LAST_MOVE_TO_WIN), reach: (me) => me.playOut().then(() => nth(me, ".result .bare", 1)) },
  loss: { address: "/?position=0,0,0,0,0,1,10,1,0,0,0,0,0,36&vs=skilled", fits: true, reach: (me) => me.playOut() },
  "decided game": { address: "/?position=1,1,0,0,2,1,35,1,1,1,1,1,1,2", fits: true },
  "a return": { address: "/", saved: { ...running({ moves: "12" }), progress: progress({ days: [today() - 1, today() - 2] }) }, fits: true },
  "a new day": { address: "/", saved: NEW_DAY, fits: true, reach: (me) => me.page.locator(".today button").waitFor() },
  today: { address: "/", saved: NEW_DAY, reach: (me) => nth(me, ".today button", 0) },
  "a draw with Perfect": { address: "/", saved: running({ ...HELD, moves: HELD.moves.slice(0, -1) }), fits: true, reach: (me) => me.playOut() },
  "journey of a strong player": { address: "/games", saved: HOLDER, reach: (me) => me.page.locator("button.card .face").waitFor() },
  holds: { address: "/games", saved: HOLDER, reach: (me) => nth(me, "button.card", 0).then(() => me.page.locator("[data-held]").waitFor()) },
  prizes: { address: "/games", saved: NEW_DAY, reach: (me) => nth(me, "button.card", 0) },
  ladder: { address: "/", saved: finished(1), reach: (me) => nth(me, ".action", 3) },
  notice: { address: "/?stones=99", fits: true },
  "new game": {
    address: "/?stones=6",
    async reach(me) {
      await nth(me, ".action", 3);
      await nth(me, "summary", 0);
    },
  },
  "rules in force": { address: "/?stones=5&capture=empty", reach: (me) => nth(me, ".badge", 0) },
  about: { address: "/about" },
  settings: { address: "/", reach: (me) => nth(me, ".tools button", 2) },
  install: { address: "/", reach: (me) => nth(me, ".tools button", 0) },
  online: { address: "/online" },
  invite: {
    address: "/online",
    async reach(me) {
      await nth(me, ".primary", 0);
      await me.page.locator("[data-room-code]").waitFor();
    },
  },
  "unknown code": { address: "/join/ZZZZZZ", reach: (me) => me.page.locator("#code").waitFor() },
  "a tournament's round": { address: "/tournament?id=t", saved: tournament(false), reach: (me) => nth(me, "summary", 0) },
  podium: { address: "/tournament?id=t", saved: tournament(true), reach: (me) => me.page.locator(".podium").waitFor() },
  learn: { address: "/learn" },
  lesson: { address: "/lesson", fits: true },
  puzzles: { address: "/puzzles", reach: (me) => me.page.locator(".card").first().waitFor() },
  puzzle: { address: "/puzzles?id=daily", fits: true, reach: (me) => me.settled() },
  openings: { address: "/openings?moves=36", reach: (me) => me.page.locator(".turns").first().waitFor() },
  drill: { address: "/openings?drill=1", fits: true, reach: (me) => me.page.locator(".action").first().waitFor() },
  "making homework": { address: "/homework", reach: (me) => nth(me, "[aria-pressed]", 0) },
  "no games": { address: "/games" },
  games: { address: "/games", saved: { "waiting.w": savedGame({ id: "w", moves: "12", revision: 2 }), ...finished(3), ...finished(1, { assisted: true, opponent: "online" }) } },
  review: {
    address: `/review?moves=${GAME}&vs=medium`,
    async reach(me) {
      await me.page.locator("[data-ply='40'][data-cost]").click();
    },
  },
  "reviewed game": { address: `/review?moves=5&position=${CHAIN}&vs=hard&end=south-resigned`, reach: (me) => me.page.locator(".summary button:enabled").first().waitFor() },
  "stones given away": { address: "/games", saved: { ...finished(7, { start: CHAIN, moves: "5", ending: "south-resigned" }), [`review.${CHAIN}.standard.5`]: { version: 1, at: 0, values: ["-,-,-,-2,-2,4"] } } },
  "my mistakes": { address: "/puzzles?id=mistakes", saved: { mistakes: MISTAKES }, fits: true },
  analysis: { address: "/analysis?moves=3&line=3621", reach: (me) => me.page.locator("[data-value]").first().waitFor() },
  "values over full pits": { address: `/analysis?position=${FULL}`, reach: (me) => me.page.locator(".value").first().waitFor() },
  "full pits": { address: `/?position=${FULL}&vs=two`, fits: true },
  "a long name": { address: `/review?with=Venkatanarasimharaju&moves=21&position=${FULL}&vs=online`, reach: (me) => me.page.locator(".value").first().waitFor() },
  "a win that stays": { address: "/", saved: { ...running({ id: "old-0", start: "0,0,0,0,0,1,10,1,0,0,0,0,0,36" }), ...finished(1) }, fits: true, reach: (me) => me.playOut().then(() => expect(me.result.locator(".tally")).toContainText("0")) },
  "between rounds": { address: "/", saved: running(BREAK), fits: true, reach: (me) => me.page.locator("[data-closed]").waitFor() },
  "setting up": { address: "/analysis?edit=1" },
  oware: { address: "/?game=oware", fits: true, reach: (me) => me.page.locator(".badge").waitFor() },
  "new game of avalanche": { address: "/?game=avalanche", reach: (me) => me.page.locator(".badge").waitFor().then(() => nth(me, ".action", 3)) },
  "learn oware": { address: "/learn?game=oware" },
  "analysis of avalanche": { address: "/analysis?game=avalanche", reach: (me) => me.page.locator(".suggested").waitFor() },
  "nine pits": { address: `/?${TUZDYKS}`, fits: true, reach: (me) => me.page.locator("[data-holder]").first().waitFor() },
  "seven pits": { address: "/analysis?game=pallanguzhi&position=1,3,0,33,12,2,7,12,3,2,0,5,1,x,x,3", reach: (me) => me.page.locator(".value").first().waitFor() },
  "a board that no game reaches": { address: "/analysis?game=toguz&position=9,9,x,9,x,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9", reach: (me) => me.page.locator(".callout").waitFor() },
  "bad link": { address: "/review?moves=3621x" },
  "missing page": { address: "/nowhere" },
};

export async function reach(visit, name, options) {
  const { address, saved, reach } = SCREENS[name];
  const me = await visit(address, { saved, ...options });
  await reach?.(me);
  // A dialog may still be on its way.
  await expect(me.dialog.locator(".waiting")).toHaveCount(0);
  return me;
}
