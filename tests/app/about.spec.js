// The About page.

import { expect, test } from "../support/player.js";

test("Settings and the Online tab lead to About, which shows a contact once the host has given one", async ({ visit }) => {
  const me = await visit("/online");
  await me.page.getByRole("link", { name: "What the server keeps" }).click();
  await expect(me.page.getByText("no ads, no tracking")).toBeVisible();
  await expect(me.page.getByText("The server keeps each table’s game")).toBeVisible();
  await me.tab("Play");
  await me.page.route("**/contact.txt", (route) => route.fulfill({ body: "Ask <b>The office</b>\noffice@school.example" }));
  await me.press("Settings");
  await me.dialog.getByRole("link", { name: "About Mancala" }).click();
  await expect(me.page.getByText("Ask <b>The office</b>")).toBeVisible();
  await expect(me.page.getByRole("link", { name: "office@school.example" })).toHaveAttribute("href", "mailto:office@school.example");
});
