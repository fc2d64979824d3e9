// Raw sockets to the server, with none of the app's logic in between.

import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

export const STANDARD = { start: "4,4,4,4,4,4,0,4,4,4,4,4,4,0", capture: "standard", opener: "south" };

/** A whole game, which its opener wins 30 to 18. */
export const WHOLE_GAME = "31355243535415214254133452614235511226";

export const sow = (sent) => ({ sow: { sent, undone: 0 } });
export const newToken = () => randomBytes(16).toString("hex");
export const newCode = () => Array.from({ length: 6 }, () => "BDFHJKMNPRSTWXZ"[randomInt(15)]).join("");

export class Socket {
  #socket;
  #read = 0;
  #wake = () => {};
  /** Every text that has arrived. */
  texts = [];
  isClosed = false;

  /** Rejects if the server refuses the upgrade. */
  static async open(url, path, headers = {}) {
    const socket = new Socket(new WebSocket(url.replace("http", "ws") + path, { headers, closeTimeout: 100 }));
    await once(socket.#socket, "open");
    return socket;
  }

  constructor(socket) {
    this.#socket = socket;
    socket.on("message", (data) => {
      this.texts.push(String(data));
      this.#wake();
    });
    this.closed = new Promise((resolve) => socket.on("close", resolve)).then(() => {
      this.isClosed = true;
      this.#wake();
    });
    // A close always follows.
    socket.on("error", () => {});
  }

  /** Sends an object as JSON, and text or bytes as they are. */
  send(message) {
    this.#socket.send(message.constructor === Object ? JSON.stringify(message) : message);
  }

  /** The next message that `accepts`, as a pair such as `{ table }`. Earlier ones are skipped. */
  async next(accepts = () => true) {
    for (;;) {
      while (this.#read < this.texts.length) {
        const text = this.texts[this.#read++];
        const message = text === "pong" ? { pong: {} } : JSON.parse(text);
        if (accepts(message)) return message;
      }
      if (this.isClosed) throw new Error(`the socket closed after ${this.texts.at(-1)}`);
      await new Promise((resolve) => (this.#wake = resolve));
    }
  }

  async state(accepts = () => true) {
    return (await this.next(({ table }) => table && accepts(table.state, table.company))).table.state;
  }

  /** The code of the next error. */
  async error() {
    return (await this.next(({ error }) => error)).error.code;
  }

  /** The code of the next error, once the server has closed the socket too. */
  async dismissal() {
    const code = await this.error();
    await this.closed;
    return code;
  }

  /** The room as it is now, whatever has arrived before. */
  async check() {
    this.send("ping");
    await this.next(({ pong }) => pong);
    this.send({ check: {} });
    return this.state();
  }

  async close() {
    this.#socket.close();
    await this.closed;
  }
}

/** Opens a room's socket and sits down. The answer is left to be read. `hello` may hold `sit`'s own fields too. */
export async function knock(url, code, { pace, is_listening, ...hello } = {}, headers = {}) {
  const socket = await Socket.open(url, `/api/room/${code}?v=2`, headers);
  socket.token = hello.token ?? newToken();
  socket.send({ sit: { hello: { token: socket.token, tab: randomInt(2 ** 32), ...hello }, person: {}, pace, is_looking: true, is_listening } });
  return socket;
}

/** As `knock`, and waits to be let in. The first snapshot is the socket's `first`. */
export async function enter(url, code, hello, headers) {
  const socket = await knock(url, code, hello, headers);
  socket.first = await socket.state();
  return socket;
}

/** A new room with both seats taken. */
export async function invite(url, setup = STANDARD, pace = "relaxed") {
  const code = newCode();
  const host = await enter(url, code, { create: setup, pace });
  const guest = await enter(url, code);
  await host.state(({ guest }) => guest === 1);
  return { code, host, guest };
}

/** Plays `moves` from ply `from` on, and returns the index in `players` of each mover. */
export async function play(players, moves, from = 0, game = 1) {
  const movers = [];
  for (let ply = from; ply < moves.length; ply++) {
    const isStored = ({ table }) => table?.state.game === game && table.state.moves.length > ply;
    // The server knows whose turn it is, so the rules need no second copy here.
    for (const mover of [0, 1]) {
      players[mover].send(sow({ game, ply, pit: Number(moves[ply]) }));
      const { error } = await players[mover].next((message) => message.error || isStored(message));
      if (!error) {
        movers.push(mover);
        break;
      }
      if (error.code !== "not_your_turn" || mover === 1) throw new Error(`move ${ply + 1}: ${error.message}`);
    }
  }
  return movers;
}

/** Enters the queue, and waits until the lobby has taken note. */
export async function queue(url, browser = newToken()) {
  const socket = await Socket.open(url, "/api/lobby?v=1");
  socket.token = newToken();
  socket.send({ enter: { token: socket.token, browser } });
  await socket.next(({ queued }) => queued);
  return socket;
}

/** Answers roll calls until there is a match, and returns its code. */
export async function match(socket) {
  for (;;) {
    const { matched } = await socket.next((message) => message.matched || message.roll_call);
    if (matched) return matched.code;
    socket.send({ here: {} });
  }
}

/** Asks about seats over HTTP, and gives the response. */
export const sync = (url, seats, profile = {}) => fetch(`${url}/api/tables`, { method: "POST", body: JSON.stringify({ profile, seats }) });

export const newClubCode = () => (newCode() + newCode()).slice(0, 9);

/** Opens a club's socket and enters. The answer is left to be read. */
export async function enterClub(url, ticket, focus = "club") {
  const socket = await Socket.open(url, `/api/club/${ticket.code.slice(0, 6)}?v=2`);
  socket.send({ enter: { ticket: { token: newToken(), ...ticket }, stance: { focus } } });
  return socket;
}
