// What a phone does with a push.

import { expect } from "./friends.js";

/** Opens a page of the player's that is not the app, with DevTools' hold on their service worker. */
async function besideTheApp(player, origin) {
  const page = await player.page.context().newPage();
  await page.goto(`${origin}/robots.txt`);
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) => devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first)));
  await devtools.send("ServiceWorker.enable");
  return { page, devtools, registrationId: (await registered).registrationId };
}

export const tray = (page) => page.evaluate(async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body, data }) => ({ body, data })));

/** Hands a push to the player's real service worker, and gives the notification that it shows. */
export async function deliver(player, origin, data) {
  const { page, devtools, registrationId } = await besideTheApp(player, origin);
  const { body, navigate } = JSON.parse(data).notification;
  // Chromium forgets a notification that is listed while it is still being shown.
  await expect(async () => {
    await devtools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
    await expect.poll(() => tray(page), { timeout: 3000 }).toContainEqual({ body, data: navigate });
  }).toPass({ timeout: 30_000 });
  await page.close();
  return { body, navigate };
}
