// The games with other people in which it is my move.

import { route } from "../lib/router.js";
import { Store } from "../lib/store.js";

const POLL_MS = 10_000;

/** Their ids. */
export const waitingGames = new Store(/** @type {string[]} */ ([]));
let asked = 0;

/** Unlike `call`, this shows no progress and no failure: nobody asked, and it soon comes again. */
async function poll() {
  const number = ++asked;
  try {
    const response = await fetch("/page/waiting", { signal: AbortSignal.timeout(POLL_MS) });
    const { games } = await response.json();
    if (response.ok && number === asked) waitingGames.set(games);
  } catch {
    // The last answer stands.
  }
}

/**
 * Keep `waitingGames` fresh, until the result is called. A hidden tab asks too, because the
 * request is how the server knows that a player is still at the page.
 */
export function watchWaitingGames() {
  const timer = setInterval(poll, POLL_MS);
  const unsubscribe = route.subscribe(poll);
  document.addEventListener("visibilitychange", poll);
  poll();
  return () => {
    clearInterval(timer);
    unsubscribe();
    waitingGames.set([]);
    document.removeEventListener("visibilitychange", poll);
  };
}
