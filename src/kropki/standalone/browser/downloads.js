// The large files, which are fetched once the first screen shows.

import { Store } from "../../web/lib/store.js";
import { report } from "./status.js";

const RETRY_MS = 2000;
/** A connection that sends nothing for this long is given up, and made again. */
const SILENCE_MS = 20_000;

export class Download {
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
      try {
        return await this.#once(name);
      } catch (error) {
        // The host has replaced this version with a later one, which only a reload can fetch.
        report({ failure: error instanceof MissingError ? "start" : "download" });
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  /** @param {string} name */
  async #once(name) {
    const silence = new AbortController();
    let timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const response = await fetch(new URL(name, import.meta.url), { signal: silence.signal });
    if (response.status === 404) throw new MissingError();
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    this.#received[name] = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      chunks.push(part.value);
      this.#received[name] += part.value.length;
      this.share.set(this.#total(this.#received) / this.#total(DOWNLOAD_SIZES));
      report({ failure: null });
    }
    clearTimeout(timer);
    // A Wi-Fi network's sign-in page, for one, may have come in the file's place.
    if (this.#received[name] !== DOWNLOAD_SIZES[name]) throw new Error("not the file");
    return new Blob(chunks);
  }

  /** @param {Record<string, number>} bytes */
  #total(bytes) {
    return this.names.reduce((sum, name) => sum + (bytes[name] ?? 0), 0);
  }
}

class MissingError extends Error {}

export const appDownload = new Download("python.bin", "app.bin");
export const engineDownload = new Download("engine.bin");
