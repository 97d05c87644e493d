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
 * A store that this browser remembers, if it is allowed to and has the room.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @param {"localStorage" | "sessionStorage"} place
 * @returns {Store<T>}
 */
export function remembered(name, initial, place = "localStorage") {
  const key = `kropki.${name}`;
  const store = new Store(initial);
  try {
    store.value = JSON.parse(window[place].getItem(key) ?? "null") ?? initial;
  } catch {
    // The initial value stands.
  }
  store.subscribe((value) => {
    try {
      window[place].removeItem(key);
      window[place].setItem(key, JSON.stringify(value));
    } catch {
      // It lasts as long as the page, then.
    }
  });
  return store;
}
