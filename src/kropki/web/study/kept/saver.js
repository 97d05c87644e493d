// Keeps one record and the host's study of it alike. app/studies/service.py has the host's side.

import { call, newKey, OVERLOADED, Refusal } from "../../lib/api.js";
import { Store } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { playerNames } from "../../play/players.js";
import { difference } from "./patch.js";

/**
 * @typedef {object} Kept
 * @property {string} id of the study; empty while the record is in none
 * @property {string} name
 * @property {boolean} mine
 * @property {string} base the last version that the host is known to have
 * @property {string} version of the record here
 * @property {RefusalBody} [refusal] of the last save
 * @property {{kind: "copied" | "conflict" | "deleted", id: string}} [news]
 *   how the record came to leave the study with that `id`
 */

const DELAY_MS = 500;
const MAX_MB = 5;
const MAX_NAME = 50;
const PERSISTENT = { retryOn: [...OVERLOADED, "status"], timeoutMs: 15_000 };
/** The refusals of a patch after which the whole record must be sent, to become a copy. */
const NEEDS_WHOLE = ["study_changed", "no_study", "not_your_study"];

/** @type {Kept} */
export const NOT_KEPT = { id: "", name: "", mine: true, base: "", version: "" };

/** @extends {Store<Kept>} */
export class Saver extends Store {
  /** No two savers share it, not even those of a duplicated tab. */
  writer = newKey();
  #count = 0;
  #timer = 0;
  #sending = false;
  /** @type {GameRecord | null} that of `base`, if it is known */
  #saved;

  /**
   * @param {GameRecord} record
   * @param {Kept} kept
   */
  constructor(record, kept) {
    super({ ...kept, refusal: undefined });
    this.record = record;
    this.#saved = this.unsaved ? null : record;
    this.flush();
  }

  get unsaved() {
    return this.value.version !== this.value.base;
  }

  /** @param {GameRecord} record */
  change(record) {
    this.record = record;
    this.#update({ version: `${this.writer}.${++this.#count}` });
    this.#timer ||= setTimeout(() => this.flush(), DELAY_MS);
  }

  /** Make it a study of one's own, though it has not been changed. */
  keep() {
    if (!this.unsaved && !(this.value.id && this.value.mine)) this.change(this.record);
    return this.finish();
  }

  /** Resolves once the host has saved it, or refused to. */
  finish() {
    this.flush();
    return this.until(() => !this.unsaved || this.value.refusal);
  }

  /** Save now, without the usual wait for more changes. */
  async flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#sending || !this.unsaved) return;
    this.#sending = true;
    const { record, value: sent } = this;
    if (sent.refusal) this.#update({ refusal: undefined });
    let result;
    try {
      result = this.#accepted(sent, await this.#send(record, sent));
      this.#saved = record;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      result = { refusal: error.body };
    } finally {
      this.#sending = false;
    }
    if (this.value.version !== sent.version) {
      this.#timer ||= setTimeout(() => this.flush(), DELAY_MS);
    }
    this.#update(result);
  }

  /**
   * Ask how the study stands, and take its record if that is newer.
   * @param {() => boolean} isIdle whether the record may be replaced
   * @param {AbortSignal | undefined} signal
   * @param {(record: GameRecord) => void} onTaken is called before the subscribers are
   */
  async refresh(isIdle, signal, onTaken) {
    const before = this.value;
    const { id, version } = before;
    if (!id || this.unsaved || !isIdle()) return;
    const path = `/page/studies/${id}?${new URLSearchParams({ version })}`;
    const answer = await call(path, undefined, { signal }).catch((error) => error.body);
    if (this.value !== before || !isIdle()) return;
    if (answer.code === "no_study") this.#update({ ...NOT_KEPT, news: { kind: "deleted", id } });
    const { record, name, mine } = answer;
    if (answer.code || (!record && name === before.name && mine === before.mine)) return;
    this.value = { ...before, name, mine, base: answer.version, version: answer.version };
    if (record) {
      this.record = this.#saved = record;
      onTaken(record);
    }
    this.set(this.value);
  }

  /** @param {Partial<Kept>} change */
  #update(change) {
    this.set({ ...this.value, ...change });
  }

  /**
   * @param {GameRecord} record
   * @param {Kept} kept
   * @returns {Promise<{id: string, version: string, name: string}>}
   */
  async #send(record, kept) {
    const { id, base, version, mine } = kept;
    const name = id ? copyName(record, kept) : "";
    /** @type {(route: string, data: unknown) => Promise<any>} */
    const post = async (route, data) => {
      const body = new Blob([JSON.stringify(data)]);
      if (body.size > MAX_MB * 2 ** 20)
        throw new Refusal({ code: "study_too_large", limit: MAX_MB });
      const params = new URLSearchParams({ id, base, version, name });
      return { ...(await call(`/page/study/${route}?${params}`, body, PERSISTENT)), name };
    };
    if (id && mine && this.#saved) {
      try {
        return await post("patch", difference(this.#saved, record));
      } catch (error) {
        if (!(error instanceof Refusal && NEEDS_WHOLE.includes(error.body.code))) throw error;
        if (error.body.code === "no_study") return { ...(await post("save", record)), gone: true };
      }
    }
    return post("save", record);
  }

  /**
   * @param {Kept} sent
   * @param {{id: string, version: string, name: string, gone?: boolean}} answer
   * @returns {Partial<Kept>}
   */
  #accepted(sent, { id, version: base, name, gone }) {
    const version = this.value.version === sent.version ? base : this.value.version;
    if (id === sent.id) return { base, version };
    const kind = gone ? "deleted" : sent.mine ? "conflict" : "copied";
    return {
      id,
      name,
      mine: true,
      base,
      version,
      news: sent.id ? { kind, id: sent.id } : undefined,
    };
  }
}

/**
 * @param {GameRecord} record
 * @param {Kept} kept
 */
function copyName(record, { name }) {
  // A file may give its players names that the host would refuse as a study's.
  const plain = (name || playerNames(record).join(" – ")).replace(
    /[\p{Cc}\p{Cs}\u2066-\u2069]/gu,
    "",
  );
  return t("study.copy_name", { name: [...plain].slice(0, MAX_NAME).join("") });
}
