// What a person can do on the study board, as plain data, and what each input does to a place.

import { samePoint } from "../lib/points.js";
import { withDetail, withEnding, withFirst, withName, withStartDotToggled } from "./edit/header.js";
import { redo, undo, withHistory } from "./edit/history.js";
import { withMarkToggled, withoutMarks } from "./edit/marks.js";
import { withRemarks } from "./edit/remarks.js";
import {
  addressOf,
  commentAt,
  continuations,
  pathOf,
  promoted,
  variation,
  withComment,
  withMove,
  withoutStep,
} from "./tree.js";

/**
 * @import { Place } from "./tree.js"
 *
 * @typedef {object} Dot a turn that the referee has yet to make into a move
 * @property {"dot"} kind
 * @property {Point} point
 * @property {Circuit[]} circuits
 * @property {number} player as far as the page can tell
 * @property {boolean} ended no more circuits will be drawn
 * @property {Changes & {circuits: Circuit[], suggested: Circuit[]}} [draft] as last accepted
 *
 * @typedef {{kind: "comment", text: string, replaces?: string}} Comment
 * @typedef {({kind: "setup", point: Point, player: number | null} | {kind: "promote"})
 *   & {checked?: boolean}} Risky an edit that could make a move illegal
 * @typedef {Dot | Comment | Risky
 *   | {kind: "move", step: Step}
 *   | {kind: "go", line: number, depth: number}
 *   | {kind: "delete" | "unmark" | "undo" | "redo"}
 *   | {kind: "mark", mark: Annotation}
 *   | {kind: "first", player: number}
 *   | {kind: "name", player: number, text: string}
 *   | {kind: "detail", name: string, text: string}
 *   | {kind: "ending", at: number, move: Move | null}
 *   | {kind: "remarks", remarks: import("./edit/remarks.js").Remark[]}} Input
 */

/**
 * @param {Place} place
 * @param {Input} input
 * @returns {Place}
 */
export function applied(place, input) {
  if (input.kind === "undo") return undo(place);
  if (input.kind === "redo") return redo(place);
  return withHistory(place, edited(place, input), fieldOf(place, input));
}

/**
 * Whether the referee must see an input before it takes effect.
 * @param {Place} place
 * @param {Input} input
 * @returns {input is Dot | Risky}
 */
export function needsReferee({ record }, input) {
  if (input.kind !== "setup" && input.kind !== "promote") return input.kind === "dot";
  return !input.checked && (record.moves.length > 0 || !!record.variations?.length);
}

/**
 * The text field in which an input was typed, if any.
 * @param {Place} place
 * @param {Input} input
 */
function fieldOf({ line, depth }, input) {
  if (input.kind === "comment") return `comment ${line} ${depth}`;
  if (input.kind === "name") return `name ${input.player}`;
  return input.kind === "detail" ? input.name : undefined;
}

/**
 * @param {Place} place
 * @param {Input} input
 * @returns {Place}
 */
function edited(place, input) {
  const { record, line, depth } = place;
  switch (input.kind) {
    case "dot": {
      const { point, player } = input;
      const next = continuations(record, addressOf(pathOf(record, line), depth));
      const known = next.find(({ step }) => samePoint(step.point, point));
      return withMove(place, known?.step ?? { player, point, pending: true });
    }
    case "move":
      return withMove(place, input.step);
    case "go": {
      // The line may not exist, if it began with a dot that was then refused.
      const to = !input.line || variation(record, input.line) ? input.line : line;
      return { record, line: to, depth: Math.min(input.depth, pathOf(record, to).length) };
    }
    case "delete":
      return depth ? withoutStep(place) : place;
    case "promote":
      return promoted(place);
    case "ending": {
      const ended = withEnding(record, input.at, input.move);
      return { record: ended, line, depth: Math.min(depth, pathOf(ended, line).length) };
    }
    default:
      return { record: editedInPlace(place, input), line, depth };
  }
}

/**
 * The edits after which the board stays where it is.
 * @param {Place} place
 * @param {Input} input
 */
function editedInPlace(place, input) {
  const { record } = place;
  switch (input.kind) {
    case "comment":
      return withComment(place, textOf(place, input));
    case "mark":
      return withMarkToggled(place, input.mark);
    case "unmark":
      return withoutMarks(place);
    case "setup":
      return withStartDotToggled(record, input);
    case "first":
      return withFirst(record, input.player);
    case "name":
      return withName(record, input.player, input.text);
    case "detail":
      return withDetail(record, input.name, input.text);
    case "remarks":
      return withRemarks(record, input.remarks);
    default:
      return record;
  }
}

/**
 * A comment on a dot that was then refused must not wipe out the comment on the move before.
 * @param {Place} place
 * @param {Comment} comment
 */
export function textOf(place, { text, replaces }) {
  const present = commentAt(place);
  return !present || (replaces ?? present) === present ? text : `${present}\n${text}`;
}

/**
 * Of several comments or jumps in a row, only the last has any effect.
 * @param {Input[]} inputs
 * @param {Input} input
 * @returns {Input[]}
 */
export function appended(inputs, input) {
  const last = inputs.at(-1);
  if (last?.kind === "go" && input.kind === "go") return inputs.with(-1, input);
  if (last?.kind === "comment" && input.kind === "comment") {
    return inputs.with(-1, { ...last, text: input.text });
  }
  return [...inputs, input];
}
