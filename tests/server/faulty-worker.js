// The built server, on a platform whose faults a test can switch on: POST /api/fault with their names.

import server, * as built from "../../worker/build/index.js";

export { Club, Handover, Inbox, Keys, Lobby } from "../../worker/build/index.js";

let faults = [];

/** Makes a method of the platform's throw while this fault is on. */
function fallible(object, method, fault, message) {
  const real = object[method].bind(object);
  object[method] = (...values) => {
    if (faults.includes(fault)) throw new Error(message);
    return real(...values);
  };
}

export class Gate extends built.Gate {
  async fetch(request) {
    while (faults.includes("slow gate")) await globalThis.scheduler.wait(100);
    return super.fetch(request);
  }
}

export class Room extends built.Room {
  constructor(state, env) {
    super(state, env);
    this.storage = state.storage;
    fallible(state.storage, "put", "rows spent", "Exceeded allowed rows written in Durable Objects free tier.");
    fallible(state.storage, "deleteAll", "no deleting", "The disk is away.");
    // workers-rs unwraps this call.
    fallible(state, "acceptWebSocket", "panic", "No more sockets.");
  }

  async fetch(request) {
    if (faults.includes("requests spent")) throw new Error("Exceeded allowed volume of requests in Durable Objects free tier.");
    if (request.method !== "PATCH") return super.fetch(request);
    const { room, alarm } = await request.json();
    if (room) await this.storage.put("room", room);
    if (alarm) await this.storage.setAlarm(alarm);
    if (alarm === null) await this.storage.deleteAlarm();
    return Response.json({ values: (await this.storage.list()).size, alarm: await this.storage.getAlarm() });
  }
}

export default {
  async fetch(request, env, context) {
    const [, , route, code] = new URL(request.url).pathname.split("/");
    if (route === "fault") return Response.json((faults = await request.json()));
    if (route === "storage") return env.ROOM.getByName(code).fetch(request);
    if (faults.includes("worker spent")) return new Response("error code: 1027", { status: 429 });
    return server.fetch(request, env, context);
  },
};
