// Keeps one whole build for offline use. `cargo xtask build` fills the placeholders.
//
// A new build installs beside the old one and waits until every old tab has closed, or until a page
// posts "activate". A classic script: Firefox had no module service workers before 147.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** This build's hashed folder. */
const ASSETS = "{{assets}}";
/** What every device stores. The path with no extension is the front page. */
const PRECACHED = "{{precached}}".split(" ");
/** The files that not every player needs, which are stored once they are asked for. */
const ON_DEMAND = "{{on-demand}}".split(" ");
const ICON_FETCH_MS = 1000;
/** True only under `cargo xtask dev`, where a reload should show the latest edit. */
const NETWORK_FIRST = JSON.parse("{{network-first}}");

const CACHE_PREFIX = "mancala:";
const CACHE = CACHE_PREFIX + ASSETS;
/** The cache entry that lists the tabs that were open when this build took over. */
const EARLIER_TABS = "/earlier-tabs.json";

/** Where the page's note is kept. It outlives builds, so its name has no CACHE_PREFIX. */
const NOTE_CACHE = "mancala-tables";
const NOTE = "/tables.json";

/**
 * What the page has left for the time that it is closed. app/src/browser/push/tray.rs writes it.
 * @typedef {object} Note
 * @property {string[]} waiting The codes of the tables that wait for the player.
 * @property {{ profile: { push: object } }[]} requests What tells every room of the player's push address.
 */

/** Changes to the note happen one after another. */
let lastNoteChange = Promise.resolve();

const RETRY_DELAYS_MS = [500, 2000, 8000];
const DOWNLOAD_TIMEOUT_MS = 60_000;
/** Few enough to leave a slow network to the page. */
const DOWNLOADS_AT_ONCE = 3;

/**
 * What the content type must contain, by extension. A host answers for a missing file with the
 * front page and status 200, and so does a captive portal.
 * @type {Record<string, string | undefined>}
 */
const CONTENT_TYPES = {
  "": "text/html",
  css: "text/css",
  js: "javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg",
  txt: "text/plain",
};

worker.addEventListener("install", (event) => event.waitUntil(precache()));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  const { data } = event;
  if (data === "activate") event.waitUntil(stopWaiting());
  else if (data?.close) event.waitUntil(closeNotifications(data.close));
  else if (data?.note !== undefined) event.waitUntil(changeNote(() => data.note));
});

// The message is in the declarative format. iOS shows that by itself, and hands on only its notification.
worker.addEventListener("push", (event) => {
  const isShown = !event.data;
  const { title, body, lang, tag, navigate } = (event.data?.json() ?? event).notification ?? {};
  const options = { body, lang, tag, renotify: true, icon: "/icons/icon-192.png", data: navigate };
  const nudge = async () => (await worker.clients.matchAll()).forEach((tab) => tab.postMessage({ pushed: tag }));
  event.waitUntil(Promise.all([raiseBadge(tag), (isShown ? Promise.resolve() : worker.registration.showNotification(title, options)).then(nudge)]));
});

worker.addEventListener("pushsubscriptionchange", (event) => /** @type {ExtendableEvent} */ (event).waitUntil(resubscribe()));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data).pathname));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || pathname.startsWith("/api/")) return;

  if (ON_DEMAND.includes(pathname)) event.respondWith(storeOnDemand(pathname).then(() => fromCache(pathname, request)));
  else if (request.mode !== "navigate") event.respondWith(fromCache(pathname, request));
  else if (NETWORK_FIRST) event.respondWith(fetch(request).catch(() => openPage(pathname, request)));
  else event.respondWith(openPage(pathname, request));

  // By now a reloaded tab has let go of its old page, which it has not at the navigation itself.
  if (pathname === `${ASSETS}/app_bg.wasm`) event.waitUntil(dropUnusedBuilds());
});

/**
 * A page asks for this as it changes its address, at which the browser fetches its icons again. Chromium
 * puts the change off if such a fetch reaches the old worker while that is stopping, so they go first.
 */
async function stopWaiting() {
  await new Promise((resolve) => setTimeout(resolve, ICON_FETCH_MS));
  await worker.skipWaiting();
}

/** @param {string} path */
async function show(path) {
  const [tab] = await worker.clients.matchAll({ type: "window" });
  if (!tab) return worker.clients.openWindow(path);
  tab.postMessage(path);
  return tab.focus();
}

/** @param {string[]} tables Their codes. */
async function closeNotifications(tables) {
  for (const notification of await worker.registration.getNotifications()) {
    if (tables.includes(notification.tag)) notification.close();
  }
}

/** @returns {Promise<Note | undefined>} */
async function readNote() {
  return (await caches.match(NOTE, { cacheName: NOTE_CACHE }))?.json();
}

