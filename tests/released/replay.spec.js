// Installed apps stay old for months. Whatever a released one said must get the answers that it got
// then, to which fields and messages may have been added. record.js wrote the conversations.

import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ownServer } from "../server/own-server.js";
import { Socket, newCode, newToken } from "../server/sockets.js";

const own = ownServer({ RELAXED_TURN_SECONDS: 0 });
const KNOWN = ["table", "reaction", "error", "queued", "roll_call", "matched", "pong"];

/** The lobby draws who starts, so a recorded quick match fits only one draw in two. */
class OtherDraw extends Error {}
/** A fair lobby fails this many draws once in a million runs. */
const MOST_DRAWS = 20;

async function replay(lines) {
  const [sockets, fresh] = [new Map(), new Map()];
  const renew = (make) => (old) => fresh.get(old) ?? fresh.set(old, make()).get(old);
  const translate = (text) =>
    text
      .replace(/\b[0-9a-f]{32}\b/g, renew(newToken))
      .replace(/\b[A-Z]{6}\b/g, renew(newCode))
      .replace(/\b[0-9a-f]{16}\b/g, (id) => fresh.get(id) ?? id);
  try {
    for (const { socket: number, open, send, receive, close } of lines) {
      const socket = sockets.get(number);
      if (open) sockets.set(number, await Socket.open(own.url, translate(open)));
      if (send) socket.send(translate(send));
      if (close) await socket.close();
      if (!receive) continue;
      const [then, now] = [receive === "pong" ? { pong: {} } : JSON.parse(receive), await socket.next((message) => KNOWN.some((name) => name in message))];
      if (then.matched && !fresh.has(then.matched.code)) fresh.set(then.matched.code, now.matched.code);
      if (then.table && !fresh.has(then.table.state.room)) {
        fresh.set(then.table.state.room, now.table.state.room);
        if (then.table.state.kind === "quick" && then.table.state.you !== now.table.state.you) throw new OtherDraw();
      }
      const expected = JSON.parse(translate(JSON.stringify(then)));
      if (expected.table) {
        const { state, company } = expected.table;
        if (state.ms_left) state.ms_left = expect.closeTo(state.ms_left, -4.5);
        company.idle_ms = expect.any(Number);
      }
      expect(now, `socket ${number}`).toMatchObject(expected);
    }
  } finally {
    await Promise.all([...sockets.values()].map((socket) => socket.close()));
  }
}

for (const file of fs.globSync("*.jsonl", { cwd: import.meta.dirname })) {
  const lines = fs.readFileSync(join(import.meta.dirname, file), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  for (const [story, told] of Map.groupBy(lines, (line) => line.story)) {
    test(`${file}: ${story}`, async () => {
      for (let draws = 1; ; draws++) {
        try {
          return await replay(told);
        } catch (error) {
          if (!(error instanceof OtherDraw) || draws === MOST_DRAWS) throw error;
        }
      }
    });
  }
}
