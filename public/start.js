// Starts the wasm. The build bundles this with wasm-bindgen's glue.

// @ts-expect-error: the build writes app.js.
import init from "./app.js";

const LONGEST_WAIT_MS = 300;

/** @returns {Promise<unknown>} Settles once the prerendered page is on screen, or if that takes too long. */
const painted = () =>
  new Promise((resume) => {
    const observer = new PerformanceObserver((paints) => paints.getEntriesByName("first-contentful-paint").forEach(resume));
    observer.observe({ type: "paint", buffered: true });
    setTimeout(resume, LONGEST_WAIT_MS);
  });

// Starting sooner would hold up a first visit's paint. A stored app is quick enough not to wait.
(navigator.serviceWorker?.controller ? Promise.resolve() : painted())
  .then(() => init({ module_or_path: window.downloads["app_bg.wasm"] }))
  .catch((/** @type {unknown} */ error) => {
    // A TypeError is how a failed download ends.
    dispatchEvent(new Event(error instanceof TypeError ? "mancala-unloaded" : "mancala-crash"));
    throw error;
  });
