// The position's comment, and the steps to the other positions that have a comment or marks.

import { useMemo } from "preact/hooks";
import { div, span, textarea } from "../lib/html.js";
import { t } from "../lib/words.js";
import { field, iconAction } from "../ui/controls.js";
import { enter } from "./current.js";
import { hasMarks } from "./edit/marks.js";
import { goTo } from "./stepping.js";
import { addressOf, commentAt, startDepths, stepsOf } from "./tree.js";

/**
 * @import { Node, Note, Place } from "./tree.js"
 * @typedef {Pick<Place, "line" | "depth">} Spot
 */

/** @param {{place: Place, path: Node[]}} props */
export function Comment({ place, path }) {
  const { record, line: leaf, depth } = place;
  const notes = useMemo(() => notesOf(record), [record]);
  const here = { line: addressOf(path, depth).line, depth };
  const previous = notes.findLast((note) => compare(note, here) < 0);
  const next = notes.find((note) => compare(note, here) > 0);

  /** @type {(icon: string, name: string, to?: Spot) => import("preact").VNode} */
  const step = (icon, name, to) =>
    iconAction(icon, name, () => to && goTo(isOnPath(to) ? leaf : to.line, to.depth), {
      disabled: !to,
    });
  const isOnPath = (/** @type {Spot} */ { line, depth }) => path[depth - 1]?.line === line;
  return div(
    { class: "comment" },
    field(
      t("study.comment"),
      textarea({
        rows: 3,
        value: commentAt(place),
        onInput: ({ currentTarget }) =>
          enter({ kind: "comment", text: currentTarget.value, replaces: commentAt(place) }),
      }),
    ),
    (previous || next) &&
      div(
        { class: "notes" },
        span(null, t("study.notes", { number: notes.length })),
        step("‹", t("study.notes.previous"), previous),
        step("›", t("study.notes.next"), next),
      ),
  );
}

/** @type {(one: Spot, other: Spot) => number} */
const compare = (one, other) => one.depth - other.depth || one.line - other.line;

/**
 * In every line, by their depth.
 * @param {GameRecord} record
 * @returns {Spot[]}
 */
function notesOf(record) {
  const isNoted = (/** @type {Note} */ note) => note.comment || hasMarks(note);
  const ofSteps = startDepths(record).flatMap((start, line) =>
    stepsOf(record, line).flatMap((step, n) =>
      isNoted(step) ? { line, depth: start + n + 1 } : [],
    ),
  );
  return [...(isNoted(record) ? [{ line: 0, depth: 0 }] : []), ...ofSteps.sort(compare)];
}
