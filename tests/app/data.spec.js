// Export, import, reset and erase.

import fs from "node:fs";
import { expect, finished, running, test } from "../support/player.js";

async function exportFrom(me) {
  const [download] = await Promise.all([me.page.waitForEvent("download"), me.press("Export")]);
  expect(download.suggestedFilename()).toMatch(/^mancala-\d{4}-\d\d-\d\d\.json$/);
  return fs.readFileSync(await download.path(), "utf8");
}

async function importInto(me, contents, report) {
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
  const file = await exportFrom(me);
  expect(file).not.toContain(token);

  await me.press("Erase everything");
  await me.confirm("Cancel");
  await expect(me.record("Easy").first()).toHaveText("3");
  await me.press("Erase everything");
  await me.confirm("Erase everything");
  await expect(me.page.getByText("Finished games appear here")).toBeVisible();
  expect(await me.savedKeys()).toEqual([]);

  const resaved = Buffer.from(`\uFEFF${JSON.stringify(JSON.parse(file), null, 4).replaceAll("\n", "\r\n")}`, "utf16le");
  await importInto(me, resaved, "Added: 3 games, 1 game in progress, your settings.");
  await importInto(me, file, "Nothing was added");
  await expect(me.record("Easy")).toHaveText(["3", "0", "0", "0"]);
  await me.tab("Play");
  await me.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");
});

test("a bad file names its cause and changes nothing", async ({ visit }) => {
  const file = await exportFrom(await visit("/games", { saved: finished(2) }));
  const me = await visit("/games");
  for (const [contents, cause] of [
    ["<html>", "not a Mancala export"],
    [file.slice(0, -40), "cut off"],
    [file.replace('"version":1', '"version":2'), "newer version"],
    [file.replace('"moves":"55', '"moves":"33'), "Game 1 in that file is not valid. Move 2 cannot be played"],
    [Buffer.alloc(21 << 20), "larger than 20 MB"],
  ]) {
    await importInto(me, contents, cause);
    expect(await me.savedKeys()).toEqual(["mancala.settings"]);
  }
});

test("resetting the record keeps the running game", async ({ visit }) => {
  const me = await visit("/games", { saved: { ...finished(2), ...running({ moves: "3" }) } });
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
