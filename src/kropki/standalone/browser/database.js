// Texts by key, in IndexedDB. docs/web-app.md has the keys, and the promise that they come with.

import { openDB } from "idb";

const NAME = "kropki";
/** A later form of the stored values needs the next number, and a migration in `upgrade`. */
const VERSION = 1;
const STORE = "texts";

/** @type {ReturnType<typeof openDB> | undefined} */
let connection;

/** Once it has opened, it holds games, and a failure must not look as if it held none. */
let hasOpened = false;

async function connect() {
  connection ??= openDB(NAME, VERSION, {
    upgrade: (database) => database.createObjectStore(STORE),
    // A later version, in another tab, waits for this connection to close.
    blocking: disconnect,
  });
  const database = await connection;
  hasOpened = true;
  return database;
}

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

/**
 * Phones break the connections of an app in the background, so a failure leads to a new one.
 * @template T
 * @param {(database: import("idb").IDBPDatabase) => Promise<T>} use
 */
async function withDatabase(use) {
  try {
    return await use(await connect());
  } catch (error) {
    if (hasOpened) disconnect();
    throw error;
  }
}

/** @returns {Promise<"denied" | "newer" | null>} */
export const whyUnusable = () =>
  withDatabase(async () => null).catch((error) =>
    error.name === "VersionError" ? "newer" : "denied",
  );

/**
 * The entries whose keys lie between two, both included. An unusable database has none.
 * @param {string} first
 * @param {string} last
 * @returns {Promise<[string, string][]>}
 */
export async function read(first, last) {
  if (!hasOpened && (await whyUnusable())) return [];
  return withDatabase(async (database) => {
    const { store, done } = database.transaction(STORE);
    const range = IDBKeyRange.bound(first, last);
    const [keys, texts] = await Promise.all([store.getAllKeys(range), store.getAll(range), done]);
    return keys.map((key, index) => [String(key), texts[index]]);
  });
}

/**
 * Write all values, unless some key does not hold what is expected. Null stands for no text.
 * @param {Record<string, string | null>} values
 * @param {Record<string, string | null>} expected
 */
export async function write(values, expected) {
  const checks = Object.entries(expected);
  // Moves must survive a flat battery. The clock, which is written each second, need not.
  const durability = checks.length ? "strict" : "relaxed";
  return withDatabase(async (database) => {
    const { store, done } = database.transaction(STORE, "readwrite", { durability });

    async function change() {
      for (const [key, text] of checks) if (((await store.get(key)) ?? null) !== text) return false;
      const entries = Object.entries(values);
      await Promise.all(
        entries.map(([key, text]) => (text === null ? store.delete(key) : store.put(text, key))),
      );
      return true;
    }

    return (await Promise.all([change(), done]))[0];
  });
}
