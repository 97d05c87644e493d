// A part of the sheet, as two opposite corners.

import { clamp, distance } from "../lib/points.js";

/**
 * @typedef {[Point, Point]} Corners
 * @typedef {{width: number, height: number}} Size
 */

const ROOM_AROUND_DOTS = 2;

/** @type {(size: Size) => Corners} */
export const wholeSheet = ({ width, height }) => [
  [0, 0],
  [width - 1, height - 1],
];

/** @type {(place: Point, size: Size) => Point} */
export const nearestPoint = ([x, y], { width, height }) => [
  clamp(Math.round(x), 0, width - 1),
  clamp(Math.round(y), 0, height - 1),
];

/**
 * The part that shows these points, with some room around them.
 * @param {Point[]} points at least one
 * @param {Size} size
 * @returns {Corners}
 */
export function around(points, size) {
  /** @type {(extreme: typeof Math.min, room: number) => Point} */
  const corner = (extreme, room) =>
    nearestPoint(
      [extreme(...points.map(([x]) => x)) + room, extreme(...points.map(([, y]) => y)) + room],
      size,
    );
  return [corner(Math.min, -ROOM_AROUND_DOTS), corner(Math.max, ROOM_AROUND_DOTS)];
}

/**
 * The index of the corner that a press takes hold of, or -1 if both are farther than `reach`.
 * @param {Corners} corners
 * @param {Point} place
 * @param {number} reach
 */
export function cornerAt(corners, place, reach) {
  const distances = corners.map((corner) => distance(corner, place));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : -1;
}

/**
 * The outline of a part, which runs half a square outside its points.
 * @param {Corners} corners
 */
export function boxOf([[x1, y1], [x2, y2]]) {
  const [left, right] = [Math.min(x1, x2) - 0.5, Math.max(x1, x2) + 0.5];
  const [top, bottom] = [Math.min(y1, y2) - 0.5, Math.max(y1, y2) + 0.5];
  return `M${left} ${top}H${right}V${bottom}H${left}Z`;
}
