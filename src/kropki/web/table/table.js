// A table as this browser sees it: whose seats are whose, and how to act at it.

import { call, request } from "../lib/api.js";
import { whenDelivered } from "../lib/outbox.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { seatNames } from "../play/players.js";
import { attempt } from "../ui/notices.js";

/**
 * @import { Sending } from "../lib/api.js"
 * @import { Live } from "./connection.js"
 * @typedef {ReturnType<typeof tableOf>} Table
 */

/** For what the server answers at once. */
export const QUICK = { patience: 8000 };

/**
 * @param {Live} live
 * @param {TableView} view
 */
export function tableOf(live, view) {
  const me = session.value.me.id;
  const mine = [...view.seats.keys()].filter((seat) => view.seats[seat].visitor === me);
  const playing = view.status === "live" ? mine.filter((seat) => !view.out.includes(seat)) : [];
  const others = view.seats.some((seat) => seat.visitor && seat.visitor !== me);
  const names = seatNames(view.seats);
  const sentMoves = () => whenDelivered(`/api/games/${view.id}/moves`);
  /** @type {(path: string, body: object, sending: Sending) => Promise<any>} */
  const afterMyMove = (path, body, sending) => sentMoves().then(() => call(path, body, sending));
  return {
    ...live,
    view,
    mine,
    /** My seats that are still in a running game. */
    playing,
    myTurn: playing.includes(view.turn),
    isHost: view.host === me,
    invitedBack: view.kept_for.includes(me),
    /** Whether other people sit here, or are waited for. */
    online: others || view.status === "open",
    names,
    /** The names on the cards, where the one seat that is mine may say so. */
    labels: names.map((name, seat) =>
      mine.length === 1 && mine[0] === seat && !view.seats[seat].name ? t("you") : name,
    ),
    /** @type {(action: string, details?: object) => Promise<any>} */
    act: (action, details) =>
      attempt(afterMyMove(`/api/games/${view.id}/actions`, { action, ...details }, QUICK)),
    /** @param {string} format */
    record: (format) =>
      sentMoves().then(() => request(`/api/games/${view.id}/record?format=${format}`)),
    /** @type {(question: string, details?: object, sending?: Sending) => Promise<any>} */
    ask: (question, details = {}, sending = {}) =>
      afterMyMove(`/page/games/${view.id}/${question}`, details, sending),
  };
}
