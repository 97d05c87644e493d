import { a, div, li, span, ul } from "../lib/html.js";
import { session } from "../lib/session.js";
import { halves, language, t } from "../lib/words.js";
import { resultWords, seatName } from "../play/players.js";
import { clockWords } from "../table/clock.js";
import { action, penMark } from "../ui/controls.js";

/** @import { ComponentChildren } from "preact" */

const PAGE = 50;
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Listing[]} games
 * @param {(game: Listing) => ComponentChildren} [extra]
 */
export const gameList = (games, extra) =>
  ul(
    { class: "games" },
    games.map((game) => li({ class: "card", key: game.id }, gameLink(game), extra?.(game))),
  );

/** @param {Listing} game */
export const downloadLink = (game) =>
  a({ href: `/api/games/${game.id}/record`, download: "", class: "button" }, t("games.download"));

/**
 * @param {number} page
 * @param {Listing[]} games
 * @param {(page: number) => void} onTurn
 */
export const pager = (page, games, onTurn) =>
  div(
    { class: "row" },
    page > 0 && action(t("games.newer"), () => onTurn(page - 1)),
    games.length === PAGE && action(t("games.older"), () => onTurn(page + 1)),
  );

/** @param {Listing} game */
function gameLink(game) {
  const names = game.seats.map((seat, n) =>
    seat.visitor || seat.level ? seatName(seat, n) : t("player.free_seat"),
  );
  const facts = [
    stateWords(game, names),
    t(`options.rules.${game.rules}`),
    `${game.width}×${game.height}`,
    game.clock && clockWords(game.clock),
    game.rated && t("rated"),
    game.updated && dates.format(game.updated * 1000),
  ];
  const players = names.map((name, n) =>
    span(
      null,
      penMark(n),
      span({ class: "name" }, name),
      game.number > 0 && ` ${halves(game.players[n].score)}`,
    ),
  );
  return a(
    { href: `#/game/${game.id}` },
    span({ class: "rivals" }, players),
    span({ class: "note" }, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {Listing} game
 * @param {string[]} names
 */
function stateWords(game, names) {
  if (game.over) return resultWords(game.winners, names);
  if (game.status === "open") return t("wait.title");
  const mine = game.seats[game.turn].visitor === session.value.me.id;
  return mine ? t("player.your_move") : t("games.moves", { count: game.number });
}
