// The games that a search has found, a page at a time.

import { query } from "../lib/api.js";
import { li, row, span, ul } from "../lib/html.js";
import { t } from "../lib/words.js";
import { nameOrColour, resultText } from "../play/players.js";
import { action, playerIcon } from "../ui/controls.js";

/**
 * @import { ComponentChildren } from "preact"
 * @import { Collected, Found } from "./types.js"
 */

export const PAGE = 50;

/** @type {(game: Collected) => Promise<{record: GameRecord, warnings: Message[]}>} */
export const recordOf = (game) => query(`/page/collection/games/${game.id}`);

/**
 * @param {Collected[]} games
 * @param {(game: Collected) => unknown} onOpen
 * @param {(game: Collected) => ComponentChildren} [extra]
 */
export const foundGames = (games, onOpen, extra) =>
  ul(
    { class: "stack found" },
    games.map((game) =>
      li(
        { class: "row", key: game.id },
        action(described(game), () => onOpen(game), { class: "choice" }),
        extra?.(game),
      ),
    ),
  );

/** @param {Collected} game */
function described(game) {
  const names = game.names.map(nameOrColour);
  const facts = [
    game.date,
    game.winners.length ? resultText(game.winners, names) : t("collection.unfinished"),
    t(`options.rules.${game.rules}`),
    game.sheet,
    t("games.moves", { count: game.moves }),
  ];
  const players = names.map((name, n) => span(null, playerIcon(n), span({ class: "name" }, name)));
  return [span({ class: "rivals" }, players), span(null, facts.filter(Boolean).join(" · "))];
}

/**
 * @param {number} page
 * @param {Found} found
 * @param {(page: number) => void} onTurn
 */
export const pager = (page, { count }, onTurn) =>
  row(
    page > 0 && action(t("games.newer"), () => onTurn(page - 1)),
    (page + 1) * PAGE < count && action(t("games.older"), () => onTurn(page + 1)),
  );
