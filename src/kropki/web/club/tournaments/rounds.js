// Each round's games, the latest round first, and the results that the organiser has set.

import { a, details, div, foldTitle, li, note, p, span, strong, ul } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { dates } from "../../screens/game-list.js";
import { iconAction, playerIcon } from "../../ui/controls.js";
import { isOrganiser } from "./following.js";
import { askForResult } from "./organising.js";
import { line, pointsText } from "./summary.js";

/** @import { Act } from "./following.js" */

/**
 * @param {Tournament} tournament
 * @param {Act} act
 */
export const roundList = (tournament, act) =>
  tournament.rounds
    .map((boards, index) => {
      const count = boards.filter(({ points }) => !points).length;
      return details(
        { class: "card", key: index, open: index === tournament.round - 1 },
        foldTitle(
          t("tournament.round", { round: index + 1 }),
          count > 0 && span({ class: "note" }, t("tournament.unfinished", { count })),
        ),
        ul(
          { class: "boards" },
          boards.map((board) => boardLine(board, isOrganiser(tournament) ? act : null)),
        ),
      );
    })
    .reverse();

/**
 * @param {TournamentBoard} board
 * @param {Act | null} act
 */
function boardLine(board, act) {
  const { game, players, points } = board;
  const names = players.map((name, seat) =>
    span(null, game && playerIcon(seat), span({ class: "name" }, name)),
  );
  const remark = board.corrected
    ? t("tournament.corrected")
    : board.forfeit
      ? t(game ? "tournament.forfeit" : "tournament.forfeit.won")
      : !game && t("tournament.bye");
  const content = [
    span({ class: "rivals" }, names),
    span({ class: "note" }, points ? remark : t("tournament.in_play")),
    points && strong(null, pointsText(points)),
  ];
  const title = `${t("tournament.correct")}: ${players.join(" – ")}`;
  return li(
    { key: game ?? players[0] },
    game ? a({ href: `#/game/${game}` }, content) : div(null, content),
    act && game && iconAction("✎", title, () => askForResult(board, act)),
  );
}

/** @param {Correction[]} corrections */
export const correctionList = (corrections) =>
  ul({ class: "card stack corrections" }, corrections.map(correctionLine));

/** @param {Correction} correction */
const correctionLine = ({ round, players, before, after, reason, at }) =>
  li(
    null,
    p(
      null,
      line(
        t("tournament.round", { round }),
        players.map(isolated).join(" – "),
        `${before ? pointsText(before) : t("tournament.in_play")} → ${pointsText(after)}`,
      ),
    ),
    note(line(dates.format(at * 1000), reason && isolated(reason))),
  );
