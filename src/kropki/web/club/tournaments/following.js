// A tournament as it changes, and my own part in it.

import { useEffect, useState } from "preact/hooks";
import { call, explain, OVERLOADED, SHORT_TIMEOUT } from "../../lib/api.js";
import { useLatest } from "../../lib/hooks.js";
import { session } from "../../lib/session.js";
import { attempt } from "../../ui/notices.js";

const POLL_MS = 2000;

/** @typedef {(action: string, details?: object) => Promise<Tournament | undefined>} Act */

/**
 * @param {string} id
 * @returns {{tournament?: Tournament, error?: string, act: Act}}
 */
export function useTournament(id) {
  const [tournament, setTournament] = useState(/** @type {Tournament | undefined} */ (undefined));
  const [error, setError] = useState("");
  const known = useLatest(tournament?.version ?? -1);
  // An answer that was slow must not replace a later one.
  const take = useLatest((/** @type {Tournament | null | undefined} */ state) =>
    setTournament((last) => (state && !(last && last.version > state.version) ? state : last)),
  );
  useEffect(() => {
    const request = new AbortController();
    const options = { ...SHORT_TIMEOUT, signal: request.signal, retryOn: OVERLOADED };
    let timer = 0;
    async function load() {
      try {
        take.current(
          await call(`/page/tournaments/${id}?known=${known.current}`, undefined, options),
        );
        setError("");
      } catch (error) {
        setError(explain(error));
      }
      loadLater();
    }
    function loadLater() {
      timer = setTimeout(() => (document.hidden ? loadLater() : load()), POLL_MS);
    }
    load();
    return () => {
      request.abort();
      clearTimeout(timer);
    };
  }, [id]);

  /** @type {Act} */
  async function act(action, details) {
    const state = await attempt(call(`/api/tournaments/${id}/actions`, { action, ...details }));
    take.current(state);
    return state;
  }
  return { tournament, error, act };
}

/** @param {Tournament} tournament */
export const ownStanding = ({ standings }) =>
  standings.find(({ visitor }) => visitor === session.value.me.id);

/** @param {Tournament} tournament */
export const isOrganiser = ({ organiser }) => organiser.visitor === session.value.me.id;

/**
 * My game or bye in the latest round. No two entrants have one name.
 * @param {Tournament} tournament
 */
export function ownBoard(tournament) {
  const own = ownStanding(tournament);
  return own && tournament.rounds.at(-1)?.find(({ players }) => players.includes(own.name));
}
