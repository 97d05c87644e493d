// What waits for me: a challenge, my next round, or my move.

import { useEffect } from "preact/hooks";
import { ask } from "../../lib/host.js";
import { route } from "../../lib/router.js";
import { atClub, session, startSession } from "../../lib/session.js";
import { Store, useStore } from "../../lib/store.js";
import { notify } from "./notifying.js";

/** @typedef {{kind: "challenge" | "round" | "move", game: Listing}} Item */

const POLL_MS = 10_000;
/** A busy club's pages mostly show their player's only game, and then ask at every third time. */
const POLLS_SKIPPED = 2;

/** Null until the server has first answered. */
export const inbox = new Store(/** @type {Item[] | null} */ (null));

/**
 * @param {{visitor: string, challenges: Listing[], games: Listing[]}} answer
 * @returns {Item[]}
 */
function itemsOf({ visitor, challenges, games }) {
  // Whoever moves second must come too, or both players lose by a no-show.
  const isNewRound = (/** @type {Listing} */ { tournament, number, seats }) =>
    tournament && number <= seats.findIndex((seat) => seat.visitor === visitor);
  const isMyMove = (/** @type {Listing} */ game) =>
    game.seats[game.turn].visitor === visitor && !isNewRound(game);
  /** @type {(kind: Item["kind"], games: Listing[]) => Item[]} */
  const items = (kind, games) => games.map((game) => ({ kind, game }));
  return [
    ...items("round", games.filter(isNewRound)),
    ...items("challenge", atClub() ? challenges : []),
    ...items("move", games.filter(isMyMove)),
  ];
}

let latest = 0;
let toSkip = 0;
/** @type {string | null} */
let onlyGame = null;

function poll() {
  if (route.value[1] !== onlyGame || toSkip-- <= 0) refreshInbox();
}

/** Unlike `call`, this shows no progress and no failure: it runs in the background, and often. */
export async function refreshInbox() {
  const number = ++latest;
  toSkip = POLLS_SKIPPED;
  const reply = await ask("/api/inbox", undefined, { signal: AbortSignal.timeout(POLL_MS) });
  if (!("answer" in reply) || number !== latest) return;
  // The session has the reason for a ban, and its notice follows that.
  const banned = session.value.sanctions?.ban !== undefined;
  if (reply.answer.banned !== banned) startSession().catch(() => {});
  onlyGame = reply.answer.games.length === 1 ? reply.answer.games[0].id : null;
  const items = itemsOf(reply.answer);
  inbox.set(items);
  notify(items);
}

/** A hidden tab asks too, because that is how the server knows that a player is still there. */
export function useFollowedInbox() {
  const { shared, me } = useStore(session);
  const wanted = shared || atClub();
  // biome-ignore lint/correctness/useExhaustiveDependencies: another visitor has another inbox.
  useEffect(() => {
    if (!wanted) return;
    const timer = setInterval(poll, POLL_MS);
    const unsubscribe = route.subscribe(refreshInbox);
    document.addEventListener("visibilitychange", refreshInbox);
    refreshInbox();
    return () => {
      clearInterval(timer);
      unsubscribe();
      document.removeEventListener("visibilitychange", refreshInbox);
      latest++;
      inbox.set(null);
    };
  }, [wanted, me.id]);
  return useStore(inbox) ?? [];
}
