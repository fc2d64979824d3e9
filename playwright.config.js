import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const chromium = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
if (!chromium) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its path");
/** The same engine with no browser around it. It needs a fifth less time, and has no notifications. */
const shell = onPath("chromium-headless-shell") ?? chromium;
/** The tests that need only the page. The others ask about installing, or come to the offer of notifications. */
const IN_SHELL = /\bapp\/(?!offline|monkey)(?!.*invite)/;

// Each new window would draw the address bar's pop-ups, which costs more than most tests do. This
// list replaces Playwright's own, so it repeats those of its entries that matter here.
const NEEDLESS = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,DestroyProfileOnBrowserClose";

const launch = (executablePath) => ({ launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic", `--disable-features=${NEEDLESS}`] } });

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.js",
  globalSetup: "./tests/support/shared-server.js",
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  // Generous, as two cores run both browsers and the servers. Only a failing test waits this long.
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    // Each worker reads this file again, after the global set-up has set the variable.
    baseURL: process.env.BASE_URL,
    locale: "en-US",
    screenshot: "only-on-failure",
    ...launch(chromium),
  },
  projects: [
    { name: "shell", grep: IN_SHELL, use: launch(shell) },
    { name: "browser", grepInvert: IN_SHELL },
  ],
});
