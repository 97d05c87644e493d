// Requests that must reach the server even if the page is closed first: a move, a solved puzzle.

import { call, newKey, OVERLOADED, SHORT_TIMEOUT } from "./api.js";
import { Store, withStorage } from "./store.js";

/** @typedef {{key: string, path: string, body: any}} Entry */

const PREFIX = "kropki.outbox.";

/** The requests that the server has not answered yet. */
export const outbox = new Store(/** @type {Entry[]} */ ([]));

/**
 * Like `call`, for a small request that the next visit sends again if this one could not.
 * @param {string} path
 * @param {object} body
 */
export function deliver(path, body) {
  const entry = { key: newKey(), path, body };
  // Each entry has its own storage key, so that two tabs cannot overwrite each other's.
  withStorage((storage) => storage.setItem(PREFIX + entry.key, JSON.stringify(entry)));
  return send(entry);
}

/**
 * Send the requests that an earlier visit could not deliver.
 * @param {(delivery: Promise<unknown>) => void} onSent
 */
export function resendStored(onSent) {
  withStorage((storage) => {
    for (const [name, entry] of Object.entries(storage)) {
      if (name.startsWith(PREFIX)) onSent(send(JSON.parse(entry)));
    }
  });
}

/**
 * Resolves once no request to this path is left, so that what follows cannot overtake one.
 * @param {string} path
 */
export const whenDelivered = (path) =>
  outbox.until((entries) => entries.every((entry) => entry.path !== path));

/** @param {Entry} entry */
async function send(entry) {
  const options = { ...SHORT_TIMEOUT, key: entry.key, retryOn: OVERLOADED };
  outbox.set([...outbox.value, entry]);
  try {
    return await call(entry.path, entry.body, options);
  } finally {
    withStorage((storage) => storage.removeItem(PREFIX + entry.key));
    outbox.set(outbox.value.filter((other) => other !== entry));
  }
}
