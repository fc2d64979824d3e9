// Friends who are not there at the same time.

import { axeFaults, faultsAtEverySize } from "../support/inspect.js";
import { Player } from "../support/player.js";
import { startPushService } from "../support/push-service.js";
import { startServer } from "../support/server.js";
import { agree, expect, play, test } from "./friends.js";
import { deliver } from "./phones.js";

const DAY = 86_400_000;
const row = (player) => player.page.locator("[data-table]");

test("the whole story, with the app closed between all moves: invite, push, join, three days, a result, another game", async ({ visit }) => {
  test.slow();
  const service = await startPushService();
  const server = await startServer({ vars: { PUSH_TEST_ORIGIN: service.origin } });
  const [nanis, ashas] = [service.inbox("nani"), service.inbox("asha")];
  const phone = (inbox) => ({ serviceWorkers: "allow", permissions: ["notifications"], before: (page) => inbox.serve(page) });
  const close = (player) => player.page.close();
  const told = (player, text) => player.page.waitForResponse((response) => response.request().postData()?.includes(text));
  const notifyMe = (player, label) => Promise.all([told(player, service.origin), player.press(label)]);
  let today = Date.now();
  /** Waits for a push that says this, and opens the app where it leads. */
  const follow = async (player, inbox, words) => {
    await expect.poll(() => inbox.posts.length).toBe(1);
    const { body, navigate } = await deliver(player, server.url, await inbox.take());
    expect(body).toBe(words);
    const page = await player.page.context().newPage();
    await page.clock.setSystemTime(today);
    return new Player(page, player.problems).open(navigate);
  };

  let nani = await visit(`${server.url}/online`, phone(nanis));
  await nani.press("Create invite");
  await nani.page.getByLabel("Your name").fill("नानी");
  await nani.press("हिन्दी");
  await notifyMe(nani, "मुझे सूचना दें");
  const link = await nani.page.locator("figcaption").textContent();
  await close(nani);

  let asha = await visit(link, phone(ashas));
  await expect(asha.page.locator("html")).toHaveAttribute("lang", "hi");
  await asha.press("English");
  await expect(asha.caption).toContainText("नानी invited you. Tap a pit in your row");
  await close(await follow(nani, nanis, "आपके दोस्त ने आपका इनवाइट खोल लिया है।"));
  await asha.press("Add name");
  await Promise.all([told(asha, "Asha"), asha.page.getByLabel("Your name").fill("Asha")]);
  await asha.confirm("Close");
  await asha.sow(3);
  await asha.sow(6);
  await notifyMe(asha, "Notify me");
  await close(asha);

  for (const pit of [1, 4]) {
    nani = await follow(nani, nanis, "Asha के साथ गेम में आपकी बारी है।");
    await nani.sow(pit);
    await expect.poll(() => ashas.posts.length).toBe(1);
    await close(nani);
    today += DAY;
    asha = await follow(asha, ashas, "It is your turn against नानी.");
    await expect(asha.caption).toContainText("नानी sowed");
    if (pit === 1) await asha.sow(5);
    else for (const tap of ["press", "confirm"]) await asha[tap]("Resign");
    await expect.poll(() => nanis.posts.length).toBe(1);
    await close(asha);
  }

  nani = await follow(nani, nanis, "Asha के साथ आपका गेम खत्म हुआ। नतीजा देखें।");
  await nani.press("रीमैच");
  await expect.poll(() => ashas.posts.length).toBe(1);
  await close(nani);
  asha = await follow(asha, ashas, "नानी wants another game.");
  await expect(asha.caption).toContainText("You resigned.");
  nanis.status = 410;
  await asha.press("Rematch");
  await expect(asha.page.locator(".seat-score")).toHaveText("1–0");
  await expect.poll(() => nanis.posts.length).toBe(1);

  // The service has said that her address is gone, so a reminder by hand is offered.
  await asha.tab("Online");
  await row(asha).click();
  await expect.poll(async () => (await asha.reload()).settled().then(() => asha.button("Remind").isVisible())).toBe(true);
  await server.stop();
  service.close();
});

