// The engine's Web Worker. Messages are the JSON strings of `engine::message`.
// Whatever goes wrong is thrown, so that the page gets an `error` event and starts a new worker.

/**
 * @typedef {object} Engine See crates/engine-web.
 * @property {(request: string) => void} receive
 * @property {() => boolean} step
 * @property {() => string | undefined} takeReply
 * @property {() => string | undefined} takeWantedFile
 * @property {(name: string, bytes: Uint8Array) => void} supplyFile
 */

importScripts("engine.js");

/** @type {{ (options: object): Promise<unknown>, Engine: new () => Engine }} */
// @ts-expect-error: engine.js, which the build writes, declares it.
const bindings = wasm_bindgen;

/** @type {Engine | undefined} */
let engine;
/** @type {string[]} */
const requests = [];

// A message to ourselves lets the page's messages in between steps, without a timer's delay.
const wakeUp = new MessageChannel();
let awake = false;

/** How long to work between looks at the messages. Each look costs a trip through the event loop. */
const TURN_MS = 15;

/** The page replaces a worker that it has not heard from for some seconds. */
const SIGN_OF_LIFE_MS = 1000;
let lastSign = 0;

function wake() {
  if (!awake) wakeUp.port2.postMessage(null);
  awake = true;
}

/** @param {Engine} engine */
function postReplies(engine) {
  for (let reply = engine.takeReply(); reply; reply = engine.takeReply()) postMessage(reply);
}

/**
 * A rejected promise would never reach the page.
 * @param {unknown} error
 */
function fail(error) {
  setTimeout(() => {
    throw error;
  });
}

/**
 * A file that cannot be had is supplied as no bytes. The engine throws if it cannot do without it.
 * @param {Engine} engine
 * @param {string} name
 */
async function supply(engine, name) {
  const response = await fetch(`data/${name}`).catch(() => undefined);
  const body = response?.ok ? await response.arrayBuffer().catch(() => undefined) : undefined;
  engine.supplyFile(name, new Uint8Array(body ?? new ArrayBuffer(0)));
  wake();
}

wakeUp.port1.onmessage = () => {
  awake = false;
  if (!engine) return;
  for (const request of requests.splice(0)) engine.receive(request);
  const until = performance.now() + TURN_MS;
  let busy = engine.step();
  for (; busy && performance.now() < until; busy = engine.step()) postReplies(engine);
  postReplies(engine);
  for (let name = engine.takeWantedFile(); name; name = engine.takeWantedFile()) supply(engine, name).catch(fail);
  if (busy) wake();
  if (awake && performance.now() - lastSign > SIGN_OF_LIFE_MS) {
    lastSign = performance.now();
    postMessage(null);
  }
};

onmessage = (event) => {
  requests.push(event.data);
  wake();
};

bindings({ module_or_path: "engine_bg.wasm" })
  .then(() => {
    engine = new bindings.Engine();
    wake();
  })
  .catch(fail);
