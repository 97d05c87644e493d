// A worker that runs Python: either the app or the engine. Its other half is `bridge.py`.

import { expose, releaseProxy } from "comlink";
import { loadPyodide } from "pyodide";
// @ts-expect-error It has no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { read, whyUnusable, write } from "./database.js";

/**
 * @typedef {(job: Uint8Array, stopAddress: string) => Promise<Uint8Array | null>} Think
 *   The job should stop once nothing is at `stopAddress`. The answer is null after a crash.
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
  /**
   * @param {Blob[]} files
   * @param {(cause: string) => void} onCrash
   */
  async load([interpreter, ...packs], onCrash) {
    const contents = packs.map((pack) => unzipped(pack).arrayBuffer());
    const wasm = URL.createObjectURL(await unzipped(interpreter, "application/wasm").blob());
    pyodide = await loadPyodide({
      createPyodideModule,
      // Pyodide adds its file's name to this, which after the # changes nothing.
      indexURL: `${wasm}#`,
      // The packs hold the standard library too.
      stdLibURL: "data:,",
      env: { PYTHONPATH: "/python" },
      lockFileContents: PYODIDE_LOCK,
      async fsInit(files) {
        for (const content of contents) unpack(files, new Uint8Array(await content));
      },
    });
    URL.revokeObjectURL(wasm);
    /** @type {any} */ (pyodide)._api.on_fatal = (/** @type {unknown} */ cause) =>
      onCrash(String(cause));
  },

  /**
   * @param {Think} think
   * @param {(storage: StandaloneStatus["storage"]) => void} onStorage
   */
  async startApp(think, onStorage) {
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
        const result = await think(job.toJs(), address).catch(console.error);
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
    tabs.onmessage = ({ data }) => bridge.stored(...data);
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
  },

  /** @type {(job: Uint8Array, stopAddress: string) => Uint8Array} */
  think: (job, stopAddress) => copied(runJob(job, () => !exists(stopAddress))),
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
 * The build compresses the large files, since not every file host would.
 * @param {Blob} file
 */
const unzipped = (file, type = "") =>
  new Response(file.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": type },
  });

/**
 * A pack is a line of JSON, with the size of each file by its path, and then their contents.
 * @param {any} files Emscripten's file system
 * @param {Uint8Array} pack
 */
function unpack(files, pack) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  for (const [path, size] of Object.entries(sizes)) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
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
