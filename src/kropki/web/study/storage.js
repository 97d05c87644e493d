// Keeps this tab's study over a reload.
//
// The record as it was opened may be too large for sessionStorage, so it goes into IndexedDB,
// once. What changes is small, and goes into sessionStorage, which is written at once and which
// no other tab shares.

/** @import { Progress } from "./current.js" */

const NAME = "kropki.studies";
/** Nothing tells us that a tab has closed, so its record is deleted by age. */
const LIFETIME_MS = 30 * 24 * 3600 * 1000;

/** @type {Promise<IDBDatabase>} */
let database;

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

/**
 * @param {number} id the time when it was opened
 * @param {GameRecord} record
 */
export const storeRecord = (id, record) =>
  inDatabase("readwrite", (store) => {
    store.delete(IDBKeyRange.upperBound([id - LIFETIME_MS]));
    return store.put(record, [id, "record"]);
  });

/** @param {Progress} progress */
export async function storeProgress(progress) {
  const { id } = progress;
  try {
    sessionStorage.setItem(NAME, JSON.stringify(progress));
  } catch {
    // A very long comment can exceed the quota. Then the progress goes into IndexedDB too.
    sessionStorage.setItem(NAME, JSON.stringify({ id }));
    await inDatabase("readwrite", (store) => store.put(progress, [id, "progress"]));
  }
}

/** @returns {Promise<{record: GameRecord, progress: Progress} | null>} */
export async function loadStudy() {
  const stored = JSON.parse(sessionStorage.getItem(NAME) ?? "null");
  if (!stored) return null;
  /** @param {string} part */
  const load = (part) => inDatabase("readonly", (store) => store.get([stored.id, part]));
  const record = await load("record");
  const progress = stored.done ? stored : await load("progress");
  return record && progress ? { record, progress } : null;
}
