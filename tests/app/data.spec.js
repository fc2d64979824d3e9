// Export, import, reset and erase.

import fs from "node:fs";
import { join } from "node:path";
import { expect, finished, running, settings, test } from "../support/player.js";

const SAMPLE = fs.readFileSync(join(import.meta.dirname, "../../app/tests/samples/export-v3.json"), "utf8");

async function choose(me, contents, report) {
  await me.page.getByLabel("Import").setInputFiles({ name: "DOC-0001.txt", mimeType: "text/plain", buffer: Buffer.from(contents) });
  await expect(me.dialog).toContainText(report);
  await me.confirm("OK");
}

async function importInto(me, contents, report) {
  await me.press("Settings");
  await choose(me, contents, report);
}

async function remove(me, what) {
  await me.press("Settings");
  await me.unfoldData();
  await me.press(what);
  await me.confirm(what);
}

/** A player who has imported the sample, but for its settings. */
async function asha(visit, address) {
  const me = await visit(address);
  await importInto(me, JSON.stringify({ ...JSON.parse(SAMPLE), settings: settings() }), "Added: 3 games");
  return me;
}

test("fault 23: export, erase and import bring everything back, once", async ({ visit }) => {
  const me = await visit("/online", { saved: { ...finished(3), ...running({ moves: "3" }) } });
  await me.press("Create invite");
  const code = await me.page.locator("[data-room-code]").textContent();
  const { token } = (await me.saved(`seat.${code}`)).ticket;
  await me.tab("Games");
  const file = await me.export();
  expect(file).not.toContain(token);

  await me.press("Settings");
  await me.unfoldData();
  await me.press("Erase everything");
  await me.confirm("Cancel");
  expect(await me.savedKeys("finished")).toHaveLength(3);
  await me.unfoldData();
  await me.press("Erase everything");
  await me.confirm("Erase everything");
  await expect(me.page.getByText("Finished games appear here")).toBeVisible();
  await expect.poll(() => me.savedKeys()).toEqual([]);

  const resaved = Buffer.from(`\uFEFF${JSON.stringify(JSON.parse(file), null, 4).replaceAll("\n", "\r\n")}`, "utf16le");
  await importInto(me, resaved, "Added: 3 games, 1 game in progress, your face, your settings.");
  await importInto(me, file, "Nothing was added");
  await me.hasRecord("Easy", { Won: 3 });
  await me.tab("Play");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
});

test("faults 65 and 67: a bad file names its cause, changes nothing and leaves Settings open", async ({ visit }) => {
  const file = await (await visit("/games", { saved: finished(2) })).export();
  const me = await visit("/games");
  await me.press("Settings");
  for (const [contents, cause] of [
    ["<html>", "not a Mancala export"],
    [file.slice(0, -40), "cut off"],
    [file.replace('"version":3', '"version":99'), "newer version"],
    [file.replace('"moves":"55', '"moves":"33'), "Game 1 in that file is not valid. Move 2 cannot be played"],
    [`[30/12, 9:14 am] Asha: ${file}`, "other text before or after"],
    [Buffer.alloc(21 << 20), "larger than 20 MB"],
  ]) {
    await choose(me, contents, cause);
    expect(await me.savedKeys()).toEqual(["mancala.settings"]);
  }
});

test("faults 24 and 25: a game that arrives finished ends here, and one that has parted waits in Games", async ({ visit }) => {
  const elsewhere = await visit("/", { saved: running({ moves: "5525633546146525625345464" }) });
  await elsewhere.playOut();
  const me = await visit("/", { saved: running({ moves: "55" }) });
  await importInto(me, await elsewhere.export(), "1 game in progress here is now over");
  await expect(me.headline).toHaveText("You win 26–22");

  const parted = await visit("/games", { saved: { ...running({ moves: "12" }), settings: settings({ sound: false }) } });
  const file = await (await visit("/", { saved: running({ moves: "3" }) })).export();
  await importInto(parted, file, /Added: 1 game in progress\.1 unfinished game waits in Games/);
  await parted.press("Continue");
  await parted.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
  await parted.tab("Games");
  await expect(parted.page.getByText("2 moves")).toBeVisible();
});

