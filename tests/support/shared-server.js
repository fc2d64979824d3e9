// Playwright's global set-up: one server for every test that does not start its own.

import { startServer } from "./server.js";

export default async function startSharedServer() {
  if (process.env.BASE_URL) return;
  // Every test comes from one address, which the default limit would soon turn away.
  const server = await startServer({ vars: { TRIES_PER_MINUTE: 100_000 } });
  process.env.BASE_URL = server.url;
  return () => server.stop();
}
