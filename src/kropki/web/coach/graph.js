// The expected result over a game. Two players share one line, the lead; more have one each.

import { div, note, path, svg } from "../lib/html.js";
import { clamp } from "../lib/points.js";
import { penStyle } from "../lib/theme.js";
import { t } from "../lib/words.js";
import { scoreText } from "../play/players.js";

/** @import { Report } from "./review.js" */

const [WIDTH, HEIGHT, INSET] = [280, 90, 4];
const MIN_RANGE = 3;

/** @param {number} value */
const nearestHalf = (value) => Math.round(2 * value) / 2;

/**
 * @param {object} props
 * @param {Report} props.report
 * @param {string[]} props.names
 * @param {number} props.length
 * @param {number} props.depth where the shown position lies, or leaves the reviewed moves
 * @param {boolean} props.aside it has left them
 * @param {boolean} props.over the game has ended, so its result stands in place of any estimate
 * @param {(depth: number) => void} props.onGo
 */
export function Graph({ report, names, length, depth, aside, over, onGo }) {
  const { curve, mistakes, done } = report;
  if (!curve.length) return null;
  const duel = names.length === 2;
  const series = duel
    ? [curve.map(([, [a, b]]) => a - b)]
    : names.map((_, n) => curve.map(([, scores]) => scores[n]));
  const range = Math.max(MIN_RANGE, ...series.flat().map(Math.abs));
  /** @param {number} at */
  const x = (at) => (WIDTH * at) / length;
  /** @param {number} value */
  const y = (value) =>
    INSET + (HEIGHT - 2 * INSET) * (duel ? (1 - value / range) / 2 : 1 - value / range);
  /** @param {number[]} values */
  const through = (values) => values.map((value, n) => `${x(curve[n][0])} ${y(value)}`).join("L");

  const [left, right] = [x(curve[0][0]), x(curve[curve.length - 1][0])];
  const shapes = duel
    ? [Math.max, Math.min].map((side, player) => {
        const d = `M${left} ${y(0)}L${through(series[0].map((lead) => side(lead, 0)))}L${right} ${y(0)}z`;
        return path({ class: "lead", d, style: penStyle(player) });
      })
    : series.map((values, player) =>
        path({
          class: "curve",
          d: `M${through(values)}`,
          style: penStyle(player),
          "stroke-dasharray": player ? `${12 / player} 2` : "",
        }),
      );
  const ticks = mistakes.map((mistake) => `M${x(mistake.depth + 1)} ${HEIGHT}v-5`).join("");

  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onClick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    onGo(clamp(Math.round((length * (event.clientX - box.left)) / box.width), 0, length));
  }

  const reached = done || depth <= curve[curve.length - 1][0];
  const [, scores] = (reached && curve.findLast(([at]) => at <= depth)) || [];
  const expected =
    scores && !over
      ? t("review.expected", { scores: scoreText(scores.map(nearestHalf), names) })
      : t("review.no_estimate");
  return div(
    null,
    svg(
      {
        class: "graph",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": t("review.graph"),
        onClick,
      },
      shapes,
      path({ class: "rule-line", d: `M0 ${y(0)}H${WIDTH}M${x(depth)} 0V${HEIGHT}${ticks}` }),
    ),
    note(aside ? t("review.aside") : expected),
  );
}
