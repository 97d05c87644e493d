// The upper canvas: whatever comes and goes without the position changing.

import { SHAPES } from "./brush.js";
import { isFree, latestDots } from "./position.js";

/** @import { Brush } from "./brush.js" */

/**
 * @typedef {object} Pointing
 * @property {Point | null} hover under the mouse
 * @property {Point | null} cursor of the keyboard
 * @property {Point | null} aim of a finger
 * @property {number | null} player whose dot a pick would put
 */

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {number} players
 * @param {Marks} marks
 */
export function paintMarks(brush, position, players, marks) {
  const halo = brush.radius * 1.5 + 2.5;
  for (const [player, point] of latestDots(position, players)) {
    brush.circle(point, halo);
    brush.stroke(player, { width: Math.max(1.2, brush.lineWidth * 0.6) });
  }
  for (const { circuit, player, faint } of marks.outlines ?? []) {
    brush.trace([circuit], true);
    if (!faint) brush.fill(player, 0.13);
    brush.stroke(player, { dashed: true, alpha: faint ? 0.35 : 0.9 });
  }
  if (marks.trace?.points.length) {
    const { points, player } = marks.trace;
    brush.trace([points]);
    brush.stroke(player, { width: brush.lineWidth * 1.5 });
    for (const end of [points[0], points[points.length - 1]]) {
      brush.circle(end, halo);
      brush.fill(player, 0.25);
    }
  }
  for (const point of marks.crosses ?? []) {
    brush.traceAround(point, SHAPES.cross);
    brush.stroke("ink", { width: Math.max(1, brush.lineWidth * 0.6) });
  }
  for (const point of marks.targets ?? []) {
    brush.circle(point, halo + 2);
    brush.fill("highlight", 0.45);
    brush.stroke("ink", { dashed: true, width: 1.5 });
  }
  for (const { point, player = 0 } of pendingDots(marks)) {
    brush.dot(point, player, "live");
    brush.circle(point, halo);
    brush.stroke(player, { dashed: true, width: 1.5 });
  }
}

/** @param {Marks} marks */
export const pendingDots = ({ pending, unconfirmed = [] }) =>
  [...unconfirmed, pending].flatMap((move) =>
    move?.point ? [{ point: move.point, player: move.player }] : [],
  );

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {Pointing} pointing
 */
export function paintPointing(brush, position, { hover, cursor, aim, player }) {
  const { columns, rows, scale } = brush.camera;
  if (aim) {
    const [x, y] = aim;
    // biome-ignore format: the two lines of the cross-hairs.
    brush.trace([[[x, -0.5], [x, rows - 0.5]], [[-0.5, y], [columns - 0.5, y]]]);
    brush.stroke(player ?? "ink", { width: 1.5, alpha: 0.7 });
    brush.circle(aim, Math.max(12, scale * 0.5));
    brush.stroke(player ?? "ink", { width: 1.5 });
  }
  if (cursor) {
    brush.traceAround(cursor, SHAPES.selected, Math.max(12 / scale, 0.9));
    brush.stroke("ink", { width: 2 });
  }
  const ghost = aim ?? hover ?? cursor;
  if (ghost && player !== null && isFree(position, ghost)) brush.dot(ghost, player, "ghost");
}
