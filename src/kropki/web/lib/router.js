// Addresses live after the #, so that the secrets in links never reach a log.

import { Store } from "./store.js";

/** Chat programs may add a full stop or a bracket to a link, so the address is cut there. */
const read = () =>
  location.hash
    .replace(/^#\/?/, "")
    .replace(/[^\w/-].*/, "")
    .split("/");

export const route = new Store(read());
addEventListener("hashchange", () => route.set(read()));

/** @param {string} path */
export function go(path) {
  location.hash = `#/${path}`;
}

/** @param {string} path */
export function replaceRoute(path) {
  renameRoute(path);
  route.set(route.value);
}

/**
 * Give the present screen another address. Nobody is told, so the focus and any dialog stay.
 * @param {string} path
 */
export function renameRoute(path) {
  history.replaceState(null, "", `#/${path}`);
  route.value = read();
}
