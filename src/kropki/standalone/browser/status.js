import { Store } from "../../web/lib/store.js";

export const status = new Store(
  /** @type {StandaloneStatus} */ ({
    loading: 0,
    failure: null,
    storage: "ok",
    offline: false,
    update: false,
    installable: false,
  }),
);

/** @param {Partial<StandaloneStatus>} changes */
export function report(changes) {
  const next = { ...status.value, ...changes };
  if (JSON.stringify(next) !== JSON.stringify(status.value)) status.set(next);
}
