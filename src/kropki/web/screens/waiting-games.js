// The games with other people in which it is my move.

import { ask } from "../lib/host.js";
import { route } from "../lib/router.js";
import { Store } from "../lib/store.js";

const POLL_MS = 10_000;

/** Their ids. */
export const waitingGames = new Store(/** @type {string[]} */ ([]));
let asked = 0;

/** Unlike `call`, this shows no progress and no failure: it runs in the background, and often. */
async function poll() {
  const number = ++asked;
  const reply = await ask("/page/waiting", undefined, { signal: AbortSignal.timeout(POLL_MS) });
  if ("answer" in reply && number === asked) waitingGames.set(reply.answer.games);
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
