import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { WhatNext } from "../club/tournaments/playing.js";
import { useEngineWarmUp } from "../coach/review.js";
import { call } from "../lib/api.js";
import { div, h2, li, note, ol, p, row, section, span, strong } from "../lib/html.js";
import { go } from "../lib/router.js";
import { halves, t } from "../lib/words.js";
import { choose } from "../new-game/choices.js";
import { endingText, resultText } from "../play/players.js";
import { study } from "../study/opening.js";
import { action, mainAction, playerIcon } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { earlierGames } from "./chat.js";
import { RematchButtons } from "./rematch.js";

/** @import { Table } from "./table.js" */

const MAX_LEVEL = 8;

/** @param {{table: Table}} props */
export function Ending({ table }) {
  const { view, names, labels, mine } = table;
  const places = view.places ?? [];
  const ranking = [...places.keys()].sort((a, b) => places[a] - places[b]);
  const next = nextLevel(table);
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEngineWarmUp();
  useEffect(() => {
    // On a phone, whoever has pressed Resign has scrolled away from the board and the result.
    if (scrollY) scrollTo({ top: 0 });
    if (document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  }, []);

  /** @param {number} [level] */
  async function playAgain(level) {
    const answer = await table.act("rematch", { level });
    if (!answer) return;
    if (level) choose({ level });
    if (table.online) earlierGames.set({ [answer.rematch]: view.id });
    go(`game/${answer.rematch}`);
  }

  const review = (/** @type {GameRecord} */ record) =>
    study(record, { seats: mine, reviewing: true });
  const openReview = () => attempt(call(`/api/games/${view.id}/record`).then(review));
  const again =
    table.online && view.rematch
      ? h(RematchButtons, { id: view.rematch, onAsk: playAgain, key: view.rematch })
      : (next ? action : mainAction)(
          t(table.online ? "ending.rematch" : "ending.again"),
          playAgain,
        );
  return section(
    { class: "card stack ending", ref: element, tabIndex: -1, "aria-label": t("ending.title") },
    h2(null, ownResultText(table, view.winners)),
    note(endingText(view)),
    view.tournament && h(WhatNext, { id: view.tournament.id, game: view.id }),
    next && mainAction(t("ending.next_level", { level: next }), () => playAgain(next)),
    row(
      (mine.length > 0 || table.isHost) && !view.tournament && again,
      view.number > 0 && action(t("review.start"), openReview),
    ),
    view.places &&
      ol(
        { class: "ranking" },
        ranking.map((player) =>
          li(
            null,
            span(null, `${places[player]}.`),
            playerIcon(player),
            span({ class: "name" }, labels[player]),
            strong(null, halves(view.players[player].score)),
          ),
        ),
      ),
    view.rated && (view.voided ? note(t("ending.voided")) : ratingNote(view, names)),
  );
}

/**
 * @param {Table} table
 * @param {number[]} winners
 */
export const ownResultText = (table, winners) =>
  isMine(table, winners) ? t("result.you_win") : resultText(winners, table.names);

/** @type {(table: Table, winners: number[]) => boolean} */
const isMine = ({ mine }, winners) =>
  mine.length === 1 && winners.length === 1 && winners[0] === mine[0];

/**
 * The level to suggest to someone who has just beaten the computer.
 * @param {Table} table
 */
function nextLevel(table) {
  const level = Math.max(...table.view.seats.map((seat) => seat.level ?? 0));
  const beaten = !table.online && isMine(table, table.view.winners);
  return beaten && level < MAX_LEVEL ? level + 1 : null;
}

/**
 * @param {TableView} view
 * @param {string[]} names
 */
function ratingNote({ ratings, ending }, names) {
  if (!ratings) return note(t(ending === "abandoned" ? "ending.no_result" : "ending.unrated"));
  const changes = ratings.map(([before, after], seat) => {
    const change = (after > before ? "+" : "") + halves(after - before);
    return p(null, t("ending.rating", { name: names[seat], before, after, change }));
  });
  return div(null, changes, note(t("club.ratings.about")));
}