test("fault 39: where files do not work, a copy goes through the clipboard", async ({ visit }) => {
  const me = await visit("/games", { saved: finished(2), permissions: ["clipboard-read", "clipboard-write"] });
  const other = await visit("/games");
  for (const player of [me, other]) {
    await player.press("Settings");
    await player.unfoldData();
    await player.page.getByText("If files do not work here").click();
  }
  await me.press("Send a copy");
  await expect(me.dialog).toContainText("Your data is copied");
  await other.page.getByLabel("paste a copy").fill(await me.page.evaluate(() => navigator.clipboard.readText()));
  await other.press("Add its games");
  await expect(other.dialog).toContainText("Added: 2 games.");
});

test("fault 49: after export, erase and import, every screen but Online looks as it did", async ({ visit }) => {
  const me = await asha(visit, "/games");
  const screens = async () => {
    const seen = [];
    for (const [address, sign] of [["/", "[data-board][aria-busy=false]"], ["/learn", ".card"], ["/puzzles", ".page:has(.tiles) a[href$=mistakes]"], ["/games", ".trend"]]) {
      await me.open(address);
      await me.page.locator(sign).first().waitFor();
      seen.push(await me.page.locator("main :is(.headline, .card, .record, .trend, .history)").allTextContents());
    }
    return seen;
  };
  await me.open("/");
  await me.myTurn();
  const [before, file] = [await screens(), await me.export()];
  expect(before.join()).toMatch(/Out of time.*Win claimed/);
  await remove(me, "Erase everything");
  await importInto(me, file, "1 review, 1 mistake to learn from");
  expect(await screens()).toEqual(before);
});

test("fault 51: an open review and My mistakes follow an erasure", async ({ visit }) => {
  const me = await asha(visit, "/puzzles?id=mistakes");
  await me.reload();
  const other = await me.newTab("/puzzles?id=mistakes");
  await expect(other.board).toBeVisible();
  await remove(me, "Reset record");
  for (const tab of [me, other]) await expect(tab.page.getByText("None to solve")).toBeVisible();

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await me.page.context().route("**/engine_bg.wasm", (route) => held.then(() => route.continue()));
  await me.open("/review?position=0,0,0,3,2,1,19,1,0,0,0,0,0,22&moves=5");
  await remove(me, "Erase everything");
  release();
  await expect(me.page.locator("[data-ply='1']")).toHaveAttribute("data-cost", "6");
  await me.tab("Games");
  expect(await me.savedKeys("review")).toEqual([]);
});

test("fault 64: a hinted mistake is still hinted after leaving and returning", async ({ visit }) => {
  const me = await asha(visit, "/puzzles");
  await me.open("/puzzles?id=mistakes");
  await me.press("Hint");
  await me.reload();
  await me.sow(6);
  await expect(me.caption).toContainText("It was hinted");
});

test("resetting the record keeps the running game", async ({ visit }) => {
  const me = await visit("/games", { saved: { ...finished(2), ...running({ moves: "3" }) } });
  await me.press("Settings");
  await me.unfoldData();
  await me.press("Reset record");
  await me.confirm("Reset record");
  await expect(me.page.getByRole("table")).toHaveCount(0);
  expect((await me.savedKeys()).sort()).toEqual(["mancala.running.computer", "mancala.settings"]);
});

test("persistent storage is asked for once there is a result to keep", async ({ visit }) => {
  const watch = () => {
    const persist = StorageManager.prototype.persist;
    StorageManager.prototype.persist = function () {
      window.asked = true;
      return persist.call(this);
    };
  };
  const me = await visit("/", { saved: running({ moves: "5525633546146525625345464" }), before: (page) => page.addInitScript(watch) });
  expect(await me.page.evaluate(() => window.asked)).toBeUndefined();
  await me.playOut();
  expect(await me.page.evaluate(() => window.asked)).toBe(true);
});
