// The page's side of the service worker: working offline, updates, and installing the app.

import { report } from "./status.js";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {any} Only Chromium has this event, and so it has no type. */
let installOffer;

/** A browser has no service workers without HTTPS, or where storage is denied. */
export async function storeForOffline() {
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return;
  }
  const follow = () => {
    const { active, waiting, installing } = /** @type {ServiceWorkerRegistration} */ (registration);
    installing?.addEventListener("statechange", follow);
    report({ offline: Boolean(active), update: Boolean(active && waiting) });
  };
  registration.addEventListener("updatefound", follow);
  follow();
}

// An installed app may go for weeks without loading its page anew, which is when browsers look for
// an update. Registering again also repeats a first installation that a lost connection broke off.
async function checkAgain() {
  if (!registration || document.hidden) return;
  await (registration.active ? registration.update().catch(() => {}) : storeForOffline());
}
document.addEventListener("visibilitychange", checkAgain);
addEventListener("online", checkAgain);

export async function applyUpdate() {
  const waiting = registration?.waiting;
  if (waiting) {
    const { port1, port2 } = new MessageChannel();
    const active = new Promise((resolve) => {
      waiting.onstatechange = () => waiting.state === "activated" && resolve(true);
    });
    waiting.postMessage("update", [port2]);
    const { data: isAlone } = await new Promise((resolve) => {
      port1.onmessage = resolve;
    });
    if (!isAlone) return false;
    await active;
  }
  location.reload();
  return true;
}

addEventListener("beforeinstallprompt", (offer) => {
  // Otherwise a phone would cover the sheet with a banner of its own.
  offer.preventDefault();
  installOffer = offer;
  report({ installable: true });
});
addEventListener("appinstalled", () => report({ installable: false }));

export async function install() {
  const offer = installOffer;
  installOffer = undefined;
  report({ installable: false });
  await offer?.prompt();
}
