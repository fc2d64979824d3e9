// Stock Firefox and WebKit, which Playwright cannot drive. Each gives `open`, `run`, `click`,
// `screenshot` and `quit`, over the browser's own WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { freePort } from "../support/server.js";

const onPath = (...names) => names.find((name) => process.env.PATH.split(delimiter).some((folder) => fs.existsSync(join(folder, name))));

/** Starts a program in a home of its own, and returns what ends it and all that it started. */
function launch(program, makeArguments, env = {}) {
  const home = fs.mkdtempSync(join(tmpdir(), "mancala-"));
  const child = spawn(program, makeArguments(home), { detached: true, stdio: "ignore", env: { ...process.env, HOME: home, ...env } });
  return () => {
    process.kill(-child.pid, "SIGKILL");
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}

async function whenListening(connect) {
  let result;
  await expect(async () => (result = await connect())).toPass({ timeout: 60_000, intervals: [200] });
  return result;
}

async function firefox(program) {
  const port = await freePort();
  const flags = (home) => ["--headless", "--profile", home, "--remote-debugging-port", String(port)];
  const quit = launch(program, flags);
  const socket = await whenListening(async () => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await once(socket, "open");
    return socket;
  });
  let lastId = 0;
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      socket.on("message", function hear(text) {
        const reply = JSON.parse(text);
        if (reply.id !== id) return;
        socket.off("message", hear);
        if (reply.type === "success" && reply.result.type !== "exception") resolve(reply.result);
        else reject(new Error(String(text)));
      });
      socket.send(JSON.stringify({ id, method, params }));
    });
  await send("session.new", { capabilities: {} });
  const { context } = (await send("browsingContext.getTree", {})).contexts[0];
  const evaluate = async (expression) => (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result;
  let clicks = 0;
  return {
    open: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    run: async (expression) => (await evaluate(expression)).value,
    /** With the mouse and a finger in turn. */
    async click(selector) {
      const { sharedId } = await evaluate(`document.querySelector(${JSON.stringify(selector)})`);
      const pointerType = clicks++ % 2 ? "touch" : "mouse";
      const actions = [{ type: "pointerMove", x: 0, y: 0, origin: { type: "element", element: { sharedId } } }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      await send("input.performActions", { context, actions: [{ type: "pointer", id: pointerType, parameters: { pointerType }, actions }] });
    },
    screenshot: async () => Buffer.from((await send("browsingContext.captureScreenshot", { context })).data, "base64"),
    quit() {
      socket.terminate();
      quit();
    },
  };
}

async function webkit(program) {
  const port = await freePort();
  const quit = launch("xvfb-run", () => ["--auto-servernum", program, `--port=${port}`], { WEBKIT_DISABLE_COMPOSITING_MODE: "1" });
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  await whenListening(() => send("/status"));
  const session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  return {
    open: (url) => send(`${session}/url`, { url }),
    run: (expression) => send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    async click(selector) {
      const element = await send(`${session}/element`, { using: "css selector", value: selector });
      await send(`${session}/element/${Object.values(element)[0]}/click`, {});
    },
    screenshot: async () => Buffer.from(await send(`${session}/screenshot`), "base64"),
    quit,
  };
}

/** `program` is undefined where the browser is not installed. */
export const BROWSERS = [
  { name: "Firefox", program: onPath("firefox-esr", "firefox"), start: firefox },
  { name: "WebKit", program: onPath("xvfb-run") && onPath("WebKitWebDriver"), start: webkit },
];
