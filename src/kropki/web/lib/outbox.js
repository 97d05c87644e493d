// Requests that must reach the server even if the page is closed first: a move, a solved puzzle.

import { call, newKey, OVERLOADED, SHORT_TIMEOUT } from "./api.js";
import { Store } from "./store.js";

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
  // Each is stored apart, so that two tabs cannot overwrite each other's.
  inStorage((storage) => storage.setItem(PREFIX + entry.key, JSON.stringify(entry)));
  return send(entry);
}

/**
 * Send what an earlier visit left behind.
 * @param {(delivery: Promise<unknown>) => void} follow
 */
export function resendStored(follow) {
  inStorage((storage) => {
    for (const [name, entry] of Object.entries(storage)) {
      if (name.startsWith(PREFIX)) follow(send(JSON.parse(entry)));
    }
  });
}

/**
 * Resolves once no request to this path is left, so that what follows cannot overtake one.
 * @param {string} path
 * @returns {Promise<void>}
 */
export const whenDelivered = (path) =>
  new Promise((resolve) => {
    const stop = outbox.subscribe(check);
    function check() {
      if (outbox.value.some((entry) => entry.path === path)) return;
      stop();
      resolve();
    }
    check();
  });

/** @param {Entry} entry */
async function send(entry) {
  const options = { ...SHORT_TIMEOUT, key: entry.key, retryOn: OVERLOADED };
  outbox.set([...outbox.value, entry]);
  try {
    return await call(entry.path, entry.body, options);
  } finally {
    inStorage((storage) => storage.removeItem(PREFIX + entry.key));
    outbox.set(outbox.value.filter((other) => other !== entry));
  }
}

/** @param {(storage: Storage) => void} use */
function inStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Where storage is full or denied, a request lasts as long as the page.
  }
}
