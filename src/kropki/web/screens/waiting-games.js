import { useEffect, useState } from "preact/hooks";
import { ask } from "../lib/host.js";
import { route } from "../lib/router.js";

const POLL_MS = 10_000;

/**
 * The ids of the games with other people in which it is my move. A hidden tab asks too, because the
 * request is how the server knows that a player is still at the page.
 * @param {boolean} shared whether there can be any
 */
export function useWaitingGames(shared) {
  const [games, setGames] = useState(/** @type {string[]} */ ([]));
  useEffect(() => {
    if (!shared) return;
    let latest = 0;
    // Unlike `call`, this shows no progress and no failure: it runs in the background, and often.
    async function poll() {
      const number = ++latest;
      const reply = await ask("/api/inbox", undefined, { signal: AbortSignal.timeout(POLL_MS) });
      if ("answer" in reply && number === latest) setGames(reply.answer.games.filter((g) => g.seats[g.turn].visitor === reply.answer.visitor).map((g) => g.id));
    }
    const timer = setInterval(poll, POLL_MS);
    const unsubscribe = route.subscribe(poll);
    document.addEventListener("visibilitychange", poll);
    poll();
    return () => {
      clearInterval(timer);
      unsubscribe();
      document.removeEventListener("visibilitychange", poll);
    };
  }, [shared]);
  return shared ? games : [];
}
