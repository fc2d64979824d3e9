// A game between friends, from the invite to the rematch.

import { axeFaults, faultsAtEverySize } from "../support/inspect.js";
import { START, settings } from "../support/player.js";
import { WHOLE_GAME, agree, expect, invite, play, test } from "./friends.js";

test("fault 18: invite, result, record and one rematch, however the requests race", async ({ friends }) => {
  const { host, guest } = await friends();
  await expect(host.page).toHaveTitle("● Your turn · Mancala");
  await expect(guest.caption).toContainText("Friend invited you. The bottom row is yours. The fuller store wins.");
  await expect(host.page.getByRole("button", { name: /Undo|Hint/ })).toHaveCount(0);
  await play(host, guest, WHOLE_GAME);
  await expect(host.headline).toHaveText("You win 26–22");
  await expect(guest.headline).toHaveText("Friend wins 26–22");
  await expect(guest.caption).toContainText("Games won: You 0, Friend 1");
  await expect(host.result).toContainText(/You win26–22.*Against your friend: 1 win, 0 losses/);
  await expect(host.page.locator(".confetti")).toHaveCount(1);
  expect([...(await axeFaults(guest.page)), ...(await faultsAtEverySize(guest.page, true))]).toEqual([]);

  await guest.reload();
  await Promise.all([host.press("Rematch"), guest.press("Rematch")]);
  await Promise.all([host.settled(["far"]), guest.settled(["near"])]);
  await expect(host.page.locator(".seat-score")).toHaveText("0–1");
  await play(host, guest, "3");
  await guest.shows("4,4,0,5,5,5,1,4,4,4,4,4,4,0");

  await guest.tab("Games");
  await guest.hasRecord("Friend", { Lost: 1 });
  await guest.page.locator(".history a").click();
  await guest.page.locator("[data-ply]").last().click();
  await guest.page.keyboard.press("End");
  await guest.shows("0,0,0,0,0,0,22,0,0,0,0,0,0,26");
  await guest.tab("Games");
  await guest.press("Table");
  await agree(host, guest);
});

