// How the host serves the built files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import sharp from "sharp";
import { DIST, assetsOf } from "./support/server.js";

test("each route gets its own page, with no redirect", async ({ request }) => {
  const pages = { "/": "index", "/join/ABCDEF": "join", "/oware/join/ABCDEF": "oware/join", "/review?moves=3621": "review" };
  for (const name of ["online", "learn", "hi/learn", "ta/learn", "games", "analysis", "about"]) pages[`/${name}`] = name;
  for (const [route, name] of Object.entries(pages)) {
    const response = await request.get(route, { maxRedirects: 0 });
    expect(response.status(), route).toBe(200);
    expect(await response.text(), route).toBe(readFileSync(join(DIST, `${name}.html`), "utf8"));
    expect(response.headers()["content-security-policy"]).toMatch(/script-src 'self' 'wasm-unsafe-eval' 'sha256-\S+'; style-src 'self' 'sha256-\S+' 'sha256-\S+';/);
  }
});

test("only this build's hashed files are cached for good", async ({ request }) => {
  const caching = async (path) => (await request.get(path)).headers()["cache-control"];
  expect(await caching(`${assetsOf()}/app.js`)).toContain("immutable");
  for (const path of ["/", "/sw.js", "/manifest.webmanifest", "/assets/00000000/app.js"]) {
    expect(await caching(path), path).toContain("max-age=0");
  }
});

test("the manifests describe one app, and every picture has its stated size", async ({ request }) => {
  const manifest = async (name) => (await request.get(`/${name}.webmanifest`)).json();
  const english = await manifest("manifest");
  const screenshots = [...english.screenshots];
  for (const [lang, script] of [["hi", /^\p{Script=Devanagari}/u], ["ta", /^\p{Script=Tamil}/u]]) {
    const words = expect.stringMatching(script);
    const own = english.screenshots.map((shot) => ({ ...shot, src: shot.src.replace("-en.", `-${lang}.`), label: words }));
    expect(await manifest(`manifest-${lang}`)).toEqual({ ...english, lang, name: words, short_name: words, description: words, screenshots: own });
    screenshots.push(...own);
  }
  expect(english.icons.map((icon) => icon.purpose)).toContain("maskable");

  const others = [
    { src: "/icons/favicon.png", sizes: "48x48" },
    { src: "/icons/apple-touch-icon.png", sizes: "180x180" },
    { src: "/icons/preview.png", sizes: "1200x630" },
  ];
  for (const { src, sizes } of [...english.icons, ...screenshots, ...others]) {
    const { width, height } = await sharp(await (await request.get(src)).body()).metadata();
    expect(`${width}x${height}`, src).toBe(sizes);
  }
});
