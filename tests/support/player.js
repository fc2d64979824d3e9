// A person at the app, in a browser of their own. Any error on their page fails the test.

import fs from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";

export const START = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";
export const PHONE = { width: 360, height: 740 };
const PITS = [1, 2, 3, 4, 5, 6];

/** The lines of a file of right answers, split into fields. */
export function vectors(name) {
  const text = fs.readFileSync(join(import.meta.dirname, "../vectors", name), "utf8");
  return text.trim().split("\n").map((line) => line.split(" "));
}

export function settings(changes = {}) {
  const usual = { language: null, sound: true, vibration: true, speed: "instant", previews: true, reactions: true };
  return { version: 1, ...usual, mode: "computer", level: "easy", ...changes };
}

/** A stored game. Its id is the computer's seed. */
export function savedGame(changes = {}) {
  const setup = { start: START, capture: "standard", opener: "south" };
  return { version: 1, id: "seed-1", opponent: "easy", ...setup, moves: "", assisted: false, practice: false, ...changes };
}

export const progress = (changes) => ({ version: 1, lesson_offered: true, lesson_done: false, puzzles: [], days: [], ...changes });

/** In days since 1970, by the local calendar. */
export const today = () => Math.floor((Date.now() - new Date().getTimezoneOffset() * 60_000) / 86_400_000);

export const running = (changes) => ({ "running.computer": savedGame({ revision: 1, ...changes }) });

/** A game against Easy that the player's next move wins 26–22. */
export const LAST_MOVE_TO_WIN = { moves: "5525633546146525625345464" };

/** Stored wins of 26–22, one a minute. */
export function finished(count, changes = {}) {
  const game = (n) => savedGame({ id: `old-${n}`, moves: "55256335461465256253454645", at: 1.7e12 + n * 6e4, ending: "played", ...changes });
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`finished.old-${n}`, game(n)]));
}

