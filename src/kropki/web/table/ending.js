import { useEffect, useRef } from "preact/hooks";
import { useEngineAwake } from "../coach/review.js";
import { call } from "../lib/api.js";
import { div, h2, li, ol, p, section, span, strong } from "../lib/html.js";
import { go } from "../lib/router.js";
import { halves, t } from "../lib/words.js";
import { resultWords } from "../play/players.js";
import { study } from "../study/opening.js";
import { action, mainAction, penMark } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";

/** @import { Table } from "./table.js" */

/** @param {{table: Table}} props */
export function Ending({ table }) {
  const { view, names, labels, mine } = table;
  const places = view.places ?? [];
  const ranking = [...places.keys()].sort((a, b) => places[a] - places[b]);
  const iWin = mine.length === 1 && view.winners.length === 1 && view.winners[0] === mine[0];
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useEngineAwake();
  useEffect(() => {
    // On a phone, Resign is a scroll away from the board and the result.
    if (scrollY) scrollTo({ top: 0 });
    if (document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, []);

  async function playAgain() {
    const answer = await table.act("rematch");
    if (answer) go(`game/${answer.rematch}`);
  }

  const review = (/** @type {GameRecord} */ record) =>
    study(record, { seats: mine, reviewing: true });
  const lookBack = () => attempt(call(`/api/games/${view.id}/record`).then(review));
  const again = table.online
    ? view.rematch
      ? "ending.join_rematch"
      : "ending.rematch"
    : "ending.again";
  return section(
    { class: "card stack ending", ref: card, tabIndex: -1, "aria-label": t("ending.title") },
    h2(null, iWin ? t("result.you_win") : resultWords(view.winners, names)),
    p({ class: "note" }, t(`ending.${view.ending}`)),
    div(
      { class: "row" },
      (mine.length > 0 || table.isHost) && mainAction(t(again), playAgain),
      action(t("review.start"), lookBack),
    ),
    ol(
      { class: "ranking" },
      ranking.map((player) =>
        li(
          null,
          span(null, `${places[player]}.`),
          penMark(player),
          span({ class: "name" }, labels[player]),
          strong(null, halves(view.players[player].score)),
        ),
      ),
    ),
  );
}
