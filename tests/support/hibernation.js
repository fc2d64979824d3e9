import fs from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";

/**
 * Waits until the server's one room has hibernated, and checks that `wake` builds it anew. The server
 * needs the variable LOG_WAKING.
 */
export async function hibernation(server, wake) {
  const timesBuilt = () => server.log.match(/woke room/g).length;
  // Asking the room would keep it awake. Its database has a log beside it for as long as it is open.
  const openDatabases = () => fs.globSync("*-Room/*.sqlite-wal", { cwd: join(server.storage, "v3/do") }).filter((file) => !file.includes("metadata"));
  expect(openDatabases()).toHaveLength(1);
  const before = timesBuilt();
  await expect.poll(openDatabases, { timeout: 60_000, intervals: [100] }).toEqual([]);
  await wake();
  await expect.poll(timesBuilt).toBeGreaterThan(before);
}
