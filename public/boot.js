// What cannot wait for the wasm, or must outlive it: the first paint's language, the first downloads, the browser's
// install offer, and the way back from a crash. `APP` is described in boot.d.ts.

{
  const root = document.documentElement;

  /**
   * A saved value, or an empty object if there is none or it cannot be read.
   * @param {string} key
   * @returns {Record<string, string | undefined>}
   */
  const saved = (key) => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "") ?? {};
    } catch {
      return {};
    }
  };

  const hasHistory = () => {
    try {
      return Object.keys(localStorage).some((key) => APP.historyKeys.some((start) => key.startsWith(start)));
    } catch {
      return false;
    }
  };

  // The same order of preference as `use_wanted_language` in app/src/ui/shell/frame.rs.
  const settings = saved(APP.settingsKey);
  const query = new URLSearchParams(location.search);
  const asked = [query.get("lang"), location.pathname.split("/")[1]];
  const tags = [...asked, settings.language, query.get("in"), ...navigator.languages];
  const codes = tags.map((tag) => String(tag).toLowerCase().split(/[^a-z]/)[0] ?? "");
  const written = root.lang;
  const shownGame = APP.firstGames[written];
  root.lang = codes.find((code) => APP.languages.includes(code)) ?? APP.languages[0];

  // The same order of preference as `chosen_game` in app/src/ui/services/chosen_game.rs.
  const running = saved(APP.runningKeys[settings.mode ?? APP.firstMode] ?? "");
  const runningGame = running.id && (APP.gamesByRule[String(running.capture).split(/[^a-z]/)[0] ?? ""] ?? APP.defaultGame);
  const followsGame = /^\/$|learn|puzzles|online/.test(location.pathname);
  const isOtherGame = (query.get("game") ?? (followsGame ? (runningGame ?? APP.firstGames[root.lang]) : shownGame)) !== shownGame;

  // Handed on as promises, because Safari does not reuse a preload and would download it twice.
  const assets = document.querySelector("meta[name=assets]");
  const folder = assets?.getAttribute("content");
  const isFrontPage = assets?.getAttribute("data-part") === "first";
  const frontPart = location.pathname === "/" ? "first" : "later";
  const part = isFrontPage ? frontPart : assets?.getAttribute("data-part");
  const strings = (APP.strings[part ?? ""] ?? []).map((start) => `${start}-${root.lang}.json`);
  window.downloads = {};
  for (const name of [...strings, "app_bg.wasm"]) {
    window.downloads[name] = fetch(`${folder}/${name}`, { priority: "low" });
    // Whoever takes it over reports a failure.
    window.downloads[name].catch(() => {});
  }

  // A chosen board or stone set is there from the first paint. `PrizeWatch` follows later choices.
  for (const piece of ["board", "stones"]) {
    const file = APP.prizeFiles[settings[piece] ?? ""];
    if (typeof file === "string") document.querySelector(`[data-prize=${piece}]`)?.setAttribute("href", `${folder}/${file}`);
  }

  // Half a page would shift as the rest arrives, and it may be in the wrong language. Where a browser
  // knows `rel="expect"`, that link in index.html also spares it an empty frame meanwhile.
  root.classList.add("parsing");
  // The prerendered page is a first visit's. Whatever would be wrong is hidden until the wasm runs.
  root.classList.toggle("resuming", Boolean(runningGame) || /position=|stones=|vs=|first=/.test(location.search));
  root.classList.toggle("other-game", isOtherGame);
  root.classList.toggle("played", location.pathname.includes("/games") && hasHistory());
  // A stored app opens every route with the front page, and is live in the time that drawing a likeness would take.
  root.classList.toggle("stored-app", isFrontPage && Boolean(navigator.serviceWorker?.controller));

  // Unlike DOMContentLoaded, this does not wait for the app's module to arrive.
  document.addEventListener(
    "readystatechange",
    () => {
      const translation = document.querySelector(`template[lang=${root.lang}]`);
      if (translation instanceof HTMLTemplateElement) {
        document.getElementById("main")?.replaceChildren(translation.content);
      } else if (root.lang !== written) {
        // The page lacks a language that is not bundled, so its words wait for the wasm. Learn is
        // nothing but words, and has a page in each language, which a stored app does not need.
        root.classList.add("wordless");
        document.querySelector(`.arriving[lang=${root.lang}]`)?.removeAttribute("hidden");
        if (location.pathname === "/learn" && !navigator.serviceWorker?.controller) location.replace(`/${root.lang}/learn${location.search}`);
      }
      root.classList.remove("parsing");
    },
    { once: true },
  );

  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault();
    Object.assign(window, { installOffer: offer });
  });

  const offerReload = () => {
    const crash = document.getElementById("crash");
    const message = crash?.querySelector(`[lang=${root.lang}]`) ?? crash?.firstElementChild;
    // Each touch may panic again, and replacing the button then would lose its click.
    if (!crash?.hidden || !message) return;
    document.querySelector("dialog")?.close();
    crash.replaceChildren(message);
    crash.hidden = false;
    crash.querySelector("button")?.addEventListener("click", () => location.reload());
  };
  addEventListener("mancala-crash", offerReload);
  addEventListener("mancala-unloaded", () => {
    root.classList.add("unloaded");
    offerReload();
  });
  // A panic ends in a trap, and so does a lack of memory.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && offerReload());
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && offerReload());
}
