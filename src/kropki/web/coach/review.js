// The review of the game on the study board: its graph, and its costliest moves first.

import { h } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { call, newKey } from "../lib/api.js";
import { h2, li, note, ol, p, progress, row, section, span, stack, strong } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { decimal, listOf, t } from "../lib/words.js";
import { mayAct } from "../study/current.js";
import { againstComputerText, playOn } from "../study/play-on.js";
import { goTo } from "../study/stepping.js";
import { action, errorLine, mainAction, playerIcon } from "../ui/controls.js";
import { AnnotateButton } from "./annotating.js";
import { Graph } from "./graph.js";
import { dangerMarks, reasonText } from "./reasons.js";
import { startReview, stopReview, useReport } from "./report.js";

/**
 * @import { VNode } from "preact"
 * @import { Study } from "../study/current.js"
 * @import { Shown } from "../study/shown.js"
 *
 * @typedef {object} Mistake
 * @property {number} number
 * @property {number} depth of the position before it
 * @property {number} player
 * @property {Point | null} move
 * @property {Point | null} best
 * @property {number} loss
 * @property {Move[]} line
 * @property {import("./reasons.js").Reason | null} reason
 *
 * @typedef {{done: boolean, progress: number, curve: [number, number[]][], mistakes: Mistake[]}} Report
 */

const SHOWN = 6;

/** Have the server load the engine now, so that a review can start without that wait. */
export function useEngineWarmUp() {
  useEffect(() => void call("/page/engine", {}).catch(() => {}), []);
}

/**
 * @param {Study} study
 * @param {Shown} shown
 * @returns {{marks: Marks, panel?: VNode, preview?: {depth: number, marks: Marks}}}
 *   `preview` is of another position of the main line, whose mistake is under the pointer
 */
export function useReview(study, { place: { depth }, path, names, view: { over } }) {
  const { review } = study;
  const { record } = study.place;
  const { report, error } = useReport(study);
  const [hovered, setHovered] = useState(-1);
  const visit = useMemo(newKey, []);
  useEngineWarmUp();
  if (!record.moves.some((step) => step.point)) return { marks: {} };
  const start = mainAction(t("review.start"), () => startReview(record.moves.length));
  if (!review) return { marks: {}, panel: start };

  // How far the shown position follows the moves that were reviewed.
  const fork = path.findIndex((node) => node.line || node.step.pending);
  const shared = Math.min(depth, review.length, fork < 0 ? depth : fork);
  const aside = shared < depth;
  // One's own mistakes come first, or a weak computer's blunders would fill the list.
  const isOwn = (/** @type {Mistake} */ { player }) => Number(study.seats.includes(player));
  const mistakes = (report?.mistakes ?? []).toSorted((a, b) => isOwn(b) - isOwn(a)).slice(0, SHOWN);
  const current = mistakes.find((mistake) => !aside && mistake.depth === depth);
  const entries = mistakes.map((mistake) =>
    li(
      {
        key: mistake.depth,
        onPointerEnter: (event) => event.pointerType === "mouse" && setHovered(mistake.depth),
        onPointerLeave: () => setHovered(-1),
      },
      mistakeEntry(mistake, record, names, mistake === current, visit),
    ),
  );
  const unfinished = !report?.done;
  const onGo = (/** @type {number} */ to) => goTo(0, to);
  const panel = section(
    { class: "card stack review" },
    h2(null, t("review.title")),
    unfinished &&
      row(
        progress({ value: report?.progress ?? 0, "aria-label": t("review.progress") }),
        review.going
          ? action(t("review.stop"), () => stopReview(review.length))
          : action(t("review.resume"), () => startReview(review.length)),
      ),
    unfinished && report && note(t("review.provisional")),
    errorLine(error),
    report && h(Graph, { report, names, length: review.length, depth: shared, aside, over, onGo }),
    ol({ class: "mistakes", "aria-label": t("review.costliest") }, entries),
    !unfinished && !entries.length && p(null, t("review.clean")),
    !unfinished && entries.length > 0 && h(AnnotateButton, { record, mistakes: report.mistakes }),
    !unfinished && record.moves.length > review.length && start,
  );
  const other = mistakes.find((mistake) => mistake.depth === hovered && mistake !== current);
  const preview = other && { depth: other.depth, marks: marksOf(other) };
  return { marks: current ? marksOf(current) : {}, panel, preview };
}

/**
 * @param {Mistake} mistake
 * @returns {Marks}
 */
const marksOf = ({ move, line, reason }) => ({
  crosses: move ? [move] : [],
  line,
  dangers: dangerMarks(reason?.points),
});

/**
 * @param {Mistake} mistake
 * @param {GameRecord} record
 * @param {string[]} names
 * @param {boolean} open
 * @param {string} visit part of the idempotency key, so that each visit can start a new game
 */
function mistakeEntry(mistake, record, names, open, visit) {
  const { number, depth, player, move, best, loss, line, reason } = mistake;
  const played = t("move.dot", { name: names[player], point: pointName(move, record.height) });
  const points = listOf(line.map(({ point }) => pointName(point, record.height)));
  const before = { ...record, moves: record.moves.slice(0, depth), variations: [] };
  const key = `${visit}-${depth}`;
  const heading = [
    playerIcon(player),
    span({ class: "name" }, t("study.move", { number, move: played })),
    strong({ title: t("review.loss", { loss: decimal(loss) }) }, `−${decimal(loss)}`),
  ];
  const better = best && t("review.better", { point: pointName(best, record.height) });
  return [
    action(heading, () => goTo(0, depth), { "aria-expanded": open }),
    open &&
      stack(
        p(null, reason && `${reasonText(reason)} `, better),
        line.length > 1 && note(t("review.line", { points })),
        action(t("review.show"), () => scrollTo({ top: 0 }), { class: "to-board" }),
        action(t("review.retry"), () => mayAct() && playOn(before, player, { alone: true, key })),
        note(againstComputerText(record, player)),
      ),
  ];
}
