// The large files, which are fetched once the first screen shows.

import { proxy, wrap } from "comlink";
import { Store } from "../../web/lib/store.js";
import { report, status } from "./status.js";

const RETRY_MS = 2000;
/** A connection that sends nothing for this long is given up, and made again. */
const SILENCE_MS = 20_000;

/** @param {"download" | "start"} failure what to tell the person meanwhile */
export function waitToRetry(failure) {
  if (status.value.failure !== "start") report({ failure });
  return new Promise((resume) => setTimeout(resume, RETRY_MS));
}

class Download {
  /** @type {Promise<Blob[]> | undefined} */
  #files;
  /** @type {Record<string, number>} */
  #received = {};
  /** From 0 to 1. */
  share = new Store(0);

  /** @param {string[]} names */
  constructor(...names) {
    this.names = names;
  }

  files() {
    this.#files ??= Promise.all(this.names.map((name) => this.#persistently(name)));
    return this.#files;
  }

  /** @param {string} name */
  async #persistently(name) {
    for (;;) {
      const file = await this.#once(name).catch(() => undefined);
      if (file) return file;
      // A file is missing once the host has a later version, which only a reload can fetch.
      await waitToRetry(file === null ? "start" : "download");
    }
  }

  /**
   * @param {string} name
   * @returns {Promise<Blob | null>}
   */
  #once(name) {
    const worker = new Worker(new URL("download-worker.js", import.meta.url), { type: "module" });
    /** @type {import("comlink").Remote<typeof import("./download-worker.js").download>} */
    const download = wrap(worker);
    let timer = 0;
    return new Promise((resolve, reject) => {
      const onProgress = (/** @type {number} */ bytes) => {
        clearTimeout(timer);
        timer = setTimeout(reject, SILENCE_MS);
        this.#received[name] = bytes;
        this.share.set(this.#total(this.#received) / this.#total(DOWNLOAD_SIZES));
        if (bytes && status.value.failure === "download") report({ failure: null });
      };
      onProgress(0);
      worker.onerror = reject;
      download(name, proxy(onProgress)).then(resolve, reject);
    }).finally(() => worker.terminate());
  }

  /** @param {Record<string, number>} bytes */
  #total(bytes) {
    return this.names.reduce((sum, name) => sum + (bytes[name] ?? 0), 0);
  }
}

export const appDownload = new Download("python.bin", "app.bin");
export const engineDownload = new Download("engine.bin");
