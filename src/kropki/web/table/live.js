// The state of a table, kept up to date from the host's events.

import { useEffect, useState } from "preact/hooks";
import { changed, NO_POSITION } from "../board/position.js";
import { Refusal } from "../lib/api.js";
import { standalone, watchTable } from "../lib/host.js";
import { atClub, startSession, syncSharing } from "../lib/session.js";

/**
 * @import { TableEvent } from "../lib/host.js"
 * @typedef {typeof CONNECTING} Live Its times are by `performance.now()`.
 */

export const CONNECTING = {
  view: /** @type {TableView | null} */ (null),
  position: NO_POSITION,
  chat: /** @type {ChatLine[]} */ ([]),
  /** The latest line that was said while this screen was open. */
  newLine: /** @type {ChatLine | undefined} */ (undefined),
  connection: /** @type {"connecting" | "up" | "lost"} */ ("connecting"),
  /** Why there is no table to show. */
  refusal: /** @type {Refusal | null} */ (null),
  engine: /** @type {EngineStatus} */ ({ progress: null, failed: false }),
  receivedAt: 0,
  lostAt: 0,
  /** When the moves last changed. */
  turnSeenAt: 0,
  /** The latest round trip. */
  lagMs: 250,
};

/**
 * @param {Live} live
 * @param {TableEvent} event
 * @param {number} now
 * @returns {Live}
 */
export function afterEvent(live, event, now) {
  switch (event.type) {
    case "table": {
      const position = changed(live.position, event);
      // An open turn lasts as long as its list of moves, so a reconnection must not replace that.
      if (sameMoves(position.moves, live.position.moves)) position.moves = live.position.moves;
      const turnSeenAt = position.moves === live.position.moves ? live.turnSeenAt : now;
      const times = { receivedAt: now, turnSeenAt };
      return { ...live, ...times, view: event.view, position, connection: "up", refusal: null };
    }
    case "chat": {
      const chat = [...(event.anew ? [] : live.chat), ...event.lines];
      // The whole chat comes anew on reconnecting, and at the end with the spectators' lines.
      const seen = new Set(live.chat.map((line) => line.number));
      const unseen = seen.size ? chat.findLast((line) => !seen.has(line.number)) : null;
      return { ...live, chat, newLine: event.anew ? (unseen ?? live.newLine) : chat.at(-1) };
    }
    case "status":
      return { ...live, lagMs: event.lagMs, engine: event.engine };
    case "refused":
      return { ...live, refusal: new Refusal(event) };
    case "disconnected":
      return live.connection === "lost" ? live : { ...live, connection: "lost", lostAt: now };
  }
}

/** @type {(a: Move[], b: Move[]) => boolean} */
const sameMoves = (a, b) =>
  a === b || (a.length === b.length && JSON.stringify(a) === JSON.stringify(b));

/** @param {string} id */
export function useLive(id) {
  const [live, setLive] = useState(CONNECTING);
  useEffect(
    () =>
      watchTable(id, (event) => {
        setLive((last) => afterEvent(last, event, performance.now()));
        if (event.type === "refused" && event.code === "no_identity") {
          startSession().catch(() => {});
        }
      }),
    [id],
  );
  // The server may have restarted, which turns sharing off. A moderator's act ends the link too.
  const reconnected = !standalone && live.connection === "up" && live.lostAt > 0;
  useEffect(() => {
    if (reconnected) (atClub() ? startSession() : syncSharing()).catch(() => {});
  }, [reconnected]);
  return live;
}
