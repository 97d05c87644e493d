// Values that outlive a component, and some that outlive the page.

import { useLayoutEffect, useState } from "preact/hooks";

/** @template T */
export class Store {
  /** @type {Set<(value: any) => void>} */
  #listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  /** @param {(value: T) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * The first value that passes a test, the present one included.
   * @param {(value: T) => unknown} test
   */
  async until(test) {
    let stop = () => {};
    /** @type {T} */
    const value = await new Promise((resolve) => {
      stop = this.subscribe((next) => test(next) && resolve(next));
      if (test(this.value)) resolve(this.value);
    });
    stop();
    return value;
  }
}

/**
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, redraw] = useState({});
  useLayoutEffect(() => store.subscribe(() => redraw({})), [store]);
  return store.value;
}

/**
 * Use the browser's storage. Where that is denied or full, things last only as long as the page.
 * @param {(storage: Storage) => void} use
 * @param {"localStorage" | "sessionStorage"} place
 */
export function withStorage(use, place = "localStorage") {
  try {
    use(window[place]);
  } catch {}
}

export function canRemember() {
  let allowed = false;
  withStorage((storage) => {
    allowed = Boolean(storage);
  });
  return allowed;
}

/**
 * A store that this browser remembers.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} place
 * @returns {Store<T>}
 */
export function remembered(name, initial, place = "localStorage") {
  const key = `kropki.${name}`;
  const store = new Store(initial);
  withStorage((storage) => store.set(JSON.parse(storage.getItem(key) ?? "null") ?? initial), place);
  store.subscribe((value) =>
    withStorage((storage) => {
      // If the new value does not fit, the old one must not come back after a reload.
      storage.removeItem(key);
      storage.setItem(key, JSON.stringify(value));
    }, place),
  );
  return store;
}

/** @type {<T>(name: string, initial: T) => Store<T>} */
export const rememberedInTab = (name, initial) => remembered(name, initial, "sessionStorage");
