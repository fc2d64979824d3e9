// A class, from the link to the podium.

import fs from "node:fs";
import { axeFaults, faultsAtEverySize } from "../support/inspect.js";
import { expect, invite, play, test } from "./friends.js";

const link = (player, name) => player.page.getByRole("link", { name, exact: true });
const toggle = (player, name) => player.page.getByRole("switch", { name }).click();
const table = (player) => new URL(player.page.url()).pathname;

async function join(player, name) {
  await player.page.getByLabel("Your name").fill(name);
  await player.press("Join club");
  return Object.assign(player, { name });
}

/** Each name in the standings with its points. */
async function points(player) {
  const read = (rows) => rows.map((row) => [row.querySelector("bdi").textContent, Number(row.dataset.points)]);
  return Object.fromEntries(await player.page.locator("[data-member]").evaluateAll(read));
}

/** Waits until all are at boards, and gives them in pairs. In each, the first is the earlier in `players`. */
async function seated(players) {
  await Promise.all(players.map((player) => player.settled(["near", "far"])));
  return [...Map.groupBy(players, table).values()];
}

/** The first wins both games of a pairing, and both go back to the club, unless one is the `lingerer`. */
async function winBoth([winner, loser], lingerer) {
  for (const onward of ["Next game", "Club"]) {
    await seated([winner, loser]);
    await play(winner, loser, "12");
    await loser.press("Resign");
    await loser.confirm("Resign");
    const going = [winner, loser].filter((player) => player !== lingerer || onward !== "Club");
    await Promise.all(going.map((player) => player.press(onward)));
  }
}

test("a tournament of five, one late and one absent: from Create club to the podium, and offline afterwards", async ({ visit }) => {
  test.slow();
  const teacher = await visit("/online");
  await teacher.press("Create club");
  await teacher.page.getByLabel("Club name").fill("Class <5B>");
  await teacher.page.getByLabel("Your name").fill("Teacher");
  await teacher.choose("Time", "Clock");
  await teacher.press("Create club");
  const code = await teacher.page.locator("[data-club-code]").textContent();
  await expect(teacher.page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  teacher.name = "Teacher";

  // One copies the code from the blackboard, and the others follow the link.
  const asha = await visit("/online", { serviceWorkers: "allow" });
  await asha.page.getByLabel(/Type its code/).fill(code.toLowerCase().replace(/.../g, "$& "));
  await asha.press("Join");
  await expect(asha.page.getByRole("heading", { level: 1 })).toHaveText("Class <5B>");
  await expect(asha.page.locator("body")).not.toContainText("Teacher");
  expect(await axeFaults(asha.page)).toEqual([]);
  await join(asha, "=Asha");
  const ravi = await join(await visit(`/club/${code}`), "रवि");
  const absent = await join(await visit(`/club/${code}`), "Meena");
  const projector = await teacher.newTab(`/club/${code}?view=projector`);
  await expect(projector.page.locator("[data-member]")).toHaveCount(4);
  await expect(projector.page.locator("[data-club-code]")).toHaveText(code);

  // Meena is paired, and then goes home.
  await teacher.press("Start round");
  const pairs = await seated([teacher, asha, ravi, absent]);
  await absent.page.close();
  const [[stoodUp], [winner, loser]] = pairs[0].includes(absent) ? pairs : pairs.toReversed();
  await expect(projector.page.locator(".live-board")).toHaveCount(2);
  const late = await join(await visit(`/club/${code}`), "Kiran");
  await expect(late.page.getByText("You play from the next one.")).toBeVisible();
  await late.page.locator("[data-pairing]").filter({ hasText: winner.name }).getByRole("link", { name: "Watch" }).click();
  await expect(late.page.getByRole("heading", { level: 1 })).toHaveText(new RegExp(`${winner.name}|${loser.name}`));
  await winBoth([winner, loser]);
  await late.press("Club");
  const expected = { [winner.name]: 2, [loser.name]: 0, [stoodUp.name]: 0, Meena: 0 };
  await expect.poll(() => points(late)).toEqual(expected);

  await teacher.open(`/club/${code}`);
  await teacher.press("End round");
  await teacher.confirm("End round");
  await toggle(teacher, "Set or correct results");
  await teacher.page.locator("[data-pairing]").filter({ hasText: "Meena" }).getByRole("button", { name: stoodUp.name }).first().click();
  Object.assign(expected, { [stoodUp.name]: 1 });
  await expect.poll(() => points(teacher)).toEqual(expected);
  expect([await axeFaults(teacher.page), await faultsAtEverySize(teacher.page, false)]).toEqual([[], []]);
  await projector.page.close();

  await teacher.press("Start round");
  expected.Kiran = 0;
  for (const pair of await seated([winner, loser, stoodUp, late])) {
    await winBoth(pair, asha);
    expected[pair[0].name] += 2;
  }
  await teacher.press("Finish tournament");
  await teacher.confirm("Finish tournament");
  await expect(asha.page.getByRole("list", { name: "Podium" }).locator("[data-rank='1']")).toContainText(winner.name);
  expect(await points(asha)).toEqual(expected);
  const [download] = await Promise.all([teacher.page.waitForEvent("download"), teacher.press("Save as CSV")]);
  expect(fs.readFileSync(await download.path(), "utf8")).toContain("रवि");
  await late.page.getByRole("button", { name: "Review game 2" }).first().click();
  await expect(late.page.locator("[data-ply]")).toHaveCount(2);

  await asha.page.evaluate(() => navigator.serviceWorker.ready);
  await asha.reload();
  await expect.poll(() => points(asha)).toEqual(expected);
  await asha.tab("Online");
  await asha.page.context().setOffline(true);
  await asha.reload();
  await asha.page.locator(`[data-club="${code}"]`).click();
  await expect(asha.page.getByText("This is the club as you last saw it.")).toBeVisible();
  expect(await points(asha)).toEqual(expected);
});

test("an invite points a group to a club, and whoever opens it too late can invite in turn", async ({ visit }) => {
  const host = await visit("/online");
  const code = await invite(host);
  await expect(link(host, "For a group, make a club.")).toHaveAttribute("href", "/club");
  await (await visit(`/join/${code}`)).settled();
  const third = await visit(`/join/${code}`);
  await expect(third.caption).toContainText("Someone else has taken this seat");
  await third.press("Invite a friend");
  await expect(third.page.locator("[data-room-code]")).toHaveText(new RegExp(`^(?!${code})[A-Z]{6}$`));
});
