// Takes chance and timing out of a page, so that the same acts always lead to the same screens. The
// browser, the engine and the server stay real: the page only waits for them.

/**
 * Runs in the page before anything else. Entropy comes from `seed`, and time passes only in
 * `lockstep.pass(milliseconds)`, which returns once nothing that the page has asked for is outstanding.
 */
export function lockstep(seed) {
  const loads = Number(sessionStorage.lockstepLoads ?? 0) + 1;
  sessionStorage.lockstepLoads = loads;
  let state = (seed * 7919 + loads * 104_729) % 2147483647;
  crypto.getRandomValues = (bytes) => bytes.set(bytes.map(() => (state = (state * 48271) % 2147483647) >> 8)) ?? bytes;

  const outstanding = new Set();
  const realTimeout = setTimeout.bind(window);
  const nextTask = () => new Promise((resume) => realTimeout(resume));
  async function settle() {
    do await Promise.all([...outstanding]).then(nextTask);
    while (outstanding.size);
  }
  /** Returns the way to say that it has come. */
  function expect() {
    const { promise, resolve } = Promise.withResolvers();
    outstanding.add(promise);
    return () => (outstanding.delete(promise), resolve());
  }

  for (const [owner, ...names] of [[window, "fetch"], [Response.prototype, "text"], [WebAssembly, "instantiateStreaming"], [Clipboard.prototype, "writeText"]]) {
    for (const name of names) {
      const real = owner[name];
      owner[name] = function (...values) {
        return real.apply(this, values).finally(expect());
      };
    }
  }

  for (const name of ["back", "go"]) {
    const real = history[name].bind(history);
    history[name] = (...values) => (addEventListener("popstate", expect(), { once: true }), real(...values));
  }

  // An upgrade opens or fails. The server answers each message but `shown`, and a `look` only if it ends the listening.
  window.WebSocket = class extends WebSocket {
    #owed = [expect()];
    #isListening = false;
    constructor(address) {
      super(address);
      for (const name of ["open", "message"]) this.addEventListener(name, () => this.#owed.shift()?.());
      this.addEventListener("close", () => this.#forgive());
    }
    send(text) {
      const { sit, look, shown } = text === "ping" ? {} : JSON.parse(text);
      const isAnswered = look ? this.#isListening && !look.is_listening : !shown;
      if (sit ?? look) this.#isListening = Boolean((sit ?? look).is_listening);
      if (navigator.onLine && isAnswered) this.#owed.push(expect());
      super.send(text);
    }
    close() {
      this.#forgive();
      super.close();
    }
    #forgive() {
      for (const done of this.#owed.splice(0)) done();
    }
  };

  // Every job runs to its end. A hidden engine does not fill its idle time, which would change later answers.
  window.Worker = class extends Worker {
    #jobs = new Map();
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        const { id, answer } = data ? JSON.parse(data) : {};
        if (answer && !answer.Values && !answer.Ply && !answer.Analysis) this.#jobs.get(id)?.();
      });
    }
    postMessage(text) {
      const { id } = JSON.parse(text);
      // A job that replaces another waits for it, or the engine would be left in no sure state.
      const [before, done] = [this.last, id ? expect() : undefined];
      if (id) this.last = new Promise((resolve) => this.#jobs.set(id, () => (done(), resolve())));
      Promise.resolve(before).then(() => super.postMessage(text.replace('{"Visible":true}', '{"Visible":false}')));
    }
  };

  const timers = new Map();
  let [now, lastTimer] = [1.8e12 + loads * 1e6, 0];
  Date.now = () => now;
  window.setTimeout = (callback, wait = 0) => (timers.set(++lastTimer, { at: now + wait, callback }), lastTimer);
  window.clearTimeout = (timer) => timers.delete(timer);

  window.lockstep = {
    async pass(milliseconds) {
      for (const end = now + milliseconds; ; ) {
        await settle();
        const [[timer, next] = []] = [...timers].filter(([, { at }]) => at <= end).sort((a, b) => a[1].at - b[1].at);
        now = next?.at ?? end;
        if (!next) return;
        timers.delete(timer);
        next.callback();
      }
    },
  };
}
