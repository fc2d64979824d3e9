import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const SERVICE_WORKER = "public/sw.js";
const ENGINE_WORKER = "public/engine-worker.js";

export default defineConfig(
  globalIgnores(["dist", "target", "worker/build", ".wrangler", "test-results", "playwright-report"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["public/**", "app/**"],
    ignores: [SERVICE_WORKER, ENGINE_WORKER],
    languageOptions: { globals: globals.browser },
  },
  { files: ["public/boot.js"], languageOptions: { sourceType: "script", globals: { APP: "readonly" } } },
  { files: [SERVICE_WORKER], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  {
    files: [ENGINE_WORKER],
    languageOptions: { sourceType: "script", globals: { ...globals.worker, wasm_bindgen: "readonly" } },
  },
  { files: ["*.js", "xtask/**"], languageOptions: { globals: globals.nodeBuiltin } },
  {
    // These run in Node, and hold code that they send to a browser or to workerd.
    files: ["tests/**", "bench/**"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser, WebSocketPair: "readonly" } },
    // A Playwright fixture that needs no other must still destructure its first argument.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
);
