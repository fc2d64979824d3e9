// A player is always told. The rules of that are in app/tests/online/alerts.rs; this is what needs a browser.

import { invite as tableOnServer, play as playOnServer } from "../server/sockets.js";
import { axeFaults, faultsAtEverySize } from "../support/inspect.js";
import { startPushService } from "../support/push-service.js";
import { startServer } from "../support/server.js";
import { test as base, expect, invite, play } from "./friends.js";
import { deliver, tray } from "./phones.js";

const test = base.extend({
  site: [
    async ({}, use) => {
      const service = await startPushService();
      const server = await startServer({ vars: { PUSH_TEST_ORIGIN: service.origin, CONFIRMATION_SECONDS: 3, CLOCK_SECONDS: 33, RELAXED_TURN_SECONDS: 5 * 3600 } });
      await use({ service, url: server.url });
      await server.stop();
      service.close();
    },
    { scope: "worker" },
  ],
  /** A host who is to move, and a guest who has turned notifications on. */
  table: async ({ site: { service, url }, visit }, use) => {
    const host = await visit(`${url}/online`);
    const code = await invite(host);
    const phone = service.inbox(code);
    const guest = await visit(`${url}/join/${code}`, { serviceWorkers: "allow", permissions: ["notifications"], before: (page) => phone.serve(page) });
    await guest.press("Add name");
    await Promise.all([told(guest, phone), guest.page.getByRole("switch", { name: "Notifications" }).click()]);
    await guest.confirm("Close");
    await use({ host, guest, code, phone });
  },
});

const told = (player, phone) => player.page.context().waitForEvent("response", (response) => response.request().postData()?.includes(phone.address.endpoint));
const row = (player, code) => player.page.locator(`[data-table="${code}"]`);

test("fault 55: a frozen page is pushed its turn, the badge rises, and the notification goes with its cause", async ({ site, table: { host, guest, code, phone } }) => {
  await play(host, guest, "12");
  const devtools = await guest.page.context().newCDPSession(guest.page);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  await host.sow(6);
  await expect.poll(() => phone.posts.length).toBe(1);
  await guest.page.close();

  const [worker] = guest.page.context().serviceWorkers();
  await worker.evaluate(() => (navigator.setAppBadge = async (count) => (self.badge = count)));
  const push = await phone.take();
  expect((await deliver(guest, site.url, push)).body).toBe("It is your turn against your friend.");
  await deliver(guest, site.url, push.replaceAll(code, "BDFHJK"));
  await expect.poll(() => worker.evaluate(() => self.badge)).toBe(2);

  const back = await guest.newTab(`${site.url}/join/${code}`);
  await back.settled(["near"]);
  await expect.poll(async () => (await tray(back.page)).map(({ data }) => data)).toEqual([`${site.url}/join/BDFHJK`]);
  expect(phone.posts).toEqual([]);
});

test("fault 55: a dead address is renewed unasked, or else the app says that reminders have stopped", async ({ site, table: { host, guest, code, phone } }) => {
  const second = site.service.inbox(`${code}-2`);
  await guest.tab("Learn");
  Object.assign(phone, { status: 410, successor: second });
  await Promise.all([told(guest, second), host.sow(1)]);

  second.status = 410;
  await host.press("Resign");
  await host.confirm("Resign");
  await expect(guest.page.getByText("Your game with your friend is over. Game called off.")).toBeVisible();
  await guest.press("Close");
  await expect(guest.page.getByText("Notifications have stopped")).toBeVisible();
  await guest.reload();
  phone.successor = site.service.inbox(`${code}-3`);
  await Promise.all([told(guest, phone.successor), guest.press("Notify me")]);
  await expect(guest.page.getByText("Notifications have stopped")).toBeHidden();
});

