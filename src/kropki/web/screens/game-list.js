import { seatMark } from "../club/member-mark.js";
import { roundText } from "../club/tournaments/table.js";
import { requestFile } from "../lib/api.js";
import { a, li, row, span, strong, ul } from "../lib/html.js";
import { session } from "../lib/session.js";
import { halves, language, t } from "../lib/words.js";
import { endingText, resultText, seatNames } from "../play/players.js";
import { clockText } from "../table/clock.js";
import { action, playerIcon } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { download } from "../ui/saving.js";

/** @import { ComponentChildren } from "preact" */

export const REFRESH_MS = 10_000;
const PAGE = 50;
export const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Listing[]} games
 * @param {(game: Listing) => ComponentChildren} [extra]
 */
export const gameList = (games, extra) =>
  ul(
    { class: "stack games" },
    games.map((game) => li({ class: "card", key: game.id }, gameLink(game), extra?.(game))),
  );

/** @param {Listing} game */
export function downloadButton(game) {
  const day = new Date(game.updated ? game.updated * 1000 : Date.now()).toLocaleDateString("sv");
  const save = async () =>
    download(await requestFile(`/api/games/${game.id}/record`), `kropki-${day}.json`);
  return action(t("games.download"), () => attempt(save()));
}

/**
 * @param {number} page
 * @param {Listing[]} games
 * @param {(page: number) => void} onTurn
 */
export const pager = (page, games, onTurn) =>
  row(
    page > 0 && action(t("games.newer"), () => onTurn(page - 1)),
    games.length === PAGE && action(t("games.older"), () => onTurn(page + 1)),
  );

/** @param {Listing} game */
function gameLink(game) {
  const names = seatNames(game.seats).map((name, n) =>
    game.seats[n].visitor || game.seats[n].level || game.kept_for?.[n]
      ? name
      : t("player.free_seat"),
  );
  const facts = [
    game.ending && endingText(game).replace(/\.$/, ""),
    game.tournament && roundText(game.tournament),
    t(`options.rules.${game.rules}`),
    `${game.width}×${game.height}`,
    game.clock && clockText(game.clock),
    game.rated && t("rated"),
    game.updated && dates.format(game.updated * 1000),
  ];
  const players = names.map((name, n) =>
    span(
      null,
      playerIcon(n),
      span({ class: "name" }, seatMark(game.seats[n]), name),
      game.number > 0 && span({ class: "tally" }, scoreText(game, n)),
    ),
  );
  return a(
    { href: `#/game/${game.id}` },
    span({ class: "rivals" }, players),
    span({ class: "note" }, [state(game, names), ...facts].filter(Boolean).map(separated)),
  );
}

/** @type {(fact: ComponentChildren, index: number) => ComponentChildren} */
const separated = (fact, index) => [index > 0 && " · ", fact];

/**
 * @param {Listing} game
 * @param {number} player
 */
function scoreText(game, player) {
  const score = halves(game.players[player].score);
  if (game.scoring === "area") return t("player.area", { area: score });
  // Komi and pools add to the captures.
  const onlyCaptures = game.players.every(({ score, captured }) => score === captured);
  return onlyCaptures ? t("player.captured", { count: score }) : t("games.score", { score });
}

/**
 * @param {Listing} game
 * @param {string[]} names
 */
function state(game, names) {
  if (game.over) return resultText(game.winners, names);
  if (game.status === "open") return t("wait.title");
  const mine = game.seats[game.turn].visitor === session.value.me.id;
  return mine ? strong(null, t("player.your_move")) : t("games.moves", { count: game.number });
}
