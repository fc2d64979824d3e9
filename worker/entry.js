// What Cloudflare loads: the Rust server's handler and objects, which carry on after a panic.

import * as rust from "./server.js";

/** Counts the wasm's instances. Like any call into it, this first replaces one that has panicked. */
const instance = () => rust.__worker_init_state().instanceId;

/**
 * A Durable Object that builds its Rust half again in each new instance. Storage and sockets stay.
 * @param {rust.ObjectClass} Half
 */
function lasting(Half) {
  return class {
    #build;
    /** @type {{ instance: number, half: rust.Handlers } | undefined} */
    #built;

    /** @param {unknown} state @param {unknown} env */
    constructor(state, env) {
      this.#build = () => ({ instance: instance(), half: new Half(state, env) });
    }

    get #half() {
      if (this.#built?.instance !== instance()) this.#built = this.#build();
      return this.#built.half;
    }

    /** @param {Request} request */
    fetch(request) {
      return this.#half.fetch(request);
    }

    alarm() {
      return this.#half.alarm();
    }

    /** @param {unknown[]} event */
    webSocketMessage(...event) {
      return this.#half.webSocketMessage(...event);
    }

    /** @param {unknown[]} event */
    webSocketClose(...event) {
      return this.#half.webSocketClose(...event);
    }

    /** @param {unknown[]} event */
    webSocketError(...event) {
      return this.#half.webSocketError(...event);
    }
  };
}

export const [Club, Gate, Handover, Inbox, Keys, Lobby, Room] = [rust.Club, rust.Gate, rust.Handover, rust.Inbox, rust.Keys, rust.Lobby, rust.Room].map(lasting);

export default { fetch: rust.fetch };
