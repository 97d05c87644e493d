// The players' cards, and the words for a game's rules and result.

import { classes, div, li, p, span, strong, ul } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { penStyle } from "../lib/theme.js";
import { halves, listOf, t } from "../lib/words.js";
import { playerIcon } from "../ui/controls.js";

/** @import { ComponentChildren } from "preact" */

const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * A user's text, with bidirectional isolation so that it cannot reorder the text around it.
 * @param {string} text
 */
export function isolated(text) {
  const plain = text.replace(DIRECTION_CONTROLS, "");
  return RIGHT_TO_LEFT.test(plain) ? `\u2068${plain}\u2069` : plain;
}

/**
 * @param {string} name
 * @param {number} player
 */
export const nameOrColour = (name, player) => isolated(name).trim() || t(`colour.${player}`);

/** @param {GameRecord} record */
export const playerNames = ({ players }) => players.map(({ name }, n) => nameOrColour(name, n));

/**
 * Seats that would have the same name also get their colours.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const names = seats.map(({ name, visitor, level }, player) =>
    level && !visitor ? t("computer", { level }) : nameOrColour(name, player),
  );
  return names.map((name, player) =>
    names.indexOf(name) === names.lastIndexOf(name)
      ? name
      : `${name} (${nameOrColour("", player)})`,
  );
}

/**
 * @param {GameState} view
 * @param {string[]} names
 * @param {(player: number) => {state?: string, clock?: ComponentChildren, mark?: ComponentChildren}} more
 */
export function playerCards(view, names, more = () => ({})) {
  const extras = view.players.map((_, player) => more(player));
  const cards = view.players.map((stats, player) => {
    const { state, clock, mark } = extras[player];
    const aside =
      view.traits.scoring === "area"
        ? t("player.captured", { count: stats.captured })
        : !view.traits.grounding &&
          !view.traits.pools &&
          t("player.area", { area: halves(stats.area) });
    const current = view.over ? view.winners.includes(player) : view.turn === player;
    return li(
      {
        class: classes("player", current && "current", view.out.includes(player) && "out"),
        "aria-current": current,
        style: penStyle(player),
      },
      playerIcon(player),
      div(
        { class: "who" },
        strong({ title: names[player] }, mark, names[player]),
        p(
          null,
          [state, aside].map((text) => text && span(null, text)),
        ),
      ),
      clock,
      div(
        { class: "figure" },
        span({ class: "score" }, halves(stats.score)),
        span({ class: "unit" }, t(`unit.${goalOf(view)}`)),
      ),
    );
  });
  const crowd = cards.length > 4 ? "crowd" : cards.length > 2 && "several";
  const timed = extras.some(({ clock }) => clock) && "timed";
  return ul({ class: classes("stack players", crowd, timed), "aria-label": t("players") }, cards);
}

/** @param {GameState} view */
const goalOf = ({ traits }) => (traits.pools ? "pools" : traits.scoring);

/**
 * @param {GameState} view
 * @param {(string | false | null | undefined)[]} details
 */
export function rulesNote(view, ...details) {
  const free = !view.over && t("free_points", { count: view.free });
  return div(
    { class: "note" },
    p(null, t(`rules.${view.rules}`), " · ", t(`goal.${goalOf(view)}`)),
    p(null, [free, ...details].filter(Boolean).join(" · ")),
  );
}

/**
 * @param {number[]} winners
 * @param {string[]} names
 */
export function resultText(winners, names) {
  if (!winners.length) return t("result.none");
  if (winners.length === names.length) return t("result.draw");
  if (winners.length > 1)
    return t("result.shared", { names: listOf(winners.map((n) => names[n])) });
  return t("result.win", { name: names[winners[0]] });
}

/**
 * @param {number[]} scores
 * @param {string[]} names
 */
export const scoreText = (scores, names) =>
  scores.map((score, player) => `${names[player]}: ${halves(score)}`).join("; ");

/**
 * @param {Move} move
 * @param {string[]} names
 * @param {number} height
 */
export const moveText = ({ action = "dot", player = 0, point }, names, height) =>
  t(`move.${action}`, { name: names[player], point: pointName(point, height) });

/**
 * Why a game has ended. A tournament's may have been called off by its organiser.
 * @param {Listing} game
 */
export const endingText = ({ ending, tournament }) =>
  tournament && ending === "abandoned" ? t("ending.called_off") : t(`ending.${ending}`);
