// The ready package, as the deploy branch holds it. `cargo xtask package` makes it.

import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { invite } from "./online/friends.js";
import { expect, test } from "./support/player.js";
import { startServer } from "./support/server.js";

const ROOT = join(import.meta.dirname, "..");
const run = promisify(execFile);

/** Publishes the package twice, as the workflow would, and returns a clone of the branch. */
async function cloneBranch(scratch) {
  const [remote, source, clone] = ["remote", "source", "clone"].map((name) => join(scratch, name));
  const [folder] = fs.globSync(join(ROOT, "target/package/*/"));
  const identity = Object.fromEntries(["AUTHOR", "COMMITTER"].flatMap((role) => [[`GIT_${role}_NAME`, "Test"], [`GIT_${role}_EMAIL`, "test@example.test"]]));
  const options = { cwd: source, env: { ...process.env, ...identity } };
  await run("git", ["init", "--bare", remote]);
  await run("git", ["clone", remote, source]);
  await run("git", ["commit", "--allow-empty", "--message", "Source"], options);
  for (let build = 0; build < 2; build++) await run(join(ROOT, "xtask/package/publish.sh"), [folder], options);
  await run("git", ["clone", "--branch", "deploy", remote, clone]);
  expect((await run("git", ["rev-list", "--count", "HEAD"], { cwd: clone })).stdout.trim()).toBe("2");
  return clone;
}

/** As much of Cloudflare's API as a deploy asks for. It calls back as each deploy lists its files. */
async function standInApi(onUpload) {
  const answers = [
    [/assets-upload-session$/, { jwt: "token", buckets: [] }],
    [/workers\/subdomain$/, { subdomain: "owner" }],
    [/scripts$/, []],
    [/services\/mancala$/, { default_environment: { script: { tag: "tag", last_deployed_from: "wrangler" } } }],
    [/deployments$/, { deployments: [] }],
    [/secrets$/, []],
    [/workers\/workers\/mancala$/, { subdomain: { enabled: true, url: "https://mancala.owner.workers.dev" } }],
    [/./, { enabled: true, deployment_id: "0".repeat(32) }],
  ];
  const api = http.createServer(async (request, response) => {
    const [path, body] = [request.url.split("?")[0], await text(request)];
    if (path.endsWith("assets-upload-session")) onUpload(JSON.parse(body).manifest);
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ success: true, errors: [], messages: [], result: answers.find(([route]) => route.test(path))[1] }));
  });
  await once(api.listen(0, "127.0.0.1"), "listening");
  return api;
}

test("the deploy branch deploys with its own address in chat previews, and plays with wrangler alone", async ({ visit }, info) => {
  const [root, uploads] = [await cloneBranch(info.outputPath()), []];
  const picture = () => fs.readFileSync(join(root, "dist/join.html"), "utf8").match(/og:image" content="(.*?)"/)[1];
  const api = await standInApi((files) => uploads.push({ hash: files["/join.html"].hash, picture: picture() }));
  const env = {
    ...process.env,
    MANCALA_ORIGIN: "",
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${api.address().port}`,
    CLOUDFLARE_API_TOKEN: "token",
    CLOUDFLARE_ACCOUNT_ID: "account",
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_HIDE_BANNER: "true",
    WRANGLER_LOG_PATH: info.outputPath("logs"),
  };
  await run("npm", ["run", "deploy"], { cwd: root, env }).finally(() => api.close());
  expect(uploads.map(({ picture }) => picture)).toEqual(["/icons/preview.png", "https://mancala.owner.workers.dev/icons/preview.png"]);
  expect(uploads[1].hash).not.toBe(uploads[0].hash);
  expect(picture()).toBe("/icons/preview.png");

  const server = await startServer({ root });
  try {
    const host = await visit(`${server.url}/online`);
    await invite(host);
    const guest = await visit(host.page.url());
    await host.settled(["near"]);
    await host.sow(1);
    await guest.shows("4,4,4,4,4,4,0,0,5,5,5,5,4,0");
  } finally {
    await server.stop();
  }
});
