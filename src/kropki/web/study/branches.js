// The variation tree around the present move.

import { button, classes, div, svg, path as svgPath } from "../lib/html.js";
import { t } from "../lib/words.js";
import { moveText } from "../play/players.js";
import { playerIcon } from "../ui/controls.js";
import { setUpDepth, startDepths, stepsOf, variation } from "./tree.js";

/** @import { Node, Place } from "./tree.js" */

const COLUMNS = 9;
const MAX_ROWS = 40;
const CELL = 32;

/**
 * @param {{place: Place, path: Node[], names: string[], onGo: (line: number, depth: number) => void}} props
 */
export function Branches({ place: { record, depth, line: leaf }, path, names, onGo }) {
  const first = Math.max(1 + setUpDepth(record), depth - (COLUMNS >> 1));
  const starts = startDepths(record);
  const inView = [...starts.keys()].filter(
    (line) =>
      starts[line] + stepsOf(record, line).length >= first && starts[line] < first + COLUMNS - 1,
  );
  const onPath = new Set(path.map((node) => node.line));
  const shown = inView.filter((line, n) => n < MAX_ROWS || onPath.has(line));
  const rows = new Map(shown.map((line, row) => [line, row]));
  /** @type {(at: number, row: number) => string} */
  const centre = (at, row) => `${(at - first + 0.5) * CELL} ${(row + 0.5) * CELL}`;

  const links = [];
  const nodes = [];
  for (const [line, row] of rows) {
    const [start, steps] = [starts[line], stepsOf(record, line)];
    const parentRow = rows.get(variation(record, line)?.line ?? line) ?? row;
    const [from, to] = [
      Math.max(start, first - 1),
      Math.min(start + steps.length, first + COLUMNS),
    ];
    const fork =
      from === start
        ? `${centre(start, parentRow)}L${centre(start, Math.max(row - 1, parentRow))}L`
        : "";
    links.push(`M${fork}${centre(fork ? from + 1 : from, row)}L${centre(to, row)}`);
    for (let at = from + 1; at <= Math.min(to, first + COLUMNS - 1); at++) {
      const step = steps[at - start - 1];
      const followed = path[at - 1]?.line === line;
      const words = stepText(step, names, record.height);
      nodes.push(
        button(
          {
            key: `${line} ${at}`,
            type: "button",
            class: classes(!followed && "aside", step.comment && "commented"),
            style: { left: `${(at - first) * CELL}px`, top: `${row * CELL}px` },
            title: words,
            "aria-label": line ? t("study.in_variation", { move: words }) : words,
            "aria-current": followed && at === depth,
            onClick: () => onGo(followed ? leaf : line, at),
          },
          step.player === undefined ? "·" : playerIcon(step.player),
        ),
      );
    }
  }
  if (!nodes.length) return null;
  const size = { width: COLUMNS * CELL, height: rows.size * CELL };
  return div(
    { class: "branches", role: "group", "aria-label": t("study.variations") },
    svg({ ...size, "aria-hidden": true }, svgPath({ d: links.join("") })),
    nodes,
  );
}

/**
 * @param {Step} step
 * @param {string[]} names
 * @param {number} height
 */
export function stepText(step, names, height) {
  if (step.player === undefined && !step.action) return t("study.note");
  const idle = step.action === "lines" && !step.circuits?.length;
  const move = idle ? { ...step, action: "pass" } : step;
  return moveText(move, names, height);
}
