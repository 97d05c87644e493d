// A tournament in a line or two.

import { duration, halves, t } from "../../lib/words.js";
import { gameText } from "../../new-game/summary.js";

/** @param {unknown[]} parts */
export const line = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {TournamentSummary} tournament */
export function progressText({ status, round, planned_rounds: rounds }) {
  if (status === "open") return t("tournament.open");
  if (status === "live") return t("tournament.round_of", { round, rounds });
  return t(round ? "tournament.over" : "tournament.called_off");
}

/** @param {TournamentSummary} tournament */
export const systemText = ({ system, status, planned_rounds: count, entrants }) =>
  line(
    t(`tournament.system.${system}`),
    status !== "live" && count && t("tournament.rounds", { count }),
    t("tournament.entrants", { count: entrants }),
  );

/** @param {TournamentSummary} tournament */
export function termsText({ game }) {
  const { lines = "", komi = 0, extra_turn: extraTurn = false, passing = false } = game;
  const terms = { ...game, lines, komi, extraTurn, passing, clock: game.clock ?? null };
  return line(gameText(terms), game.rated && t("rated"));
}

/** @type {(seconds: number, clock?: TimeControl | null) => string} */
export function waitText(seconds, clock) {
  const rule = t("tournament.wait.about", { time: duration(seconds) });
  return clock ? `${rule} ${t("tournament.wait.clock")}` : rule;
}

/** @param {number[]} points */
export const pointsText = (points) => points.map(halves).join("\u00a0:\u00a0");
