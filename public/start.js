// Starts the wasm. The build bundles this with wasm-bindgen's glue.

// @ts-expect-error: the build writes app.js.
import init from "./app.js";

init({ module_or_path: new URL("app_bg.wasm", import.meta.url) }).catch((/** @type {unknown} */ error) => {
  // This is how a failed download ends.
  document.documentElement.classList.toggle("unloaded", error instanceof TypeError);
  dispatchEvent(new Event("mancala-crash"));
  throw error;
});
