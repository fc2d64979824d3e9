// A stand-in for a browser maker's push service. Other people's libraries check and decrypt what it gets.

import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { importJWK, jwtVerify } from "jose";

export async function startPushService() {
  const inboxes = new Map();
  const server = http.createServer(async (request, response) => {
    const inbox = inboxes.get(request.url);
    inbox.posts.push({ headers: request.headers, body: await buffer(request) });
    response.writeHead(inbox.refusals.shift() ?? inbox.status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    close: () => server.close().closeAllConnections(),
    inbox(name) {
      inboxes.set(`/${name}`, new Inbox(origin, name));
      return inboxes.get(`/${name}`);
    },
  };
}

class Inbox {
  posts = [];
  status = 201;
  /** The statuses of the next answers, in place of that. */
  refusals = [];
  #privateKey = createECDH("prime256v1");
  #authSecret = randomBytes(16).toString("base64url");

  constructor(origin, name) {
    this.origin = origin;
    this.address = { endpoint: `${origin}/${name}`, keys: { p256dh: this.#privateKey.generateKeys("base64url"), auth: this.#authSecret } };
  }

  /**
   * Replaces `subscribe()` alone, which Chromium cannot do without its maker's service. The browser keeps
   * no subscription then, so the app asks for one at each start, and gets `successor`'s if that is set.
   */
  async serve(page) {
    await page.context().exposeFunction("subscribed", (key) => {
      const inbox = this.successor ?? this;
      inbox.serverKey = key;
      return inbox.address;
    });
    await page.context().addInitScript(() => {
      if (window.PushManager) PushManager.prototype.subscribe = (options) => window.subscribed(options.applicationServerKey);
    });
  }

  /** Takes the oldest post, and gives its text. Throws unless the key that was subscribed with signed it. */
  async take() {
    const { headers, body } = this.posts.shift();
    const [, token, key] = headers.authorization.match(/^vapid t=(\S+), ?k=(\S+)$/);
    if (key !== this.serverKey || headers["content-encoding"] !== "aes128gcm" || !headers.ttl) throw new Error(`bad headers: ${JSON.stringify(headers)}`);
    const [x, y] = [1, 33].map((start) => Buffer.from(key, "base64url").toString("base64url", start, start + 32));
    await jwtVerify(token, await importJWK({ kty: "EC", crv: "P-256", x, y }, "ES256"), { audience: this.origin, requiredClaims: ["exp", "sub"] });
    return ece.decrypt(body, { version: "aes128gcm", privateKey: this.#privateKey, authSecret: this.#authSecret }).toString();
  }
}
