// Who this browser is to the server.

import { call, lastRefusal, newKey } from "./api.js";
import { Store, withStorage } from "./store.js";

/**
 * @typedef {object} Session
 * @property {Profile} me
 * @property {boolean} shared
 * @property {string | null} address
 * @property {boolean} [club]
 * @property {boolean} [rated_needs_account]
 * @property {{mute?: string, ban?: string}} [sanctions] with their reasons
 * @property {boolean} [signed_out] whether this browser's cookie has just been found void
 */

const IDENTITY = "kropki.identity";

/** @type {Store<Session>} */
export const session = new Store({
  me: { id: "", name: "", rating: null, rated_games: 0 },
  shared: false,
  address: null,
});

export async function startSession() {
  session.set(await call("/page/session", {}));
}

/** Whether the page shows accounts, and all else that a home user does not need. */
export const atClub = () => Boolean(session.value.club || session.value.me.member);

/** After signing in or out. The browser's other tabs follow. */
export async function changedIdentity() {
  await startSession();
  withStorage((storage) => storage.setItem(IDENTITY, newKey()));
}

export function followIdentity() {
  const restart = () => startSession().catch(() => {});
  addEventListener("storage", ({ key }) => key === IDENTITY && restart());
  // A member's session can be ended from another device.
  lastRefusal.subscribe((refusal) => {
    if (refusal?.body.code === "no_identity" && session.value.me.member) restart();
  });
}

/**
 * Fetch whether other devices can reach the server. With `on`, switch that first.
 * @param {boolean} [on]
 * @returns {Promise<boolean>} whether this browser may turn sharing on and off
 */
export async function syncSharing(on) {
  const state = await call("/page/sharing", on === undefined ? undefined : { on });
  session.set({ ...session.value, shared: state.shared, address: state.addresses[0] ?? null });
  return state.may_switch;
}

/** @param {string} name */
export async function rename(name) {
  if (session.value.me.member || name === session.value.me.name) return;
  await call("/page/name", { name });
  session.set({ ...session.value, me: { ...session.value.me, name } });
}

/**
 * A link that works on other devices, which 127.0.0.1 would not.
 * @param {string} path
 */
export function sharedLink(path) {
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  return `${(local && session.value.address) || location.origin}${location.pathname}#/${path}`;
}
