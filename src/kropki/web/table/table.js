// A table as this browser sees it: whose seats are whose, and how to act at it.

import { call, requestFile, SHORT_TIMEOUT } from "../lib/api.js";
import { whenDelivered } from "../lib/outbox.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { seatNames } from "../play/players.js";
import { attempt } from "../ui/notices.js";

/**
 * @import { RequestOptions } from "../lib/api.js"
 * @import { Live } from "./live.js"
 * @typedef {ReturnType<typeof tableOf>} Table
 */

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
  /** @type {(path: string, body: object, options: RequestOptions) => Promise<any>} */
  const afterMyMove = (path, body, options) => sentMoves().then(() => call(path, body, options));
  return {
    ...live,
    view,
    mine,
    /** My seats that are still in a running game. */
    playing,
    myTurn: playing.includes(view.turn),
    isHost: view.host === me,
    /** Whether the computer may help, and moves may be taken back. */
    friendly: !view.rated && !view.tournament,
    invitedBack: view.kept_for.includes(me),
    /** Whether other people sit here, or are waited for. */
    online: others || view.status === "open",
    names,
    /** The names on the cards. If I have one seat and no name, it says "You". */
    labels: names.map((name, seat) =>
      mine.length === 1 && mine[0] === seat && !view.seats[seat].name ? t("you") : name,
    ),
    /** @type {(action: string, details?: object) => Promise<any>} */
    act: (action, details) =>
      attempt(afterMyMove(`/api/games/${view.id}/actions`, { action, ...details }, SHORT_TIMEOUT)),
    /** @param {string} format */
    record: (format) =>
      sentMoves().then(() => requestFile(`/api/games/${view.id}/record?format=${format}`)),
    /** @type {(question: string, details?: object, options?: RequestOptions) => Promise<any>} */
    ask: (question, details = {}, options = {}) =>
      afterMyMove(`/page/games/${view.id}/${question}`, details, options),
  };
}
