import { test } from "@playwright/test";
import { startServer } from "../support/server.js";

/** Gives the tests of a file, which then run in order, one server with these `vars`. */
export function ownServer(vars) {
  const own = {};
  test.describe.configure({ mode: "default" });
  test.beforeAll(async () => {
    own.server = await startServer({ vars });
    own.url = own.server.url;
  });
  test.afterAll(() => own.server?.stop());
  return own;
}