export class Player {
  constructor(page, problems = []) {
    this.page = page;
    this.problems = problems;
    this.board = page.locator("[data-board]");
    this.headline = page.locator(".headline strong");
    this.aside = page.locator(".aside");
    this.caption = page.locator(".caption");
    this.result = page.getByRole("region", { name: /^(Result|नतीजा|முடிவு)$/ });
    this.dialog = page.getByRole("dialog");
    this.banner = page.locator("[role=alert] .banner");
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      // Every failed request is logged, as is a part of the app that is cut off and fetched again. Tests cut the network on purpose.
      const isNetwork = /Failed to load resource|WebSocket connection to|compilation aborted: Network error|^TypeError: Failed to fetch/.test(message.text());
      if (message.type() === "error" && !isNetwork) problems.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1[:/]/.test(request.url())) problems.push(`asked for ${request.url()}`);
    });
  }

  async open(address) {
    await this.page.goto(address);
    return this.ready();
  }

  async reload() {
    await this.page.reload();
    return this.ready();
  }

  /** Waits until the wasm has taken over from the prerendered page. */
  async ready() {
    await this.page.locator("header [data-dioxus-id]").first().waitFor({ state: "attached" });
    return this;
  }

  /** Another tab of the same browser. */
  async newTab(address) {
    return new Player(await this.page.context().newPage(), this.problems).open(address);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).click();
  }

  confirm(name) {
    return this.dialog.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("navigation").getByRole("link", { name }).click();
  }

  choose(legend, name) {
    return this.page.getByRole("group", { name: legend }).getByRole("radio", { name, exact: true }).check();
  }

  pit(name) {
    return this.page.locator(`[data-pit=${name}]`);
  }

  /** The counts on show, from the near side. */
  position() {
    return this.board.evaluate((board) => [...board.querySelectorAll("[data-stones]")].map((hole) => hole.dataset.stones).join());
  }

  async shows(position) {
    await expect.poll(() => this.position()).toBe(position);
  }

  /** Waits until no stone moves and the turn is one of these, and gives the turn. */
  async settled(turns = ["near", "far", "none"]) {
    const turn = await this.page.waitForFunction((turns) => {
      const turn = document.querySelector("[data-board][aria-busy=false]")?.dataset.turn;
      return turns.includes(turn) && turn;
    }, turns);
    return turn.jsonValue();
  }

  myTurn() {
    return this.settled(["near", "none"]);
  }

  /** Sows a pit of the near row, once it is that row's turn. */
  async sow(pit, row = "near") {
    await this.settled([row]);
    const before = await this.position();
    await this.pit(`${row}-${pit}`).click();
    await expect.poll(() => this.position(), { intervals: [20] }).not.toBe(before);
  }

  /** Sows for whichever row is to move. */
  async sowAll(moves) {
    for (const pit of moves) await this.sow(pit, await this.settled(["near", "far"]));
  }

  /** Plays the player's part of a puzzle's line. The computer's part must come by itself. */
  async solve(line) {
    const sowings = async () => (await this.heard()).filter((words) => words.includes("sowed")).length;
    const earlier = await sowings();
    for (let played = 0; played < line.length; played = (await sowings()) - earlier) {
      await this.sow(line[played]);
      await this.settled();
    }
    await expect(this.headline).toHaveText("Solved!");
  }

  /** The near pit that is closest to the store and not empty. */
  async anyPit() {
    const counts = (await this.position()).split(",");
    return PITS.findLast((pit) => counts[pit - 1] !== "0");
  }

  /** Plays the computer until the game is over. */
  async playOut() {
    while ((await this.myTurn()) !== "none") await this.sow(await this.anyPit());
  }

  /** All that a screen reader has been told lately. */
  heard() {
    return this.page.getByRole("log").locator("p").allTextContents();
  }

  /** Gives a function that returns all that a screen reader is told from now on. */
  async listen() {
    const heard = await this.page.getByRole("log").evaluateHandle((log) => {
      const heard = [];
      const note = ({ addedNodes }) => heard.push(...[...addedNodes].map((node) => node.textContent));
      new MutationObserver((changes) => changes.forEach(note)).observe(log, { childList: true });
      return heard;
    });
    return () => heard.jsonValue();
  }

  /** Presses Tab until this has the focus, and then Enter. */
  async enter(target) {
    await expect(target).toBeEnabled();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await this.page.keyboard.press("Tab");
    }
    await this.page.keyboard.press("Enter");
  }

  saved(key) {
    return this.page.evaluate((key) => JSON.parse(localStorage.getItem(`mancala.${key}`)), key);
  }

  savedKeys(stem = "") {
    return this.page.evaluate((stem) => Object.keys(localStorage).filter((key) => key.startsWith(`mancala.${stem}`)), stem);
  }

  /** Opens the fold in Settings that has importing and erasing. */
  unfoldData() {
    return this.dialog.getByText("Import, reset or erase").click();
  }

  /** Presses Export in Settings, and gives the file's text. */
  async export() {
    await this.press("Settings");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Export")]);
    expect(download.suggestedFilename()).toMatch(/^mancala-\d{4}-\d\d-\d\d\.json$/);
    await this.confirm("Close");
    return fs.readFileSync(await download.path(), "utf8");
  }

  /** Taps twice at one place, as an eager finger does. The second lands on whatever is there by then. */
  async doubleTap(target) {
    await target.hover();
    const { x, y, width, height } = await target.boundingBox();
    await this.page.mouse.dblclick(x + width / 2, y + height / 2, { delay: 60 });
  }

  /** Waits until the first row of the record for this opponent has these counts, by their headings, and no other but 0. */
  async hasRecord(name, counts) {
    const read = (row) => {
      const headings = row.closest("table").rows[0].cells;
      const cells = [...row.querySelectorAll("td")].filter((cell) => cell.textContent !== "0");
      return Object.fromEntries(cells.map((cell) => [headings[cell.cellIndex].textContent, Number(cell.textContent)]));
    };
    await expect.poll(() => this.page.getByRole("row").filter({ hasText: name }).first().evaluate(read)).toEqual(counts);
  }
}

export const test = base.extend({
  /**
   * Opens an address in a new browser. `saved` is what its storage holds, with instant animation
   * unless it has other `settings`; `before` prepares the page; the rest are context options.
   */
  visit: async ({ browser, baseURL }, use) => {
    const [contexts, problems] = [[], []];
    await use(async (address, { saved = {}, before, ...options } = {}) => {
      const items = Object.entries({ settings: settings(), ...saved }).filter(([, value]) => value !== null);
      const localStorage = items.map(([key, value]) => ({
        name: `mancala.${key}`,
        value: typeof value === "string" ? value : JSON.stringify(value),
      }));
      const origin = new URL(address, baseURL).origin;
      const storageState = { cookies: [], origins: [{ origin, localStorage }] };
      const context = await browser.newContext({ viewport: PHONE, serviceWorkers: "block", baseURL: origin, storageState, ...options });
      contexts.push(context);
      const player = new Player(await context.newPage(), problems);
      await before?.(player.page);
      return player.open(address);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems).toEqual([]);
  },
});

export { expect };