/** @param {(note: Note | undefined) => Note | null | undefined} change It erases the note by giving none. */
function changeNote(change) {
  const write = async () => {
    const note = change(await readNote());
    await (note ? (await caches.open(NOTE_CACHE)).put(NOTE, new Response(JSON.stringify(note))) : caches.delete(NOTE_CACHE));
  };
  return (lastNoteChange = lastNoteChange.then(write, write));
}

/** @param {string} table The code of one more table that waits. */
async function raiseBadge(table) {
  await changeNote((note) => note && { ...note, waiting: [...new Set([...note.waiting, table])] });
  await navigator.setAppBadge?.((await readNote())?.waiting.length ?? 1);
}

/** Gets a new push address, and tells every room. If this fails, the page does it when it is next opened. */
async function resubscribe() {
  const note = await readNote();
  if (!note) return;
  const applicationServerKey = await (await fetch("/api/push-key")).text();
  const { endpoint, keys } = (await worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
  for (const request of note.requests) {
    const profile = { ...request.profile, push: { ...request.profile.push, endpoint, ...keys }, stamp: 0 };
    await fetch("/api/tables", { method: "POST", body: JSON.stringify({ ...request, profile }) });
  }
}

/** Fails unless every file is stored. What it did get is kept, and the next install goes on from there. */
async function precache() {
  const cache = await caches.open(CACHE);
  const queue = [...PRECACHED, ...(await demandedBefore())];
  const work = async () => {
    for (let path; (path = queue.shift()); ) {
      if (!(await cache.match(path, { ignoreVary: true }))) await storeWithRetries(cache, path);
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
}

/** This build's copies of the on-demand files that an earlier build has stored. */
async function demandedBefore() {
  const stored = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  const fileName = (/** @type {string} */ path) => path.slice(path.lastIndexOf("/"));
  const names = stored.flat().map(({ url }) => fileName(url));
  return ON_DEMAND.filter((path) => names.includes(fileName(path)));
}

/** @param {string} path */
async function storeOnDemand(path) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(path, { ignoreVary: true }))) await cache.put(path, await download(path, "default"));
}

/**
 * @param {Cache} cache
 * @param {string} path
 */
async function storeWithRetries(cache, path) {
  // The first try takes what the page has just loaded from the HTTP cache: hashed files as they
  // are, others once the server confirms them. Later tries trust nothing in it.
  /** @type {RequestCache} */
  let mode = path.startsWith(ASSETS) ? "force-cache" : "no-cache";
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await cache.put(path, await download(path, mode));
    } catch {
      mode = "reload";
      await new Promise((resume) => setTimeout(resume, delay));
    }
  }
  return cache.put(path, await download(path, mode));
}

/**
 * @param {string} path
 * @param {RequestCache} mode
 * @returns {Promise<Response>} The file, checked to be this build's.
 */
async function download(path, mode) {
  const response = await fetch(path, { cache: mode, signal: AbortSignal.timeout?.(DOWNLOAD_TIMEOUT_MS) });
  const type = response.headers.get("content-type") ?? "";
  const expected = CONTENT_TYPES[extension(path)];
  // Plain servers differ on the types of wasm and manifests, but none calls them HTML.
  const isRightType = expected ? type.includes(expected) : !type.includes("text/html");
  if (response.status !== 200 || !isRightType) throw new Error(`${path}: got ${response.status} ${type}`);

  const body = await response.blob();
  if (!extension(path) && !(await body.text()).includes(ASSETS)) {
    throw new Error(`${path} is a page of another build`);
  }
  // A new response forgets any redirect, for which browsers would refuse it as a page.
  return new Response(body, { headers: response.headers });
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  await cache.put(EARLIER_TABS, new Response(JSON.stringify(await openTabs())));
  await worker.clients.claim();
  await dropUnusedBuilds();
}

/** A tab that was open before this build took over may run an older one, and ask for its files at any time. */
async function dropUnusedBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  if (others.length === 0) return;
  const list = await caches.match(EARLIER_TABS, { cacheName: CACHE });
  /** @type {string[]} */
  const earlierTabs = (await list?.json()) ?? [];
  if ((await openTabs()).some((tab) => earlierTabs.includes(tab))) return;
  // One of the other caches is then the next build's.
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function openTabs() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.map((tab) => tab.id);
}

/**
 * The front page opens every route. It is the only page that is stored.
 * @param {string} path
 * @param {Request} request
 */
function openPage(path, request) {
  const isOtherFile = ["css", "js", "json", "png", "txt", "wasm", "webmanifest", "webp"].includes(extension(path));
  return isOtherFile ? fetch(request) : fromCache("/", request);
}

/**
 * @param {string} path
 * @param {Request} request Goes to the network if the path is not stored.
 */
async function fromCache(path, request) {
  // A hashed path names its own build, which for an earlier tab is not this one.
  const cacheName = path.startsWith("/assets/") ? undefined : CACHE;
  const stored = await caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);
  return stored ?? fetch(request);
}

/** @param {string} path */
function extension(path) {
  return /\.(\w+)$/.exec(path)?.[1] ?? "";
}
