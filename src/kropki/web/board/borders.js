// The borders of the players' territories, joined up from the owned parts of squares.

import { dotAt, holderAt } from "./position.js";

/**
 * @typedef {object} Border
 * @property {Point[][]} loops around the player's area
 * @property {Map<number, [Point, Point]>} strokes every step of the player's lines, in order
 */

/** For each corner of a square, clockwise: its bit in the mask, and its packed offset. */
const CORNERS = [
  [1, 0],
  [2, 1],
  [8, 129],
  [4, 128],
];

/** @param {Point} point */
const pack = ([x, y]) => y * 128 + x;
/** @type {(cell: number) => Point} */
const unpack = (cell) => [cell & 127, cell >> 7];
/** @type {(from: number, to: number) => number} */
const edge = (from, to) => from * 16384 + to;

/**
 * @param {Position} position
 * @returns {Map<number, Border>} by player
 */
export function bordersOf(position) {
  /** @type {Map<number, Border>} */
  const borders = new Map();
  for (const [player, edges] of borderEdges(position)) {
    const border = { loops: joined(edges), strokes: new Map() };
    for (const loop of border.loops) addStrokes(border, loop);
    borders.set(player, border);
  }
  for (const ring of position.rings) {
    const border = borders.get(dotAt(position, ring[0]));
    if (border && ring.every((point) => holderAt(position, point) < 0)) addStrokes(border, ring);
  }
  return borders;
}

/**
 * Each player's clockwise edges. An edge that two pieces share runs both ways, and so cancels out.
 * @param {Position} position
 */
function borderEdges({ rows }) {
  /** @type {Map<number, Set<number>>} */
  const byPlayer = new Map();
  for (const [y, [, , owners, corners]] of rows.entries()) {
    for (let x = 0; x < owners.length; x++) {
      if (owners[x] === "0") continue;
      const player = Number(owners[x]) - 1;
      const edges = byPlayer.get(player) ?? new Set();
      byPlayer.set(player, edges);
      const bits = Number.parseInt(corners[x], 16);
      const piece = CORNERS.filter(([bit]) => bits & bit).map(([, step]) => pack([x, y]) + step);
      for (const [index, from] of piece.entries()) {
        const to = piece[(index + 1) % piece.length];
        if (!edges.delete(edge(to, from))) edges.add(edge(from, to));
      }
    }
  }
  return byPlayer;
}

/** @param {Set<number>} edges */
function joined(edges) {
  /** @type {Map<number, number[]>} */
  const onward = new Map();
  for (const key of edges) onward.set(key >> 14, [...(onward.get(key >> 14) ?? []), key & 16383]);
  const loops = [];
  for (const start of onward.keys()) {
    const loop = [];
    for (let at = onward.get(start)?.pop(); at !== undefined; at = onward.get(at)?.pop()) {
      loop.push(unpack(at));
    }
    if (loop.length) loops.push(loop);
  }
  return loops;
}

/**
 * @param {Border} border
 * @param {Point[]} loop
 */
function addStrokes({ strokes }, loop) {
  for (const [index, from] of loop.entries()) {
    const to = loop[(index + 1) % loop.length];
    const ends = [pack(from), pack(to)];
    const key = edge(Math.min(...ends), Math.max(...ends));
    if (!strokes.has(key)) strokes.set(key, [from, to]);
  }
}
