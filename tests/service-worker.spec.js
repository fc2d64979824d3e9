// The service worker by itself. Its tabs show robots.txt, so the app takes no part in an update.

import { once } from "node:events";
import http from "node:http";
import { test as base, expect } from "@playwright/test";
import { anotherBuild, assetsOf, startServer } from "./support/server.js";

const test = base.extend({
  /** A network in front of the shared server: it lists requests, and `fault` may answer one instead. */
  network: async ({ baseURL }, use) => {
    const network = { requests: [], fault: () => false };
    const proxy = http.createServer((request, response) => {
      network.requests.push(request.url);
      if (network.fault(request.url, response)) return;
      const onward = http.get(baseURL + request.url, { headers: request.headers }, (answer) => {
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      });
      onward.on("error", () => response.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    network.url = `http://127.0.0.1:${proxy.address().port}`;
    network.cut = () => proxy.close().closeAllConnections();
    await use(network);
    network.cut();
  },
  server: async ({}, use) => {
    const server = await startServer();
    await use(server);
    await server.stop();
  },
});

async function openTab(context, url) {
  const tab = await context.newPage();
  await tab.goto(`${url}/robots.txt`);
  return tab;
}

/** Installs the server's build, and gives the state that its worker comes to rest in. */
function install(tab) {
  return tab.evaluate(async () => {
    const registration = await navigator.serviceWorker.register("/sw.js");
    if (!registration.installing && !registration.waiting) await registration.update();
    const worker = registration.installing ?? registration.waiting;
    const ends = ["redundant", registration.active ? "installed" : "activated"];
    while (!ends.includes(worker.state)) await new Promise((resume) => (worker.onstatechange = resume));
    return worker.state;
  });
}

const contentType = (tab, path) => tab.evaluate(async (path) => (await fetch(path)).headers.get("content-type"), path);
const textOf = (tab, path) => tab.evaluate(async (path) => (await fetch(path)).text(), path);
const frontPage = (tab) => textOf(tab, "/");
const storedBuilds = (tab) => tab.evaluate(() => caches.keys());

function answerWithHtml(response) {
  const headers = { "content-type": "text/html", "cache-control": "max-age=31536000, immutable" };
  return response.writeHead(200, headers).end("<p>Log in to the Wi-Fi");
}

test("after one visit every route opens offline, with the front page", async ({ context, network, request }) => {
  const tab = await openTab(context, network.url);
  expect(await install(tab)).toBe("activated");
  network.cut();
  expect(await contentType(tab, `${assetsOf()}/engine_bg.wasm`)).toBe("application/wasm");

  const front = await (await request.get("/")).text();
  for (const address of ["/?lang=hi", "/learn/", "/hi/learn", "/games.html", "/review?moves=3621", "/oware/join/ABCDEF", "/join/ABCDEF.Thanks", "/no/such/page"]) {
    const response = await tab.goto(network.url + address);
    expect(await response.text(), address).toBe(front);
    expect(response.headers()["content-security-policy"]).toContain("default-src 'self'");
  }
  await expect(tab.goto(`${network.url}/api/anything`)).rejects.toThrow("ERR_CONNECTION_REFUSED");
});

test("a first visit downloads each hashed file once", async ({ page, network }) => {
  await page.goto(network.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const hashed = network.requests.filter((path) => path.startsWith("/assets/"));
  expect(hashed).toContain(`${assetsOf()}/app_bg.wasm`);
  expect(hashed).toEqual([...new Set(hashed)]);
});

test("an install outlasts a cut download, an error and a captive portal", async ({ context, network }) => {
  const assets = assetsOf();
  const faults = new Map([
    [`${assets}/app_bg.wasm`, (response) => response.writeHead(200).write("\0asm", () => response.destroy())],
    [`${assets}/later.css`, (response) => response.writeHead(503).end()],
    [`${assets}/engine_bg.wasm`, answerWithHtml],
    ["/", answerWithHtml],
  ]);
  network.fault = (path, response) => {
    faults.get(path)?.(response);
    return faults.delete(path);
  };
  const tab = await openTab(context, network.url);
  expect(await install(tab)).toBe("activated");
  network.cut();
  expect(faults.size).toBe(0);
  for (const file of ["app_bg.wasm", "engine_bg.wasm"]) {
    expect(await contentType(tab, `${assets}/${file}`)).toBe("application/wasm");
  }
  expect(await contentType(tab, `${assets}/later.css`)).toContain("text/css");
  expect(await frontPage(tab)).toContain(assets);
});

test("a build that lacks a file is not used, and the next try fetches only that file", async ({ context, network }) => {
  const lacking = `${assetsOf()}/engine.js`;
  network.fault = (path, response) => path === lacking && answerWithHtml(response);
  const tab = await openTab(context, network.url);
  expect(await install(tab)).toBe("redundant");

  network.fault = () => false;
  network.requests.length = 0;
  expect(await install(tab)).toBe("activated");
  expect(network.requests.filter((path) => path !== "/sw.js")).toEqual([lacking]);
});

test("a new build waits to be asked, and the old one stays while a tab may need it", async ({ context, server }) => {
  const [a, b] = [assetsOf(), anotherBuild()];
  const oldTab = await openTab(context, server.url);
  await install(oldTab);
  await server.restart({ assets: b.folder });
  const tab = await openTab(context, server.url);
  expect(await install(tab)).toBe("installed");
  expect(await frontPage(tab)).toContain(a);

  await tab.evaluate(async () => {
    (await navigator.serviceWorker.ready).waiting.postMessage("activate");
    await new Promise((resume) => (navigator.serviceWorker.oncontrollerchange = resume));
  });
  await tab.reload();
  expect(await frontPage(tab)).toContain(b.assets);
  await server.kill();
  expect(await contentType(tab, `${b.assets}/app_bg.wasm`)).toBe("application/wasm");
  expect(await contentType(oldTab, `${a}/engine_bg.wasm`)).toBe("application/wasm");
  expect(await textOf(tab, `${b.assets}/strings-en.json`)).toContain(b.name);
  expect(await textOf(oldTab, `${a}/strings-en.json`)).not.toContain(b.name);
  expect(await storedBuilds(tab)).toHaveLength(2);

  await oldTab.close();
  await expect(async () => {
    await contentType(tab, `${b.assets}/app_bg.wasm`);
    expect(await storedBuilds(tab)).toEqual([expect.stringContaining(b.assets)]);
  }).toPass();
});