test("a newcomer moves at once, the lesson leads back, and the host finds the table waiting on any screen", async ({ visit }) => {
  const host = await visit("/online");
  await host.press("Create invite");
  await host.page.getByLabel("Your name").fill("<b>Nani\u202E");
  const link = host.page.url();
  await host.page.goto("about:blank");

  const guest = await visit(link);
  await expect(guest.caption).toContainText("<b>Nani invited you.");
  await guest.page.locator(".caption a").click();
  await guest.press("Leave");
  await guest.sow(3);
  await guest.sow(6);
  await expect(guest.caption).toContainText("The game waits, and you can close the app.");
  await expect.poll(async () => (await guest.saved(`seat.${link.slice(-6)}`)).pending ?? []).toEqual([]);

  const back = await host.newTab("/learn");
  await expect(back.page.getByRole("img", { name: "1 game waits for you" })).toBeVisible();
  await back.tab("Online");
  await expect(row(back)).toContainText(/Friend.*Your turn.*0–0/);
  expect.soft(await axeFaults(back.page)).toEqual([]);
  expect.soft(await faultsAtEverySize(back.page, false)).toEqual([]);
  await row(back).click();
  await expect.poll(async () => (await back.heard()).flatMap((line) => line.match(/from pit (\d)/)?.[1] ?? [])).toEqual(["3", "6"]);
  await back.tab("Online");
  await back.press("Remove: Friend");
  await back.confirm("Remove table");
  await expect(guest.caption).toContainText("<b>Nani has left this table.");
});

test("fault 40: a table opens offline, and a move made there outlives a reload and is sent", async ({ friends, wire, baseURL }) => {
  const network = await wire(baseURL);
  const { host, guest } = await friends(network.url, baseURL, { serviceWorkers: "allow" });
  await host.page.waitForFunction(() => navigator.serviceWorker.controller);
  network.cut();
  await host.reload();
  await host.sow(1);
  await host.reload();
  await expect(host.caption).toContainText("Your move is not sent yet.");
  await expect(host.headline).toHaveText("Move not sent yet");
  network.mend();
  await guest.settled(["near"]);
  await agree(host, guest);
});

test("a player whose clock runs out offline is no longer told that it is running", async ({ friends, wire, baseURL }) => {
  const network = await wire(baseURL);
  const { host, guest } = await friends(network.url, baseURL, { time: "Clock" });
  await play(host, guest, "12");
  network.cut();
  await host.sow(3);
  await expect(host.caption).toContainText("Your clock is running.");
  await host.page.clock.setSystemTime(Date.now() + 10 * 60_000);
  await expect(host.caption).toContainText("Your time may have run out.");
});

test("a move is taken back when the friend accepts", async ({ friends }) => {
  const { host, guest } = await friends();
  await play(host, guest, "1");
  const before = await guest.position();
  await play(host, guest, "2");
  await guest.press("Take back");
  await expect(host.caption).toContainText("Friend asks to take a move back.");
  await host.press("Accept");
  await guest.shows(before);
  await play(guest, host, "4");
});

test("a seat follows its player on the friend's word, even if they first asked for the wrong one", async ({ friends, visit }) => {
  const { host, guest: inChat, code } = await friends();
  const inChrome = await visit(`/join/${code}`);
  await inChrome.press("Watching");
  await inChrome.confirm("This is my seat");
  await inChrome.confirm("I sent the invite");
  await expect(inChrome.caption).toContainText("You said “I sent the invite”.");
  await inChrome.press("Chose the wrong seat?");
  await inChrome.confirm("I was invited");
  await host.press("Accept");
  await expect(inChat.page.getByRole("status")).toHaveText("Your seat has moved to another device.");
  await play(host, inChrome, "12");
});

test("a friend is told what declining a seat costs before they do it", async ({ friends, visit }) => {
  const { host, code } = await friends();
  const asker = await visit(`/join/${code}`);
  await asker.press("Watching");
  await asker.confirm("This is my seat");
  await asker.confirm("I was invited");
  await host.press("Decline");
  await expect(host.page.getByRole("dialog")).toContainText("Nobody can then ask for a seat here for a day");
  await host.confirm("Cancel");
  await host.press("Decline");
  await host.confirm("Yes, decline");
  await expect(asker.page.getByText("Your friend has not confirmed your seat.").first()).toBeVisible();
});