test("an address that the browser changes while the app is closed reaches the room", async ({ site, table: { host, guest, code, phone } }) => {
  const [worker] = guest.page.context().serviceWorkers();
  await expect.poll(() => worker.evaluate(async () => (await caches.match("/tables.json"))?.text())).toContain(code);
  await guest.page.close();
  const next = Object.assign(site.service.inbox(`${code}-2`), { serverKey: phone.serverKey });
  await worker.evaluate(async (address) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => address });
    // An event made by a script cannot be extended, so the test waits in the browser's place.
    await new Promise((resolve) => self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: resolve })));
  }, next.address);
  await host.sow(1);
  await expect.poll(() => next.posts.length).toBe(1);
  expect([JSON.parse(await next.take()).notification.tag, phone.posts]).toEqual([code, []]);
});

test("fault 55: a question that is closed without an answer is not called blocked", async ({ visit }) => {
  const dismiss = () => (Notification.requestPermission = async () => "default");
  const host = await visit("/online", { before: (page) => page.addInitScript(dismiss) });
  await invite(host);
  await host.press("Notify me");
  await expect(host.banner).toContainText("Notifications are still off.");
  await host.tab("Online");
  const setting = host.page.getByRole("switch", { name: "Notifications" });
  await setting.click();
  await expect(host.page.getByText("Notifications are still off.")).toBeInViewport();
  await expect(setting).not.toBeChecked();
});

test("a player who leaves before notifications are on is asked again", async ({ visit }) => {
  // With no service worker it never ends, as on a slow first visit.
  const host = await visit("/online", { permissions: ["notifications"] });
  await invite(host);
  await host.press("Notify me");
  await expect(host.button("Turning on. Stay here…")).toBeVisible();
  await host.tab("Learn");
  await expect(host.page.getByRole("heading", { name: "Earn a free turn" })).toBeVisible();
  await expect(host.page.getByText("you will not be told")).toBeHidden();
  await host.reload();
  await expect(host.page.getByText("you will not be told")).toBeVisible();
});

test("faults 53 and 56: a low clock is seen and read out, and its end has one reason everywhere", async ({ site, friends }) => {
  const { host, guest, code } = await friends(site.url, site.url, { time: "Clock" });
  await play(host, guest, "12");
  await expect(host.page.locator(".clock.low")).toBeVisible();
  await expect.poll(() => host.heard()).toContainEqual(expect.stringMatching(/^Only \d+ seconds left!$/));
  await guest.tab("Online");
  await expect(row(guest, code)).toContainText("You win. Friend’s time ran out.1–0", { timeout: 45_000 });
  await expect(host.caption).toContainText("Your time ran out.");
  await host.tab("Games");
  await expect(host.page.locator(".history a")).toContainText(/Out of timeYou lose$/);
  await host.page.locator(".history a").click();
  await host.page.keyboard.press("End");
  await expect(host.page.getByRole("main")).toContainText("Your time ran out.");
});

test("faults 56 and 59: an open list of many tables shows each move, and the time that is left", async ({ site, visit }) => {
  const tables = await Promise.all(Array.from({ length: 6 }, () => tableOnServer(site.url)));
  const seat = ({ code, guest }) => [`seat.${code}`, { version: 1, ticket: { code, token: guest.token, room: guest.first.room }, at: Date.now(), open_days: 14, recorded: 0 }];
  for (const { host, guest } of tables) await playOnServer([host, guest], "11").then(() => guest.close());
  const me = await visit(`${site.url}/online`, { saved: Object.fromEntries(tables.map(seat)) });
  await me.press("Show all 6 tables");
  for (const { code } of tables) await expect(row(me, code)).toContainText(/You can claim the win in [45] hours/);
  for (const { code, host } of tables.slice(0, 2)) {
    await playOnServer([host], "116", 2);
    await expect(row(me, code)).toContainText(/Your turn.*Move within [45] hours/);
  }
  await expect(me.page.getByRole("img", { name: "2 games wait for you" })).toBeVisible();
  expect.soft(await axeFaults(me.page)).toEqual([]);
  expect.soft(await faultsAtEverySize(me.page, false)).toEqual([]);
});
