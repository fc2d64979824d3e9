import { DurableObject } from "cloudflare:workers";
import server from "../../worker/build/index.js";

export { Gate, Lobby, Room } from "../../worker/build/index.js";

/** The least that a room could do: store each message, and send it to everyone. */
export class Bare extends DurableObject {
  fetch() {
    const [client, server] = Object.values(new WebSocketPair());
    this.ctx.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  async webSocketMessage(_, message) {
    await this.ctx.storage.put("last", message);
    for (const socket of this.ctx.getWebSockets()) socket.send(message);
  }
}

export default {
  fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/bare/")) return env.BARE.getByName(pathname).fetch(request);
    return server.fetch(request, env, context);
  },
};
