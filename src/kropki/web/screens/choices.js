// The choices for a new game, which this browser remembers, and the table that they make.

import { call } from "../lib/api.js";
import { go } from "../lib/router.js";
import { session } from "../lib/session.js";
import { remembered } from "../lib/store.js";
import { duration, t } from "../lib/words.js";
import { attempt } from "../ui/notices.js";
import { explainSharing } from "../ui/share.js";

/** @typedef {{kind: "here" | "computer" | "invited", name: string, level: number}} SeatChoice */

const DEFAULTS = {
  width: 13,
  height: 11,
  rules: "paper",
  lines: "automatic",
  opening: "empty",
  komi: 0,
  extraTurn: false,
  passing: false,
  level: 3,
  clock: /** @type {TimeControl | null} */ (null),
  public: false,
  rated: false,
  seats: /** @type {SeatChoice[]} */ ([
    { kind: "here", name: "", level: 3 },
    { kind: "here", name: "", level: 3 },
  ]),
};

/** @typedef {typeof DEFAULTS} Choices */

export const choices = remembered("choices", DEFAULTS);
choices.value = { ...DEFAULTS, ...choices.value };

/** @param {Partial<Choices>} change */
export const choose = (change) => choices.set({ ...choices.value, ...change });

/** @param {string} rules */
export const isTournament = (rules) => !rules.startsWith("paper");

const SECONDS_A_DOT = 5;

/**
 * Paper games fill most of the sheet, and tournament games about half of it.
 * @param {{width: number, height: number, rules: string}} game
 */
export function lengthWords({ width, height, rules }) {
  const minutes = (width * height * (isTournament(rules) ? 0.5 : 0.85) * SECONDS_A_DOT) / 60;
  const step = minutes < 4 ? 1 : minutes < 100 ? 5 : 60;
  return t("size.about", { time: duration(60 * Math.max(1, Math.round(minutes / step) * step)) });
}

/** @param {SeatChoice[]} seats */
export const canBeRated = (seats) =>
  seats.filter((seat) => seat.kind === "invited").length === seats.length - 1 &&
  seats.some((seat) => seat.kind === "here");

/**
 * The usual two seats: mine, and one of this kind.
 * @param {SeatChoice["kind"]} kind
 */
export function startAgainst(kind) {
  const { level } = choices.value;
  return start([
    { kind: "here", name: "", level },
    { kind, name: "", level },
  ]);
}

/** @param {SeatChoice[]} seats */
export async function start(seats) {
  const { width, height, rules, opening, clock, ...chosen } = choices.value;
  const online = seats.some((seat) => seat.kind === "invited");
  if (online && !session.value.shared) return explainSharing();
  const alone = seats.filter((seat) => seat.kind === "here").length === 1;
  const options = isTournament(rules)
    ? { komi: chosen.komi, extra_turn: chosen.extraTurn, passing: chosen.passing }
    : { lines: chosen.lines };
  const table = await attempt(
    call("/api/games", {
      width,
      height,
      rules,
      opening: seats.length === 2 ? opening : "empty",
      ...options,
      seats: seats.map((seat) => ({
        ...seat,
        name: seat.kind === "here" ? seat.name || (alone ? session.value.me.name : "") : "",
      })),
      clock,
      public: online && chosen.public,
      rated: chosen.rated && canBeRated(seats),
    }),
  );
  if (table) go(`game/${table.id}`);
}