test("an invite offers its link, which previews well, takes no seat and holds no token", async ({ visit, request }) => {
  const host = await visit("/online", { permissions: ["clipboard-read", "clipboard-write"] });
  const code = await invite(host);
  await expect(host.page.getByRole("img", { name: "QR code" })).toBeVisible();
  await host.press("Copy link");
  await expect(host.page.locator(".flash")).toBeVisible();
  const link = await host.page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(new URL(`/join/${code}`, host.page.url()).href);

  const preview = await (await request.get(link, { headers: { "user-agent": "WhatsApp/2" } })).text();
  expect(preview).toMatch(/og:title" content="Play Mancala with me · मेरे साथ मनकाला खेलें"/);
  expect(preview).toContain("og:image");
  const guest = await visit(link);
  await expect(guest.button("Resign")).toBeVisible();

  await host.open("/online?game=oware");
  await invite(host);
  const owareLink = await host.page.locator("figcaption").textContent();
  expect(await (await request.get(owareLink)).text()).toContain('og:title" content="Play Oware with me');
  await guest.open(owareLink);
  await expect(guest.page.locator(".seat .badge")).toHaveText("Oware");
});

test("an invited friend plays with none of the later screens, and the table lacks no word or style", async ({ visit }) => {
  const host = await visit("/online");
  const code = await invite(host);
  const { promise: released, resolve: release } = Promise.withResolvers();
  const before = (page) => page.route(/later(-strings-en\.json|\.wasm|\.css)$/, (route) => released.then(() => route.continue()));
  const guest = await visit(`/join/${code}`, { before });
  await host.settled(["near"]);
  await play(host, guest, "12");
  const boxes = () => guest.page.locator("main > .table :is(button, input, h1, p)").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const look = async () => [await guest.page.locator("main > .table").ariaSnapshot(), await boxes()];
  const early = await look();
  release();
  await guest.press("Settings");
  await expect(guest.button("Export")).toBeVisible();
  await guest.confirm("Close");
  await expect.poll(look).toEqual(early);
});

test("fault 21: a code joins however it is typed or pasted, and a wrong one offers a way on", async ({ visit }) => {
  const host = await visit("/online");
  const code = await invite(host);
  expect(code).toMatch(/^[BDFHJKMNPRSTWXZ]{6}$/);
  const guest = await visit("/online");
  const enter = async (text) => {
    await guest.page.getByLabel("Type its code").fill(text);
    await guest.press("Join");
  };
  await enter("hello");
  await expect(guest.page.getByText("That is not a code. A code has six letters, or nine for a club, all from B D F H")).toBeVisible();
  await enter("zzzzzz");
  await expect(guest.page.getByText("There is no game with that code.")).toBeVisible();
  const lower = code.toLowerCase();
  for (const text of [` ${lower.slice(0, 3)} - ${lower.slice(3)} `, host.page.url(), `मेरे साथ मनकाला खेलें! कोड: ${code}।`]) {
    await enter(text);
    await guest.shows(START);
    await guest.tab("Online");
  }
});

test("a third person watches, and the host can free a seat that the wrong browser took", async ({ friends, visit }) => {
  const { host, guest: wrong, code } = await friends();
  const friend = await visit(`/join/${code}`);
  await expect(friend.aside).toHaveText("Watching");
  await play(host, wrong, "1");
  await friend.shows(await host.position());
  await friend.pit("far-1").click();
  await expect(friend.caption).toContainText("Not yet");
  await expect(friend.button("Resign")).toHaveCount(0);

  await host.press("Free the seat");
  await host.confirm("Free the seat");
  await expect(wrong.page.getByText("The host has freed your seat")).toBeVisible();
  await friend.settled(["near"]);
  await play(friend, host, "2");
  await expect(host.button("Free the seat")).toHaveCount(0);
});

test("a player on another screen stays connected, and is called back for their turn", async ({ friends }) => {
  const { host, guest } = await friends(undefined, undefined, { time: "Clock" });
  await guest.tab("Learn");
  await host.sow(1);
  await expect(guest.page.getByText("It is your turn against your friend.")).toBeVisible();
  await expect(guest.page).toHaveTitle(/Your turn/);
  await expect(host.page.locator(".seat")).toContainText("Connected");
  await guest.press("Return");
  await play(guest, host, "2");
  await guest.tab("Games");
  await guest.reload();
  await expect(guest.page.getByText("Your online game goes on.")).toBeVisible();
  await expect(host.page.locator(".clock.running")).toHaveText(/^4:5\d$/);

  await guest.tab("Online");
  for (const name of ["Quick match", "Create invite"]) {
    await guest.press(name);
    await expect(guest.dialog).toContainText("Leave your online game?");
    await guest.confirm("Cancel");
  }
  await expect(host.page.locator(".seat")).toContainText("Connected");
  await guest.press("Disconnect");
  await guest.confirm("Disconnect");
  await expect(host.page.locator(".seat")).toContainText("Away");
});

test("another room's code asks before it leaves a game with a clock", async ({ friends, visit }) => {
  const { host, guest } = await friends(undefined, undefined, { time: "Clock" });
  const code = await invite(await visit("/online"));
  const typeCode = async () => {
    await guest.tab("Online");
    await guest.page.getByRole("textbox").fill(code);
    await guest.press("Join");
    await expect(guest.page.getByRole("heading", { level: 1 })).toHaveText("Leave your online game?");
  };
  await typeCode();
  await guest.press("Return");
  await play(host, guest, "1");

  await typeCode();
  await guest.press("Disconnect");
  await guest.shows("4,4,4,4,4,4,0,4,4,4,4,4,4,0");
  await expect(host.page.locator(".seat")).toContainText("Away");
});

test("a wrong code in mid-game is explained on a small screen, with the way back", async ({ friends, baseURL }) => {
  const { host, guest } = await friends(baseURL, baseURL, { time: "Clock", viewport: { width: 320, height: 568 } });
  await guest.tab("Online");
  await guest.page.getByRole("textbox").fill("abc1");
  await guest.page.keyboard.press("Enter");
  const bottom = async (locator) => locator.boundingBox().then(({ y, height }) => y + height);
  const tabs = await guest.page.getByRole("navigation").boundingBox();
  await expect.poll(() => bottom(guest.page.getByText("That is not a code."))).toBeLessThan(tabs.y);

  await guest.page.getByRole("textbox").fill("ZZZZZZ");
  await guest.press("Join");
  await expect(guest.page.getByRole("heading", { level: 1 })).toHaveText("Leave your online game?");
  await guest.press("Disconnect");
  await expect(guest.page.getByText("You left an online game open.")).toBeVisible();
  await guest.press("Return");
  await play(host, guest, "1");
});

test("faults 41 and 65: an invite is listed until it is dropped, and then the friend reads that it was withdrawn", async ({ visit }) => {
  const host = await visit("/online");
  const code = await invite(host);
  await host.open("/online");
  await host.page.getByRole("link", { name: `Your invite ${code}` }).click();
  await host.press("Drop this invite");
  await expect(host.dialog).toContainText("Its link and its code stop working.");
  await host.confirm("Drop this invite");
  await expect(host.button("Create invite")).toBeVisible();
  await expect.poll(() => host.savedKeys("seat")).toEqual([]);
  await expect((await visit(`/join/${code}`)).page.getByRole("status")).toHaveText("This invite has been withdrawn.");
});

test("the question about dropping an invite goes when the friend joins", async ({ visit }) => {
  const host = await visit("/online");
  const code = await invite(host);
  await host.press("Drop this invite");
  await expect(host.dialog).toBeVisible();
  await visit(`/join/${code}`);
  await expect(host.dialog).toBeHidden();
  await expect(host.button("Resign")).toBeEnabled();
});

test("resigning loses, or calls the game off before both have moved", async ({ friends }) => {
  const { host, guest } = await friends();
  const resign = async () => {
    await guest.press("Resign");
    await guest.confirm("Resign");
  };
  await resign();
  await expect(host.headline).toHaveText("Game called off");
  expect(await host.savedKeys("finished")).toEqual([]);
  await host.press("Rematch");
  await expect(guest.caption).toContainText("Friend wants a rematch.");
  await guest.press("Rematch");
  await Promise.all([host.settled(["near", "far"]), guest.settled(["near", "far"])]);
  await play(host, guest, "12");
  await resign();
  await expect(host.headline).toHaveText("You win");
  await expect(host.caption).toContainText("Friend resigned.");
  expect(await host.settled()).toBe("none");
  expect(await host.savedKeys("finished")).toHaveLength(1);
});

test("reactions arrive in the reader's language, and can be muted", async ({ friends }) => {
  const { host, guest } = await friends();
  await guest.press("हिन्दी");
  await host.press("React");
  await host.confirm("🍀 Good luck!");
  await expect(guest.page.locator(".flash")).toHaveText("दोस्त: 🍀 शुभकामनाएं!");

  await host.press("React");
  await host.page.getByRole("switch", { name: "Reactions" }).uncheck();
  await host.confirm("Close");
  await guest.press("कुछ कहें");
  await guest.confirm("👋 नमस्ते!");
  await expect(guest.page.locator(".flash")).toHaveText("आप: 👋 नमस्ते!");
  await play(host, guest, "1");
  expect((await host.heard()).join()).not.toContain("Hello");
});

test("faults 2 and 5: a guest sees the house rules on joining, and the server keeps them", async ({ visit }) => {
  const host = await visit("/online");
  await host.page.getByText("House rules", { exact: true }).click();
  await host.choose("Stones in each pit", "3");
  await host.page.getByRole("switch", { name: "Empty capture" }).check();
  const guest = await visit(`/join/${await invite(host)}`);
  await expect(guest.button("3 stones · Empty capture")).toBeVisible();
  await play(host, guest, "451");
  await play(host, guest, "2");
  expect.soft(await faultsAtEverySize(guest.page, true)).toEqual([]);
  await guest.reload();
  await agree(host, guest);
  await expect(guest.button("3 stones · Empty capture")).toBeVisible();
});

test("the online table fits every screen and passes axe, in both languages", async ({ friends }) => {
  const { host, guest } = await friends(undefined, undefined, { colorScheme: "dark", time: "Clock" });
  await host.press("हिन्दी");
  for (const { page } of [host, guest]) {
    expect.soft(await axeFaults(page)).toEqual([]);
    expect.soft(await faultsAtEverySize(page, true)).toEqual([]);
  }
});

test("one's own move starts at once, and moves that arrive together are all shown in order", async ({ friends, wire, baseURL }) => {
  const network = await wire(baseURL);
  const { host, guest } = await friends(network.url, baseURL, { saved: { settings: settings({ speed: "fast" }) } });
  network.cut();
  await host.sow(3);
  await host.sow(6);
  await host.shows("4,4,0,5,5,0,2,5,5,5,5,4,4,0");
  await expect(host.aside).toHaveText("Reconnecting…");
  await guest.shows(START);
  network.mend();
  await agree(host, guest);
  const sowings = (await guest.heard()).flatMap((line) => line.match(/from pit (\d)/)?.[1] ?? []);
  expect(sowings).toEqual(["3", "6"]);
});

test("fault 60: a host who is typing their name keeps the box when the friend joins", async ({ visit }) => {
  const host = await visit("/online");
  const code = await invite(host);
  await host.page.getByLabel("Your name").pressSequentially("Ra");
  const guest = await visit(`/join/${code}`);
  await expect(host.button("Go to the game")).toBeVisible();
  await host.page.keyboard.type("vi 42");
  await host.page.keyboard.press("Enter");
  await host.settled(["near"]);
  await expect(guest.page.getByRole("heading", { level: 1 })).toHaveText("Ravi 42");
  await guest.shows(START);
});

test("a nameless player is asked once, after their first move, and the friend's table takes the name", async ({ friends }) => {
  const { host, guest } = await friends();
  const box = (player) => player.page.getByRole("textbox", { name: "Your name" });
  await expect(box(host)).toBeHidden();
  await play(host, guest, "1");
  await expect(host.caption).toContainText("What is your name?");
  expect([...(await axeFaults(host.page)), ...(await faultsAtEverySize(host.page, true))]).toEqual([]);
  await box(host).pressSequentially("Asha 3");
  await play(host, guest, "1");
  await box(host).press("Enter");
  await expect(box(host)).toBeHidden();
  await expect(guest.page.getByRole("heading", { level: 1 })).toHaveText("Asha 3");

  await expect(box(guest)).toBeVisible();
  await guest.reload();
  await play(host, guest, "23");
  await expect(guest.button("Add name")).toBeVisible();
  await expect(box(guest)).toBeHidden();
});
