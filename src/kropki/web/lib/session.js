// Who this browser is to the server.

import { call } from "./api.js";
import { Store } from "./store.js";

/** @type {Store<{me: Profile, shared: boolean, address: string | null}>} */
export const session = new Store({
  me: { id: "", name: "", rating: null, rated_games: 0 },
  shared: false,
  address: null,
});

export async function startSession() {
  session.set(await call("/page/session", {}));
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
  if (name === session.value.me.name) return;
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
