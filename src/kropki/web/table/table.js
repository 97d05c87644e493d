// A table as this browser sees it: whose seats are whose, and how to act at it.

import { call } from "../lib/api.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { seatName } from "../play/players.js";
import { attempt } from "../ui/notices.js";

/**
 * @import { Live } from "./connection.js"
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
  const names = view.seats.map(seatName);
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
      attempt(call(`/api/games/${view.id}/actions`, { action, ...details })),
    /** @type {(question: string, details?: object) => Promise<any>} */
    ask: (question, details = {}) => call(`/page/games/${view.id}/${question}`, details),
  };
}
