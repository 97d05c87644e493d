// What the browser keeps of a study: where one was in it, and whatever the host does not have yet.
//
// The record as it was opened may be too large for sessionStorage, so it goes into IndexedDB,
// once. A draft holds what has changed since, which is small. It goes into sessionStorage, which is
// written at once and belongs to this tab. If it has edits, it also goes into IndexedDB, where the
// next visit finds it after the tab has closed.

import { withStorage } from "../../lib/store.js";
import { patched } from "./patch.js";

/**
 * @import { Study } from "../current.js"
 *
 * @typedef {Pick<Study, "seats" | "review"> & {line: number, depth: number}} View
 *
 * @typedef {object} DraftParts
 * @property {string} writer
 * @property {IDBValidKey} opened the key of the record that `patch` changes
 * @property {import("./patch.js").Patch} patch
 * @property {import("./saver.js").Kept} kept
 *
 * @typedef {DraftParts & View & Pick<Study, "waiting" | "warnings">} Draft
 * @typedef {Draft & {record: GameRecord}} WholeDraft
 */

const NAME = "kropki.studies";
const VIEW = "kropki.study.";
/** Nothing tells us that a tab has closed, so its record is deleted by age. */
const LIFETIME_MS = 30 * 24 * 3600 * 1000;
const DRAFTS = "unsaved";

/** @type {Promise<IDBDatabase>} */
let database;
/** Whose draft this tab has in IndexedDB, so that a mere step costs no write there. */
let lastStored = "";

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>} the request's result, once it is committed
 */
async function inDatabase(mode, use) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(NAME, mode);
  const request = use(transaction.objectStore(NAME));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {IDBValidKey | IDBKeyRange} key */
const load = (key) => inDatabase("readonly", (store) => store.get(key));
/** @param {IDBValidKey | IDBKeyRange} key */
const remove = (key) => inDatabase("readwrite", (store) => store.delete(key)).catch(() => {});

/** @param {string} writer */
export const newRecordKey = (writer) => ["record", Date.now(), writer];

/**
 * @param {IDBValidKey} key
 * @param {GameRecord} record
 */
export const storeRecord = (key, record) =>
  inDatabase("readwrite", (store) => store.put(record, key));

export const removeOldRecords = () =>
  remove(IDBKeyRange.upperBound(["record", Date.now() - LIFETIME_MS]));

/**
 * @param {Draft} draft
 * @param {boolean} hasEdits
 */
export async function storeDraft(draft, hasEdits) {
  const { writer } = draft;
  let fits = false;
  withStorage((storage) => {
    // A very long comment can exceed the quota. Then the tab finds its draft in IndexedDB.
    storage.setItem(NAME, JSON.stringify({ writer }));
    storage.setItem(NAME, JSON.stringify(draft));
    fits = true;
  }, "sessionStorage");
  if (fits && !hasEdits) return removeOwnDraft(writer);
  lastStored = writer;
  await inDatabase("readwrite", (store) => store.put(draft, [DRAFTS, writer]));
}

/** @param {string} writer */
export const removeDraft = (writer) => remove([DRAFTS, writer]);

/** @param {string} writer */
function removeOwnDraft(writer) {
  if (lastStored === writer) removeDraft(writer);
  lastStored = "";
}

/**
 * For when the host has all that this tab has.
 * @param {string} writer
 * @param {string} [id] of the study that stays on the board
 */
export function clearTab(writer, id) {
  withStorage((storage) => storage.setItem(NAME, JSON.stringify({ id })), "sessionStorage");
  removeOwnDraft(writer);
}

/** A study may get its id while the tab is reloading, too late for the address. */
export function idBeforeReload() {
  let id = "";
  withStorage((storage) => {
    id = JSON.parse(storage.getItem(NAME) ?? "{}").id ?? "";
  }, "sessionStorage");
  return id;
}

/** This tab's draft, from before a reload. */
export async function ownDraft() {
  const stored = JSON.parse(sessionStorage.getItem(NAME) ?? "{}");
  const draft = stored.patch ? stored : stored.writer && (await load([DRAFTS, stored.writer]));
  return draft ? whole(draft) : null;
}

/** Those with edits, of any tab, open or closed. */
export async function allDrafts() {
  const range = IDBKeyRange.lowerBound([DRAFTS]);
  /** @type {Draft[]} */
  const drafts = await inDatabase("readonly", (store) => store.getAll(range));
  return (await Promise.all(drafts.map(whole))).filter((draft) => draft !== null);
}

/**
 * @param {Draft} draft
 * @returns {Promise<WholeDraft | null>}
 */
async function whole(draft) {
  const opened = await load(draft.opened);
  if (!opened) await removeDraft(draft.writer);
  return opened ? { ...draft, record: patched(opened, draft.patch) } : null;
}

/** The tab's own view of a study comes second, and so wins. */
const VIEW_PLACES = /** @type {const} */ (["localStorage", "sessionStorage"]);

/**
 * @param {string} id
 * @param {Partial<View> | null} view
 */
export function storeView(id, view) {
  const key = VIEW + id;
  for (const place of VIEW_PLACES) {
    withStorage((it) => (view ? it.setItem(key, JSON.stringify(view)) : it.removeItem(key)), place);
  }
}

/** @param {string} id */
export function loadView(id) {
  /** @type {Partial<View>} */
  const view = {};
  for (const place of VIEW_PLACES) {
    withStorage((it) => Object.assign(view, JSON.parse(it.getItem(VIEW + id) ?? "{}")), place);
  }
  return view;
}
