// Starting Python in a worker, and the app in the first of them.

import { proxy, wrap } from "comlink";
import { appDownload, engineDownload, waitToRetry } from "./downloads.js";
import { storedSnapshot, storeSnapshot } from "./snapshots.js";
import { report, status } from "./status.js";

/**
 * @import { Remote } from "comlink"
 * @import { Python, Think } from "./worker.js"
 */

/** Pyodide reports some failures, such as a lack of memory, only by never starting. */
const MAX_START_SECONDS = 90;

/**
 * A worker whose script has arrived, or has failed for some other cause than the connection.
 * @returns {Promise<[Worker, Remote<Python>, ErrorEvent | void]>}
 */
async function loadWorker() {
  for (;;) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const python = /** @type {Remote<Python>} */ (wrap(worker));
    /** @type {Event | void} */
    const error = await new Promise((resolve) => {
      worker.onerror = resolve;
      python.ping().then(resolve);
    });
    if (!error && status.value.failure === "download") report({ failure: null });
    if (!error || error instanceof ErrorEvent) return [worker, python, error];
    worker.terminate();
    await waitToRetry("download");
  }
}

/**
 * @param {Promise<Blob[]>} files Python itself, and then the packs that it should see
 * @param {(python: Remote<Python>) => Promise<void>} begin what it does first
 * @param {() => void} onCrash called if it does not start, or can run no more
 * @returns {Promise<Remote<Python>>} which after a crash never answers
 */
export async function startPython(files, begin, onCrash) {
  const [worker, python, error] = await loadWorker();
  let timer = 0;

  /** @param {unknown} cause */
  function crash(cause) {
    console.error("Python has failed:", cause);
    clearInterval(timer);
    worker.terminate();
    // In case the snapshot is to blame.
    storeSnapshot(undefined);
    onCrash();
  }

  async function start() {
    const [stored, downloaded] = await Promise.all([storedSnapshot(), files]);
    if (error) throw error.message;
    // Counting the seconds leaves out those for which a phone had put the tab to sleep.
    let seconds = 0;
    timer = setInterval(() => ++seconds > MAX_START_SECONDS && crash("no start"), 1000);
    const snapshot = await python.load(downloaded, stored, proxy(crash));
    await begin(python);
    if (!stored) storeSnapshot(snapshot);
  }

  worker.onerror = crash;
  await new Promise((started) => start().then(started, crash));
  clearInterval(timer);
  return python;
}

/** @type {(think: Think) => void} */
let start;

/** @type {Promise<Remote<Python>>} */
export const app = new Promise((resolve) => {
  start = resolve;
}).then(async (think) => {
  const onStorage = (/** @type {StandaloneStatus["storage"]} */ storage) => report({ storage });
  const stop = appDownload.share.subscribe((share) =>
    report({ loading: Math.floor(100 * share) / 100 }),
  );
  const files = appDownload.files();
  files.then(() => {
    stop();
    report({ loading: 1, failure: null });
    // One thing at a time has the connection: first what lets a game begin.
    engineDownload.files();
  });
  const python = await startPython(
    files,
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
