// Reloads, dead sockets, absences and restarts.

import { hibernation } from "../support/hibernation.js";
import { anotherBuild, startServer } from "../support/server.js";
import { WHOLE_GAME, agree, expect, invite, play, test } from "./friends.js";

const comeBack = (player) => player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

test("a reload resumes the seat, and a second tab takes it over", async ({ friends }) => {
  const { host, guest, code } = await friends();
  await play(host, guest, "1");
  await guest.reload();
  await play(host, guest, "2");
  const second = await host.newTab(`/join/${code}`);
  await expect(host.page.getByText("This game is now open in another tab.")).toBeVisible();
  await play(second, guest, "3");
  await host.press("Play here");
  await agree(guest, host);
  await expect(second.button("Play here")).toBeVisible();
});

test("offline and back, the game goes on by itself", async ({ friends, wire, baseURL }) => {
  const network = await wire(baseURL);
  const { host, guest } = await friends(baseURL, network.url);
  await guest.page.context().setOffline(true);
  network.cut();
  await expect(guest.caption).toContainText("The connection is down");
  await expect(host.page.locator(".seat")).toContainText("Away");
  await host.sow(1);
  network.mend();
  await guest.page.context().setOffline(false);
  await agree(host, guest);
  await expect(host.page.locator(".seat")).toContainText("Connected");
});

test("fault 16: a move whose answer is lost applies once, and a silent socket is replaced", async ({ friends, wire, baseURL }) => {
  const network = await wire(baseURL);
  const { host, guest } = await friends(network.url, baseURL);
  network.loseAnswers();
  await play(host, guest, "36");
  await play(guest, host, "21");
  expect((await guest.heard()).filter((line) => line.includes("sowed"))).toHaveLength(4);

  network.fallSilent();
  await guest.press("Resign");
  await guest.confirm("Resign");
  await expect(guest.headline).toHaveText("Friend wins");
  await comeBack(host);
  await expect(host.caption).toContainText("Friend resigned.");
});

test("a move that the server refuses is visibly taken back", async ({ friends, wire, baseURL }) => {
  const network = await wire(baseURL);
  const { host, guest } = await friends(network.url, baseURL);
  await play(host, guest, "12");
  const before = await host.position();
  network.suspend();
  await guest.press("Resign");
  await guest.confirm("Resign");
  await expect(guest.headline).toHaveText("Friend wins");
  await host.sow(4);
  network.mend();
  await comeBack(host);
  await expect(host.banner).toContainText("Your last move did not count");
  await host.shows(before);
});

test("a room that hibernates in mid-game wakes with the game", async ({ friends }) => {
  const server = await startServer({ vars: { LOG_WAKING: 1 } });
  const { host, guest } = await friends(server.url);
  await play(host, guest, "12");
  await hibernation(server, () => play(host, guest, "45"));
  await guest.reload();
  await agree(host, guest);
  await server.stop();
});

test("a game outlives a killed server, and the old build finishes it against the new one", async ({ friends }) => {
  const server = await startServer();
  const { host, guest } = await friends(server.url);
  await play(host, guest, WHOLE_GAME.slice(0, 4));
  await server.kill();
  await expect(host.aside).toHaveText("Reconnecting…");
  const next = anotherBuild();
  await server.restart({ assets: next.folder });
  for (const { page } of [host, guest]) await expect(page.locator(".seat")).toContainText("Connected", { timeout: 30_000 });
  await guest.reload();
  await expect(guest.page.locator(".brand")).toHaveText(next.name);
  await expect(host.page.locator(".brand")).toHaveText("Mancala");
  await play(host, guest, WHOLE_GAME.slice(4));
  await expect(host.headline).toHaveText("You win 26–22");
  await server.stop();
});

test("fault 14: an invite outlives its suspended host, and no timer runs", async ({ visit, wire, hurried }) => {
  const network = await wire(hurried.url);
  const host = await visit(`${network.url}/online`);
  const code = await invite(host);
  network.suspend();
  const guest = await visit(`${hurried.url}/join/${code}`);
  await expect(guest.page.locator(".seat")).toContainText("Away");
  network.mend();
  await comeBack(host);
  await host.settled(["near"]);
  await play(host, guest, "1");
});

test("an app of another protocol version is told what to do", async ({ visit }) => {
  for (const [version, advice] of [[0, "too old to play online. Update it"], [99, "Try again in a few minutes"]]) {
    const askAs = (version) => {
      window.WebSocket = class extends WebSocket {
        constructor(address) {
          super(address.replace(/v=\d+/, `v=${version}`));
        }
      };
    };
    const me = await visit("/join/BDFHJK", { before: (page) => page.addInitScript(askAs, version) });
    await expect(me.page.getByRole("status")).toContainText(advice);
  }
});
