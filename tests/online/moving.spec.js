// Moving a player to another device.

import fs from "node:fs";
import { join } from "node:path";
import zlib from "node:zlib";
import { finished, running, settings } from "../support/player.js";
import { expect, play, test } from "./friends.js";

const sample = JSON.parse(fs.readFileSync(join(import.meta.dirname, "../../app/tests/samples/storage-v3.json"), "utf8"));
/** Asha's device, with a record of every kind but a seat. */
const ASHA = { ...Object.fromEntries(Object.entries(sample).map(([key, value]) => [key.replace("mancala.", ""), value])), settings: settings({ sound: false }) };
const LAST_MOVE = running({ moves: "5525633546146525625345464" });

async function offer(me) {
  await me.press("Settings");
  await me.confirm("Move to another device");
  return { link: await me.page.locator("[data-move-link]").getAttribute("href"), code: await me.page.locator("[data-move-code]").textContent() };
}

async function type(me, text) {
  await me.press("Settings");
  await me.unfoldData();
  await me.confirm("Bring from another device");
  await me.page.getByLabel("Type the code").fill(text);
  await me.confirm("Continue");
}

/** On a busy machine a new context can miss the end of a large `saved`, so the page itself stores this. */
const store = (me, saved) => me.page.evaluate((items) => items.forEach(([key, value]) => localStorage.setItem(`mancala.${key}`, JSON.stringify(value))), Object.entries(saved));
const status = (me) => me.page.locator(".arrival [role=status]");
const record = (requests) => (page) => page.on("request", (request) => requests.push(request));

test("fault 49: a link brings everything once, and the server can read none of it", async ({ visit }) => {
  const requests = [];
  const old = await visit("/games", { saved: ASHA, before: record(requests) });
  const { link } = await offer(old);
  const me = await visit(link, { before: record(requests) });
  await me.reload();
  await me.doubleTap(me.button("Bring them here"));
  await expect(me.dialog).toContainText("Added: 3 games, 2 games in progress, 1 tournament, 1 review, 1 mistake to learn from, 2 solved puzzles");
  await expect(old.dialog).toContainText("Your tables are now on your other device.");
  expect(me.page.url()).not.toContain("#");
  for (const player of [old, me]) await player.confirm("OK");
  expect(await me.export()).toBe(await old.export());

  const secret = link.slice(-32);
  const asked = requests.filter((request) => request.url().includes("/api/handover"));
  expect(new Set(asked.map((request) => request.url().replace(/^http:\/\/[^/]+/, "")))).toEqual(new Set(["/api/handover"]));
  expect(asked.map((request) => request.postData()).join()).not.toMatch(new RegExp(`${secret}|Asha|mancala-export`));
  const [{ text }] = asked.flatMap((request) => request.postDataJSON().owner?.step.put ?? []);
  expect(() => zlib.inflateRawSync(Buffer.from(text, "base64"))).toThrow();

  const late = await visit(link);
  await late.press("Bring them here");
  await expect(status(late)).toContainText("This link has been used");
});

test("a table moves with its player, and the friend plays on", async ({ friends, visit }) => {
  const { host, guest, code } = await friends();
  await play(host, guest, "1");
  await guest.tab("Online");
  await guest.press("Move to another device");
  const me = await visit(await guest.page.locator("[data-move-link]").getAttribute("href"));
  await me.press("Bring them here");
  await expect(me.dialog).toContainText("Added: 1 table");
  await me.confirm("OK");
  await me.page.locator(`[data-table=${code}]`).click();
  await me.settled(["near"]);
  await play(me, host, "23");
  await expect(guest.dialog).toContainText("Your tables are now on your other device.");
});

test("a typed code works once the old device confirms it, across reloads of both", async ({ visit }) => {
  const old = await visit("/", { saved: finished(2) });
  const { code } = await offer(old);
  await old.reload();
  const me = await visit("/");
  await type(me, code.slice(1));
  await expect(me.dialog).toContainText("has 8 digits");
  await me.confirm("Close");
  await type(me, code.replace(/\d/g, (digit) => "०१२३४५६७८९"[digit]));
  const check = await old.page.locator("[data-move-check]").textContent();
  await expect(me.page.locator("[data-move-check]")).toHaveText(check);
  await me.reload();
  await expect(me.page.locator("[data-move-check]")).toHaveText(check);
  expect(await me.savedKeys("finished")).toEqual([]);
  await old.confirm("Yes, move there");
  await expect(me.dialog).toContainText("Added: 2 games.");
});

test("a code that is refused brings nothing, and serves no second device", async ({ visit }) => {
  const old = await visit("/", { saved: finished(2) });
  const { code } = await offer(old);
  const me = await visit("/online");
  await me.page.locator("#code").fill(code);
  await me.page.keyboard.press("Enter");
  await expect(me.page.locator("[data-move-check]")).toBeVisible();
  const second = await me.newTab("/");
  await type(second, code);
  await expect(status(second)).toContainText("typed once already");
  await old.confirm("No");
  await expect(status(me)).toContainText("your other device said no");
  expect(await me.savedKeys("finished")).toEqual([]);
});

test("a key that is swapped on its way is refused", async ({ visit }) => {
  const { code } = await offer(await visit("/", { saved: finished(2) }));
  const swap = async (route) => {
    const [response, key] = [await route.fetch(), route.request().postDataJSON().taker.step.knock?.key];
    const json = await response.json();
    await route.fulfill({ response, json: json.answer ? { answer: { key, secret: null } } : json });
  };
  const me = await visit("/", { before: (page) => page.route("**/api/handover", swap) });
  await type(me, code);
  await expect(status(me)).toContainText("damaged on its way");
});

