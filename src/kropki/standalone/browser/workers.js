// Starting Python in a worker, and the app in the first of them.

import { proxy, wrap } from "comlink";
import { appDownload } from "./downloads.js";
import { report } from "./status.js";

/**
 * @import { Remote } from "comlink"
 * @import { Python, Think } from "./worker.js"
 */

/** Pyodide reports some failures, such as a lack of memory, only by never starting. */
const MAX_START_MS = 90_000;

/**
 * @param {Blob[]} files Python itself, and then the packs that it should see
 * @param {(python: Remote<Python>) => Promise<void>} begin what it does first
 * @param {() => void} onCrash called if it does not start, or can run no more
 * @returns {Promise<Remote<Python>>} which after a crash never answers
 */
export async function startPython(files, begin, onCrash) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const python = /** @type {Remote<Python>} */ (wrap(worker));

  /** @param {unknown} cause */
  function crash(cause) {
    console.error("Python has failed:", cause);
    clearTimeout(timer);
    worker.terminate();
    onCrash();
  }

  const timer = setTimeout(() => crash("it did not start"), MAX_START_MS);
  worker.onerror = crash;
  const starting = python.load(files, proxy(crash)).then(() => begin(python));
  await new Promise((started) => starting.then(started, crash));
  clearTimeout(timer);
  return python;
}

/** @type {(think: Think) => void} */
let start;

/** @type {Promise<Remote<Python>>} */
export const app = new Promise((resolve) => {
  start = resolve;
}).then(async (think) => {
  const onStorage = (/** @type {StandaloneStatus["storage"]} */ storage) => report({ storage });
  appDownload.share.subscribe((share) => report({ loading: Math.floor(100 * share) / 100 }));
  const python = await startPython(
    await appDownload.files(),
    (python) => python.startApp(proxy(think), proxy(onStorage)),
    () => report({ failure: "start" }),
  );
  report({ loading: null });
  return python;
});

/**
 * Only the first call does anything.
 * @param {Think} think how the app reaches the engine
 */
export const startApp = (think) => start(think);
