// One-line summaries of the choices, so that no button starts a game with hidden settings.

import { duration, halves, listOf, t } from "../lib/words.js";
import { seatNames } from "../play/players.js";
import { clockText } from "../table/clock.js";
import { isOnline, isTournament } from "./checks.js";
import { namesOf, rivalIn } from "./choices.js";

/** @import { Choices } from "./choices.js" */

const SECONDS_PER_DOT = 5;

/** @param {unknown[]} parts */
const line = (parts) => parts.filter(Boolean).join(" · ");

/**
 * Paper games fill most of the sheet, and tournament games about half of it.
 * @param {{width: number, height: number, rules: string}} game
 */
export function lengthText({ width, height, rules }) {
  const minutes = (width * height * (isTournament(rules) ? 0.5 : 0.85) * SECONDS_PER_DOT) / 60;
  const step = minutes < 4 ? 1 : minutes < 100 ? 5 : 60;
  return t("size.about", { time: duration(60 * Math.max(1, Math.round(minutes / step) * step)) });
}

/** @type {<T extends string>(prefix: string, names: T[]) => [T, string][]} */
export const named = (prefix, names) => names.map((name) => [name, t(`${prefix}.${name}`)]);

/** @returns {[number, string][]} */
export const levels = () => [1, 2, 3, 4, 5, 6, 7, 8].map((level) => [level, t(`level.${level}`)]);

/**
 * The rules, the sheet and the clock.
 * @param {Omit<Choices, "openingChosen" | "level" | "public" | "rated" | "seats">} chosen
 */
export function gameText(chosen) {
  const tournament = isTournament(chosen.rules);
  return line([
    t(`options.rules.${chosen.rules}`),
    `${chosen.width}×${chosen.height}`,
    chosen.opening !== "empty" && named("opening", [chosen.opening])[0][1],
    !tournament && chosen.lines === "by-hand" && t("options.by_hand"),
    tournament && chosen.komi && t("komi", { komi: halves(chosen.komi) }),
    tournament && chosen.extraTurn && t("options.extra_turn"),
    tournament && chosen.passing && t("options.passing"),
    chosen.clock ? clockText(chosen.clock) : lengthText(chosen),
  ]);
}

/**
 * Who plays, and who may watch. It is empty for two seats about which nothing was chosen.
 * @param {Choices} chosen
 */
export function playersText({ seats, ...chosen }) {
  const given = namesOf(seats);
  const names = seatNames(
    seats.map(({ kind, level }, n) => ({
      name: kind === "invited" ? t("seat.invited") : given[n],
      level: kind === "computer" ? level : null,
      visitor: null,
    })),
  );
  const players = seats.map(({ handicap: count }, n) =>
    count ? `${names[n]} (${t("options.start_dots", { count })})` : names[n],
  );
  const usual =
    seats.length === 2 &&
    seats[0].kind === "here" &&
    !seats.some((seat) => seat.handicap || (seat.kind === "here" && seat.name));
  return line([
    !usual && listOf(players),
    rivalIn(seats) && t("challenge.title", { name: rivalIn(seats) }),
    isOnline(seats) && chosen.public && t("options.in_lobby"),
    isOnline(seats) && chosen.rated && t("rated"),
  ]);
}
