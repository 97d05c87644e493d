// A worker that runs Python: either the app or the engine. Its other half is `bridge.py`.

import { expose, releaseProxy } from "comlink";
import { read, whyUnusable, write } from "./database.js";
import { deleteImportedFiles, loadPython } from "./python.js";

/**
 * @typedef {(job: Uint8Array, addresses: [string, string]) => Promise<Uint8Array | null>} Think
 *   The job should stop once nothing is at the first address. Something is always at the second,
 *   unless this browser cannot tell. The answer is null after a crash.
 * @typedef {typeof python} Python
 */

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} In the app's worker. */
let bridge;
/** @type {any} In the engine's worker. */
let runJob;
/** @type {Map<number, any>} Who listens to each watched table. */
const listeners = new Map();

const python = {
  /** Its answer shows that this script has loaded. */
  ping() {},

  /**
   * @param {Blob[]} files
   * @param {Blob | undefined} snapshot
   * @param {(cause: string) => void} onCrash
   * @returns {Promise<Blob>} the snapshot for the next start
   */
  async load(files, snapshot, onCrash) {
    [pyodide, snapshot] = await loadPython(files, snapshot);
    /** @type {any} */ (pyodide)._api.on_fatal = (/** @type {unknown} */ cause) =>
      onCrash(String(cause));
    return snapshot;
  },

  /**
   * @param {Think} think
   * @param {(storage: StandaloneStatus["storage"]) => void} onStorage
   */
  async startApp(think, onStorage) {
    const lasting = URL.createObjectURL(new Blob());
    const tabs = new BroadcastChannel("kropki");
    /** @type {Map<number, string>} */
    const stopAddresses = new Map();
    const stop = (/** @type {number} */ job) => URL.revokeObjectURL(stopAddresses.get(job) ?? "");
    bridge = pyodide.pyimport("kropki.standalone.bridge").Bridge({
      read: (/** @type {string} */ first, /** @type {string} */ last) =>
        read(first, last).then(JSON.stringify, () => undefined),
      write: (/** @type {string} */ values, /** @type {string} */ expected) =>
        write(JSON.parse(values), JSON.parse(expected)).catch(() => undefined),
      async think(/** @type {number} */ number, /** @type {any} */ job) {
        const address = URL.createObjectURL(new Blob());
        stopAddresses.set(number, address);
        const result = await think(job.toJs(), [address, lasting]).catch(console.error);
        stop(number);
        stopAddresses.delete(number);
        return result ?? undefined;
      },
      stop,
      async saved(/** @type {boolean} */ everything) {
        onStorage(everything ? "ok" : ((await whyUnusable()) ?? "full"));
      },
      announce: (/** @type {string} */ game, /** @type {number} */ version) =>
        tabs.postMessage([game, version]),
      tell: (/** @type {number} */ watch, /** @type {string} */ text) =>
        void listeners.get(watch)?.(text),
    });
    tabs.onmessage = ({ data }) => bridge.hear(...data);
    deleteImportedFiles(pyodide);
    await awaited(bridge.start());
  },

  /**
   * @param {string} path
   * @param {Blob} [body]
   * @param {string} [key]
   * @returns {Promise<[boolean, Uint8Array<ArrayBuffer>]>}
   */
  async ask(path, body, key) {
    // One byte over the limit is enough for the app to refuse a file.
    const bytes = body && new Uint8Array(await body.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
    return copied(await awaited(bridge.ask(path, bytes, key)));
  },

  /** @type {(number: number, game: string, listener: (text: string) => void) => void} */
  watch(number, game, listener) {
    listeners.set(number, listener);
    bridge.watch(number, game);
  },

  /** @param {number} number */
  unwatch(number) {
    bridge.unwatch(number);
    listeners.get(number)[releaseProxy]();
    listeners.delete(number);
  },

  startEngine() {
    pyodide.pyimport("kropki.engine.player").destroy();
    runJob = pyodide.pyimport("kropki.standalone.engine").run_job;
    deleteImportedFiles(pyodide);
  },

  /** @type {(job: Uint8Array, addresses: [string, string]) => Uint8Array} */
  think: (job, [own, lasting]) => copied(runJob(job, () => !exists(own) && exists(lasting))),
};

/**
 * A busy worker receives no messages, and shared memory needs headers that a plain file host does
 * not send. But a worker can always ask whether a Blob's address has been revoked.
 * @param {string} address
 */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/**
 * Python keeps an object for as long as JavaScript has not destroyed its proxy.
 * @param {any} object
 */
function copied(object) {
  const copy = object.toJs();
  object.destroy();
  return copy;
}

/** @param {any} coroutine */
async function awaited(coroutine) {
  try {
    return await coroutine;
  } finally {
    coroutine.destroy();
  }
}

expose(python);
