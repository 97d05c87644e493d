// What a person can do on the study board, as plain data, and what each input does to a place.

import { samePoint } from "../lib/points.js";
import {
  addressOf,
  commentAt,
  continuations,
  pathOf,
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
 * @typedef {Dot | Comment | {kind: "move", step: Step} | {kind: "go", line: number, depth: number}
 *   | {kind: "delete"}} Input
 */

/**
 * @param {Place} place
 * @param {Input} input
 * @returns {Place}
 */
export function applied(place, input) {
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
    case "comment":
      return { record: withComment(place, textOf(place, input)), line, depth };
    case "go": {
      // The line may not exist, if it began with a dot that was then refused.
      const to = !input.line || variation(record, input.line) ? input.line : line;
      return { record, line: to, depth: Math.min(input.depth, pathOf(record, to).length) };
    }
    case "delete":
      return depth ? withoutStep(place) : place;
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
