// Publishes the built app in the working folder. Its arguments go to `wrangler deploy`.
//
// Chat apps take a preview's picture only by its full address, and wrangler knows the site's address
// only once it has deployed. So pages that lack it are given it, and deployed again.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PICTURE = 'property="og:image" content="';

/** @returns {string[]} The addresses and routes at which the site now answers. */
function deploy() {
  const folder = fs.mkdtempSync(join(tmpdir(), "mancala-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  // Cloudflare's own builds read wrangler's report, from the place that they name.
  const reports = process.env.WRANGLER_OUTPUT_FILE_DIRECTORY ?? folder;
  const report = process.env.WRANGLER_OUTPUT_FILE_PATH ?? join(reports, `wrangler-output-${Date.now()}.json`);
  const { status, error } = spawnSync("wrangler", ["deploy", ...process.argv.slice(2)], {
    stdio: "inherit",
    env: { ...process.env, WRANGLER_OUTPUT_FILE_PATH: report },
    shell: process.platform === "win32",
  });
  if (error) console.error(`wrangler did not start (${error.message}); run npm install, and then npm run deploy`);
  if (status !== 0) process.exit(status ?? 1);
  const entries = fs.readFileSync(report, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  return entries.findLast(({ type }) => type === "deploy")?.targets ?? [];
}

/** @param {string[]} targets Such as `https://a.workers.dev` and `a.example (custom domain)`. */
function originOf(targets) {
  const domain = targets.find((target) => target.includes(" (custom domain"));
  return domain ? `https://${domain.split(" ")[0]}` : targets.find((target) => target.startsWith("https://"));
}

const targets = deploy();
const origin = process.env.MANCALA_ORIGIN?.replace(/\/+$/, "") || originOf(targets);
const pages = fs.globSync("dist/**/*.html").map((file) => [file, fs.readFileSync(file, "utf8")]).filter(([, page]) => page.includes(`${PICTURE}/`));
if (origin && targets.length > 0 && pages.length > 0) {
  console.log(`Deploying again, with ${origin} in the chat previews`);
  // The next deploy may have another address.
  process.on("exit", () => pages.forEach(([file, page]) => fs.writeFileSync(file, page)));
  for (const [file, page] of pages) fs.writeFileSync(file, page.replace(PICTURE, PICTURE + origin));
  deploy();
}
