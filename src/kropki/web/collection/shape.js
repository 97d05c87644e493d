// A rectangle of the board, as the collection is asked for it.

import { dotAt, holderAt, sizeOf } from "../board/position.js";

/** @type {(a: Point, b: Point) => Box} */
export const boxBetween = ([ax, ay], [bx, by]) => [
  Math.min(ax, bx),
  Math.min(ay, by),
  Math.max(ax, bx),
  Math.max(ay, by),
];

/**
 * `Shape` of app/collection/shapes.py, or null if the box has no dot or is not on the sheet.
 * @param {Position} position
 * @param {Box} box
 * @param {number} turn
 */
export function shapeIn(position, [left, top, right, bottom], turn) {
  const { width, height } = sizeOf(position);
  if (right >= width || bottom >= height) return null;
  /** @param {Point} point */
  const letter = (point) =>
    (holderAt(position, point) < 0 ? "ABCDEFGH" : "abcdefgh")[dotAt(position, point)] ?? ".";
  const rows = range(top, bottom).map((y) =>
    range(left, right)
      .map((x) => letter([x, y]))
      .join(""),
  );
  const edges = [left === 0, top === 0, right === width - 1, bottom === height - 1];
  return /\w/.test(rows.join("")) ? { rows, edges, turn } : null;
}

/** @type {(first: number, last: number) => number[]} */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
