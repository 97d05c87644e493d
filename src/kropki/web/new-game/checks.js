// Which choices go together. The form keeps any input, and this says why a game cannot start.

import { decimal, t } from "../lib/words.js";
import { isBlank } from "../ui/controls.js";

/** @import { Choices, SeatChoice } from "./choices.js" */

const DAY = 86400;

/** @param {string} rules */
export const isTournament = (rules) => !rules.startsWith("paper");

/** @param {SeatChoice[]} seats */
export const isOnline = (seats) => seats.some((seat) => seat.kind === "invited");

/** @param {Choices["clock"]} clock */
export function clockType(clock) {
  if (!clock) return "none";
  if (clock.kind !== "per-move") return clock.kind;
  return clock.form ?? (clock.seconds >= DAY ? "days" : "seconds");
}

/**
 * @typedef {object} NumberChoice
 * @property {string} name
 * @property {number} value not finite while its field is empty
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {(value: number) => Partial<Choices>} change
 */

/**
 * The numbers that these choices ask for, by the part of the form.
 * @param {Choices} chosen
 * @returns {Record<"sheet" | "rules" | "clock", NumberChoice[]>}
 */
export function numbersOf(chosen) {
  /** @type {(name: string, key: "width" | "height" | "komi", min: number, max: number, step?: number) => NumberChoice} */
  const plain = (name, key, min, max, step = 1) => {
    return { name, value: chosen[key], min, max, step, change: (value) => ({ [key]: value }) };
  };
  const form = clockType(chosen.clock);
  /** @type {(name: string, key: "seconds" | "increment" | "delay", unit: number, min: number, max: number) => NumberChoice} */
  const time = (name, key, unit, min, max) => {
    const clock = /** @type {TimeControl} */ (chosen.clock);
    return {
      name: t(`options.clock.${name}`),
      value: (clock[key] ?? Number.NaN) / unit,
      min,
      max,
      step: 1,
      change: (value) => ({ clock: { ...clock, form, [key]: value * unit } }),
    };
  };
  const clock = [];
  if (form === "fischer" || form === "delay") {
    const extra = form === "delay" ? "delay" : "increment";
    clock.push(time("minutes", "seconds", 60, 1, 600), time(extra, extra, 1, 0, 600));
  }
  if (form === "seconds") clock.push(time("seconds", "seconds", 1, 1, 3600));
  if (form === "days") clock.push(time("days", "seconds", DAY, 1, 30));
  return {
    sheet: [
      plain(t("options.width"), "width", 3, 100),
      plain(t("options.height"), "height", 3, 100),
    ],
    rules: isTournament(chosen.rules) ? [plain(t("options.komi"), "komi", -1000, 1000, 0.5)] : [],
    clock,
  };
}

/**
 * Why these choices make no game, or else an empty string. The server checks them too, and alone
 * knows whether the start dots fit on the sheet.
 * @param {Choices} chosen
 */
export function errorIn(chosen) {
  for (const { name, value, min, max, step } of Object.values(numbersOf(chosen)).flat()) {
    if (Number.isFinite(value) && value >= min && value <= max && value % step === 0) continue;
    const range = { name, min: decimal(min), max: decimal(max) };
    return t(step === 1 ? "options.fault.whole" : "options.fault.halves", range);
  }
  const { seats } = chosen;
  if (seats.length > 2 && isTournament(chosen.rules)) return t("options.fault.rules");
  if (seats.length > 2 && chosen.opening !== "empty") return t("options.fault.opening");
  if (seats.some((seat) => seat.kind === "here" && isBlank(seat.name))) return t("name.spaces");
  if (!chosen.rated || !isOnline(seats)) return "";
  const others = seats.filter((seat) => seat.kind !== "invited");
  if (others.length !== 1 || others[0].kind !== "here") return t("options.fault.rated");
  return seats.some((seat) => seat.handicap) ? t("options.fault.rated_handicap") : "";
}
