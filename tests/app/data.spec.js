// Export, import, reset and erase.

import { expect, finished, running, settings, test } from "../support/player.js";

async function importInto(me, contents, report) {
  await me.press("Settings");
  await me.page.getByLabel("Import").setInputFiles({ name: "DOC-0001.txt", mimeType: "text/plain", buffer: Buffer.from(contents) });
  await expect(me.dialog).toContainText(report);
  await me.confirm("OK");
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
  await me.press("Erase everything");
  await me.confirm("Cancel");
  expect(await me.savedKeys("finished")).toHaveLength(3);
  await me.press("Erase everything");
  await me.confirm("Erase everything");
  await expect(me.page.getByText("Finished games appear here")).toBeVisible();
  await expect.poll(() => me.savedKeys()).toEqual([]);

  const resaved = Buffer.from(`\uFEFF${JSON.stringify(JSON.parse(file), null, 4).replaceAll("\n", "\r\n")}`, "utf16le");
  await importInto(me, resaved, "Added: 3 games, 1 game in progress, your settings.");
  await importInto(me, file, "Nothing was added");
  await expect(me.record("Easy")).toHaveText(["3", "0", "0", "0"]);
  await me.tab("Play");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
});

test("a bad file names its cause and changes nothing", async ({ visit }) => {
  const file = await (await visit("/games", { saved: finished(2) })).export();
  const me = await visit("/games");
  for (const [contents, cause] of [
    ["<html>", "not a Mancala export"],
    [file.slice(0, -40), "cut off"],
    [file.replace('"version":1', '"version":99'), "newer version"],
    [file.replace('"moves":"55', '"moves":"33'), "Game 1 in that file is not valid. Move 2 cannot be played"],
    [Buffer.alloc(21 << 20), "larger than 20 MB"],
  ]) {
    await importInto(me, contents, cause);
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
  await importInto(parted, file, /Added: 1 game in progress\.Your game stays on the board.*settings were left out/);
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
    await player.page.getByText("If files do not work here").click();
  }
  await me.press("Send a copy");
  await expect(me.dialog).toContainText("Your data is copied");
  await other.page.getByLabel("paste a copy").fill(await me.page.evaluate(() => navigator.clipboard.readText()));
  await other.press("Add its games");
  await expect(other.dialog).toContainText("Added: 2 games.");
});

test("resetting the record keeps the running game", async ({ visit }) => {
  const me = await visit("/games", { saved: { ...finished(2), ...running({ moves: "3" }) } });
  await me.press("Settings");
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
