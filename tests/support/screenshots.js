// Takes the manifests' screenshots from the app as it was last built, and writes them to public/screenshots/:
//
//     cargo xtask build --dev
//     cargo xtask exec node tests/support/screenshots.js

import { globSync, mkdirSync, readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import sharp from "sharp";
import config from "../../playwright.config.js";
import { startServer } from "./server.js";

const MIDDLE_GAME = "/?position=2,0,7,6,1,3,6,5,1,0,8,2,3,4&vs=medium";

/** @type {Record<string, [address: string, sign: string] | undefined>} What each shows, and what tells that it is all there. */
const SCENES = {
  play: [MIDDLE_GAME, "[data-board][aria-busy=false]"],
  analysis: ["/analysis?moves=36", "[data-pit][data-value]"],
};

mkdirSync("public/screenshots", { recursive: true });
const server = await startServer();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  for (const manifest of globSync("public/*.webmanifest")) {
    const { lang, screenshots } = JSON.parse(readFileSync(manifest, "utf8"));
    for (const { src, sizes, form_factor } of screenshots) {
      const scene = SCENES[/(\w+)-/.exec(src)?.[1] ?? ""];
      if (!scene) throw new Error(`${src} names no scene`);
      const scale = form_factor === "narrow" ? 2 : 1;
      const [width, height] = sizes.split("x").map((/** @type {string} */ pixels) => Number(pixels) / scale);
      const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale, reducedMotion: "reduce", serviceWorkers: "block" });
      await page.goto(`${server.url}${scene[0]}&game=kalah&lang=${lang}`);
      await page.locator(scene[1]).first().waitFor();
      await page.waitForLoadState("networkidle");
      const { size } = await sharp(await page.screenshot()).webp().toFile(`public${src}`);
      console.log(`${src}: ${size} bytes`);
      await page.close();
    }
  }
} finally {
  await browser.close();
  await server.stop();
}
