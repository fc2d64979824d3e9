// A patchy network between one browser and a real server, on this machine's loopback.

import { once } from "node:events";
import net from "node:net";

export async function wireTo(serverUrl) {
  const links = new Set();
  let down = false;
  const proxy = net.createServer((browser) => {
    if (down) return browser.destroy();
    const server = net.connect(new URL(serverUrl).port, "127.0.0.1");
    const link = { browser, server, up: true, back: true };
    links.add(link);
    browser.on("data", (data) => link.up && server.write(data));
    server.on("data", (data) => link.back && browser.write(data));
    browser.on("error", () => {}).on("close", () => link.up && server.end());
    server.on("error", () => {}).on("close", () => link.back && browser.end());
    browser.once("data", (data) => (link.isSocket = /upgrade: websocket/i.test(data)));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const sockets = () => [...links].filter((link) => link.isSocket);
  const cut = () => {
    down = true;
    for (const { browser, server } of links) [browser, server].forEach((end) => end.destroy());
  };
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Open sockets carry nothing more, and neither end is told. New ones work. */
    fallSilent: () => sockets().forEach((link) => (link.up = link.back = false)),
    /** Open sockets still carry requests, and lose every answer. */
    loseAnswers: () => sockets().forEach((link) => (link.back = false)),
    /** As a locked phone: silent, and no new connection either. */
    suspend() {
      this.fallSilent();
      down = true;
    },
    /** Every connection breaks, until `mend`. */
    cut,
    mend: () => (down = false),
    close() {
      cut();
      proxy.close();
    },
  };
}