test("fault 49: a game finished offline after the link was made still arrives", async ({ visit }) => {
  const old = await visit("/", { saved: { ...finished(1), ...LAST_MOVE } });
  const { link } = await offer(old);
  await old.confirm("Close");
  await old.page.context().setOffline(true);
  await old.playOut();
  const me = await visit(link);
  await me.press("Bring them here");
  await expect(me.dialog).toContainText("Added: 1 game, 1 game in progress");
  await me.confirm("OK");
  await me.tab("Games");
  await old.page.context().setOffline(false);
  await me.hasRecord("Easy", { Won: 2 });
  expect((await me.heard()).join()).toContain("Also came from your old device: 1 game");
});

test("the browser that made a link does not spend it, and its next tab takes the offer over", async ({ visit }) => {
  const old = await visit("/", { saved: { ...finished(1), ...LAST_MOVE } });
  const { link } = await offer(old);
  const next = await old.newTab(link);
  await expect(status(next)).toContainText("made in this very browser");
  await old.page.close();
  await next.tab("Play");
  await next.playOut();
  const me = await visit(link);
  await me.press("Bring them here");
  await expect.poll(() => me.savedKeys("finished")).toHaveLength(2);
  await expect.poll(() => next.savedKeys("offer")).toEqual([]);
});

test("a device with no network or no room loses nothing, and tries again", async ({ visit }) => {
  const old = await visit("/");
  await store(old, finished(300));
  const { link } = await offer(old);
  await old.page.close();
  const me = await visit(link);
  await store(me, { filler: "x".repeat(5 * 1024 * 1024 - 10_000) });
  await me.page.context().setOffline(true);
  await me.press("Bring them here");
  await expect(status(me)).toContainText("cannot be reached");
  await me.page.context().setOffline(false);
  await me.page.locator(".arrival").getByRole("button", { name: "Try again" }).click();
  await expect(status(me)).toContainText("not have enough storage");
  expect(await me.savedKeys("finished")).toEqual([]);
  await me.page.evaluate(() => localStorage.removeItem("mancala.filler"));
  await me.reload();
  await expect(me.dialog).toContainText("Added: 300 games");
});

test("fault 50: a name stays until its player picks the other", async ({ visit }) => {
  const { link } = await offer(await visit("/", { saved: ASHA }));
  const me = await visit("/online", { saved: { ...finished(1), profile: { version: 1, name: "Tom", face: 7, push: null } } });
  await me.page.goto(link);
  await me.press("Bring them here");
  await expect(me.page.getByRole("radio", { name: "Tom" })).toBeChecked();
  expect(await me.saved("profile")).toMatchObject({ name: "Tom", face: 7 });
  await me.choose("Which name?", "Asha");
  expect(await me.saved("profile")).toMatchObject({ name: "Asha", face: 7 });
  expect(await me.savedKeys("finished.old")).toHaveLength(1);
});

test("the iPhone's install steps lead to an app that has everything", async ({ visit }) => {
  const userAgent = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile/15E148 Safari/604.1";
  const safari = await visit("/", { userAgent, saved: finished(2), permissions: ["clipboard-read", "clipboard-write"] });
  await safari.press("Install the app");
  await safari.confirm("Move to another device");
  await safari.confirm("Copy link");
  const install = () => Object.defineProperty(navigator, "standalone", { value: true });
  const app = await visit("/", { before: (page) => page.addInitScript(install) });
  await app.press("Bring it all");
  await app.page.getByLabel("paste the link").fill(await safari.page.evaluate(() => navigator.clipboard.readText()));
  await app.confirm("Continue");
  await app.press("Bring them here");
  await expect(app.dialog).toContainText("Added: 2 games.");
  await expect(app.button("Bring it all")).toHaveCount(0);
});

test("erasing everything ends the link, and a link that is cut short says so", async ({ visit }) => {
  const old = await visit("/", { saved: finished(2) });
  const { link } = await offer(old);
  await old.confirm("Close");
  await old.press("Settings");
  await old.unfoldData();
  await old.press("Erase everything");
  const closed = old.page.waitForResponse((response) => response.request().postData()?.includes('"close"'));
  await old.confirm("Erase everything");
  await closed;
  const me = await visit(link.slice(0, -3));
  await expect(status(me)).toContainText("cut short");
  await me.page.goto(link);
  await me.press("Bring them here");
  await expect(status(me)).toContainText("was cancelled");
});

test("55,000 games move in parts", async ({ visit }) => {
  const old = await visit("/online");
  await old.page.evaluate(() => {
    for (let archive = 0; archive < 110; archive++) {
      const line = (n) => `${crypto.randomUUID().slice(-17)} ${1.7e12 + (archive * 500 + n) * 60_007} easy standard played win 26 22 0`;
      localStorage.setItem(`mancala.archive.${archive}`, JSON.stringify({ version: 3, results: Array.from({ length: 500 }, (_, n) => line(n)) }));
    }
  });
  const requests = [];
  const me = await visit((await offer(old)).link, { before: record(requests) });
  await me.press("Bring them here");
  await expect(me.dialog).toContainText("Added: 55000 games", { timeout: 60_000 });
  expect(requests.some((request) => request.postData()?.includes('"index":2'))).toBe(true);
});
