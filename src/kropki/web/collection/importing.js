// Sends files to the collection a batch at a time, whichever screen is shown, and keeps a report.
// app/collection/batches.py describes a batch.

import { explain, newKey, query, Refusal } from "../lib/api.js";
import { rememberedInTab } from "../lib/store.js";
import { say } from "../lib/words.js";

/**
 * @typedef {{name: string, read: () => Promise<Blob>}} Source a file, with its path as its name
 * @typedef {{names: string[], body: Blob, share: number}} Batch
 *   `share` is how many files it counts as, for the progress bar
 *
 * @typedef {object} Report
 * @property {"running" | "done" | "stopped" | "interrupted"} state
 * @property {number} files
 * @property {number} done how many of them, with a fraction for one that is partly done
 * @property {number} added
 * @property {number} duplicates
 * @property {number} failed
 * @property {string[]} faults the first of those that failed, each with its cause
 * @property {string} [error] why it stopped by itself
 */

const [BATCH_BYTES, BATCH_FILES] = [64 * 1024, 100];
const MAX_FILE_BYTES = 20 * 2 ** 20;
const MAX_NAMED_FAULTS = 500;
/** Refusals that speak of one batch, so that the others may still go in. */
const OF_THE_BATCH = ["bad_record", "too_large", "too_much_work", "busy", "status"];

export const importReport = rememberedInTab("import", /** @type {Report | null} */ (null));
// A page that has been loaded again no longer has the files.
if (importReport.value?.state === "running")
  importReport.set({ ...importReport.value, state: "interrupted" });

addEventListener("beforeunload", (event) => {
  if (importReport.value?.state === "running") event.preventDefault();
});

/** @type {Import | undefined} */
let latest;

/**
 * Files that are given during an import join it.
 * @param {Source[]} sources
 */
export function importFiles(sources) {
  if (importReport.value?.state !== "running" || !latest) latest = new Import();
  latest.add(sources);
}

export const stopImport = () => latest?.stop();

class Import {
  /** @type {Report} */
  #report = { state: "running", files: 0, done: 0, added: 0, duplicates: 0, failed: 0, faults: [] };
  /** @type {Source[]} The next is last, here and in `#batches`. */
  #sources = [];
  /** @type {Batch[]} */
  #batches = [];
  #started = false;

  /** @param {Source[]} sources */
  add(sources) {
    this.#sources = [...sources.toReversed(), ...this.#sources];
    this.#update({ files: this.#report.files + sources.length });
    if (!this.#started) this.#run();
  }

  /** A batch that is on its way may still be stored, and is then counted. */
  stop() {
    this.#update({ state: "stopped" });
  }

  /** @param {Partial<Report>} change */
  #update(change) {
    this.#report = { ...this.#report, ...change };
    if (this === latest) importReport.set(this.#report);
  }

  /** @type {(faults: string[], count?: number) => void} */
  #fail(faults, count = faults.length) {
    const { failed, faults: earlier } = this.#report;
    this.#update({
      failed: failed + count,
      faults: [...earlier, ...faults].slice(0, MAX_NAMED_FAULTS),
    });
  }

  async #run() {
    this.#started = true;
    while (this.#report.state === "running") {
      const batch = this.#batches.pop();
      if (batch) await this.#send(batch);
      else if (this.#sources.length) this.#batches.push(await this.#gather());
      else this.#update({ state: "done" });
    }
  }

  /** @returns {Promise<Batch>} */
  async #gather() {
    /** @type {{name: string, size: number}[]} */
    const listing = [];
    const contents = [];
    let [bytes, share] = [0, 0];
    while (this.#sources.length && share < BATCH_FILES) {
      const source = /** @type {Source} */ (this.#sources.pop());
      const name = source.name.slice(-300);
      try {
        const file = await source.read();
        if (listing.length && bytes + file.size > BATCH_BYTES) {
          this.#sources.push(source);
          break;
        }
        if (file.size > MAX_FILE_BYTES) throw new Refusal({ code: "file_too_large" });
        // Sent unread, a file that has been moved would look like a lost connection.
        contents.push(await file.arrayBuffer());
        listing.push({ name, size: file.size });
        bytes += file.size;
      } catch (error) {
        const cause = error instanceof Refusal ? error : new Refusal({ code: "file_unreadable" });
        this.#fail([`${name}: ${explain(cause)}`]);
      }
      share++;
    }
    const body = new Blob([JSON.stringify(listing), "\n", ...contents]);
    return { names: listing.map(({ name }) => name), body, share };
  }

  /** @param {Batch} batch */
  async #send({ names, body, share }) {
    /** @type {{names: string[], body: string}[]} */
    let smaller = [];
    try {
      const options = { key: newKey(), retryOn: ["too_fast"] };
      const answer = await query("/page/collection/import", body, options);
      const { added, duplicates } = this.#report;
      this.#update({ added: added + answer.added, duplicates: duplicates + answer.duplicates });
      this.#fail(answer.faults.map(say), answer.failed);
      smaller = answer.batches;
    } catch (error) {
      const cause = explain(error);
      if (!OF_THE_BATCH.includes(/** @type {Refusal} */ (error).body.code))
        return this.#update({ state: "stopped", error: cause });
      this.#fail(names.map((name) => `${name}: ${cause}`));
    }
    for (const { names, body } of smaller.toReversed())
      this.#batches.push({ names, body: fromBase64(body), share: share / smaller.length });
    if (!smaller.length) this.#update({ done: this.#report.done + share });
  }
}

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  return new Blob([new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at))]);
}
