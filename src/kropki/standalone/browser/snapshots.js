// Where the snapshot of Python's memory is kept. Whatever goes wrong here only costs time.

/** The service worker's cache for this version, so that an update deletes the snapshot too. */
const CACHE = `kropki ${new URL(".", import.meta.url)}`;
/** Python's memory depends on what the browser can do, so a browser that is updated starts anew. */
const KEY = new URL(`snapshot?${encodeURIComponent(navigator.userAgent)}`, import.meta.url);

/** @type {Blob | undefined} */
let latest;

export async function storedSnapshot() {
  try {
    latest ??= await (await caches.match(KEY, { cacheName: CACHE }))?.blob();
  } catch {}
  return latest;
}

/** @param {Blob | undefined} snapshot */
export async function storeSnapshot(snapshot) {
  latest = snapshot;
  try {
    const cache = await caches.open(CACHE);
    await cache.delete(KEY, { ignoreSearch: true });
    if (snapshot) await cache.put(KEY, new Response(snapshot));
  } catch {}
}
