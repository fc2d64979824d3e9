// The built app and its API under the real `wrangler dev`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const ROOT = join(import.meta.dirname, "../..");
const WRANGLER = join(ROOT, "node_modules/wrangler/bin/wrangler.js");
const HOST = "127.0.0.1";
const START_TIMEOUT_MS = 60_000;

export const DIST = join(ROOT, "dist");

/** What to undo when this process exits, so that a failed test leaves nothing behind. */
const cleanUps = new Set();
process.on("exit", () => [...cleanUps].reverse().forEach((cleanUp) => cleanUp()));

/**
 * Starts a server, and resolves once it answers. Every option may be left out.
 *
 * - `root`: the folder of the build, with its wrangler.toml; this checkout by default
 * - `script`: what to run in place of the built server
 * - `vars`: wrangler variables, over those of wrangler.toml
 * - `assets`: the site's folder; `dist/` by default
 * - `persist`: the folder for Durable Object storage; a temporary one by default
 * - `port`: a free one by default
 */
export async function startServer(options = {}) {
  const server = new Server(options.port ?? (await freePort()));
  await server.restart(options);
  return server;
}

class Server {
  #scratch = temporaryFolder();
  #options = {};
  #killGroup;
  /** All that wrangler has printed. */
  log = "";

  constructor(port) {
    this.port = port;
    this.url = `http://${HOST}:${port}`;
  }

  /** Ends the server as a crash would, with no goodbye on any socket. Storage is kept. */
  async kill() {
    if (!this.#killGroup) return;
    this.#killGroup();
    cleanUps.delete(this.#killGroup);
    this.#killGroup = undefined;
    while (await isListening(this.port)) await sleep(20);
  }

  /** Kills the server if it runs, and starts it on the same port. `changes` replace earlier options. */
  async restart(changes = {}) {
    await this.kill();
    const { root = ROOT, script = [], vars = {}, assets = join(root, "dist"), persist = join(this.#scratch, "state") } = Object.assign(this.#options, changes);
    this.storage = persist;
    if (!fs.existsSync(join(assets, "index.html"))) throw new Error(`${assets} has no site: run cargo xtask build`);
    const flags = [
      script,
      ["--ip", HOST, "--port", this.port, "--inspector-port", 0, "--assets", assets, "--persist-to", persist],
      Object.entries(vars).flatMap(([name, value]) => ["--var", `${name}:${value}`]),
    ];
    const wrangler = spawn(process.execPath, [WRANGLER, "dev", ...flags.flat()], {
      cwd: root,
      // A process group of its own, so that one signal reaches workerd too.
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
      env: {
        ...process.env,
        WRANGLER_SEND_METRICS: "false",
        CLOUDFLARE_CF_FETCH_ENABLED: "false",
        // The banner looks for a newer version.
        WRANGLER_HIDE_BANNER: "true",
        X_LOCAL_OBSERVABILITY: "false",
        // Servers that shared a registry would find each other, as they have one name.
        WRANGLER_REGISTRY_PATH: fs.mkdtempSync(join(this.#scratch, "registry-")),
        WRANGLER_LOG_PATH: join(this.#scratch, "logs"),
      },
    });
    this.#killGroup = () => killGroup(wrangler.pid);
    cleanUps.add(this.#killGroup);
    try {
      await this.#ready(wrangler);
    } catch (error) {
      this.#killGroup();
      throw new Error(`wrangler did not start:\n${this.log}`, { cause: error });
    }
  }

  /** Ends the server for good, and removes its temporary storage. */
  async stop() {
    await this.kill();
    remove(this.#scratch);
  }

  async #ready(wrangler) {
    const earlier = this.log.length;
    const signal = AbortSignal.timeout(START_TIMEOUT_MS);
    await new Promise((resolve, reject) => {
      const onOutput = (text) => {
        this.log += text;
        if (text.includes("Ready on") && this.log.includes(this.url, earlier)) resolve();
      };
      for (const stream of [wrangler.stdout, wrangler.stderr]) stream.setEncoding("utf8").on("data", onOutput);
      wrangler.on("error", reject).on("close", (code) => reject(new Error(`it exited with ${code}`)));
      signal.onabort = () => reject(signal.reason);
    });
    await (await fetch(this.url, { signal })).text();
  }
}

/** A site's hashed folder, such as `/assets/1a2b3c4d`. */
export function assetsOf(site = DIST) {
  return `/assets/${fs.readdirSync(join(site, "assets"))[0]}`;
}

/**
 * Makes the next release from a temporary copy of `dist/`. Deploy it with `server.restart({ assets: folder })`.
 *
 * In English it calls itself `name`. Its wasm modules import under other names, so that none of them
 * runs with a script of this build, and a page that mixed the two would fail.
 */
export function anotherBuild() {
  const [folder, name] = [temporaryFolder(), "Mancala Next"];
  const [old, assets] = [assetsOf(DIST), `/assets/${crypto.randomUUID().slice(0, 8)}`];
  fs.cpSync(DIST, folder, { recursive: true });
  fs.renameSync(join(folder, old), join(folder, assets));
  const replace = (files, from, to) => {
    // Latin-1 keeps every byte of a wasm file.
    const texts = fs.globSync(files, { cwd: folder }).map((file) => [join(folder, file), fs.readFileSync(join(folder, file), "latin1")]);
    if (!texts.some(([, text]) => text.match(from))) throw new Error(`${from} is not in ${files}`);
    for (const [file, text] of texts) fs.writeFileSync(file, text.replaceAll(from, to), "latin1");
  };
  replace(["**/*.html", "sw.js", "_headers"], old, assets);
  replace("assets/*/strings-en.json", '"Mancala"', `"${name}"`);
  // A name in a wasm file must keep its length.
  replace("assets/*/*.{js,wasm}", /_bg\.js|__wasm_split/g, (part) => part.toUpperCase());
  return { folder, assets, name };
}

export async function freePort() {
  const probe = net.createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function isListening(port) {
  const socket = net.connect(port, HOST);
  return once(socket, "connect").then(() => true, () => false).finally(() => socket.destroy());
}

function killGroup(pid) {
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

function temporaryFolder() {
  const folder = fs.mkdtempSync(join(tmpdir(), "mancala-"));
  cleanUps.add(() => remove(folder));
  return folder;
}

function remove(folder) {
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
