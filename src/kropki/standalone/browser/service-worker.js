// Keeps one whole version of the app, and answers for it with no network.
//
// A new version is stored beside it, and takes over once all tabs have closed or the only one asks.

/** @type {any} TypeScript cannot have the types of a page and of a service worker at once. */
const worker = globalThis;
const { scope } = worker.registration;
/** Other apps, and other copies of this one, may keep caches on the same host. */
const PREFIX = `kropki ${scope}version-`;
const CACHE = `kropki ${scope}${VERSION.folder}/`;

/** @param {string} address */
const isPage = (address) => [scope, `${scope}index.html`].includes(address.split(/[?#]/)[0]);

/** It stores all files or none, and only if each has the content that the build gave it. */
async function store() {
  const files = Object.entries(VERSION.files);
  const cache = await caches.open(CACHE);
  await cache.addAll(
    files.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" })),
  );
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // A still later version may be filling its cache. It will delete the others in its turn.
  const { installing, waiting } = worker.registration;
  if (!installing && !waiting) await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request | string} request */
const stored = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** @param {{request: Request, waitUntil: (work: Promise<unknown>) => void}} event */
async function answer(event) {
  if (!isPage(event.request.url)) return (await stored(event.request)) ?? fetch(event.request);
  // The page's name has no version in it, so the host's copy may already be that of the next one.
  if (await stored(`${VERSION.folder}/main.js`)) {
    return new Response(VERSION.page, { headers: { "content-type": "text/html; charset=utf-8" } });
  }
  // Another app on this host has cleared the caches.
  event.waitUntil(store());
  return fetch(event.request);
}

/** @param {MessagePort} reply */
async function updateIfAlone(reply) {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => isPage(url)).length <= 1;
  reply.postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}

/** @type {(type: string, listener: (event: any) => void) => void} */
const on = (type, listener) => addEventListener(type, listener);

on("install", (event) => event.waitUntil(store()));
on("activate", (event) => event.waitUntil(takeOver()));
on("message", (event) => event.waitUntil(updateIfAlone(event.ports[0])));
on("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(answer(event));
});

export {};
