// The coach's marks: overlays, and the line of a better move. Each has a shape of its own,
// so that none is told by colour alone.

import { clamp } from "../lib/points.js";
import { DOT_SHAPES } from "../lib/theme.js";
import { SHAPES } from "./brush.js";
import { dotAt, holderAt, isFree } from "./position.js";

/** @import { Brush } from "./brush.js" */

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {Marks} marks
 */
export function paintAdvice(brush, position, marks) {
  if (marks.owners) paintOwners(brush, position, marks.owners);
  for (const link of marks.links ?? []) {
    brush.trace([link]);
    brush.stroke(dotAt(position, link[0]), { width: brush.lineWidth * 0.7, alpha: 0.45 });
  }
  for (const point of marks.grounded ?? []) {
    brush.circle(point, brush.radius * 0.4);
    brush.fill("paper");
  }
  for (const { point, moves } of marks.dangers ?? []) {
    brush.traceAround(point, SHAPES.diamond);
    brush.stroke("highlight", { width: brush.lineWidth * 1.8 });
    brush.stroke("ink", { width: moves > 1 ? 1 : 1.5, dashed: moves > 1 });
  }
  if (marks.escape?.length) {
    brush.trace([marks.escape]);
    brush.stroke("highlight", { width: brush.lineWidth * 3, alpha: 0.7 });
    brush.stroke("ink", { width: 1.5, dashed: true });
  }
  paintLine(brush, marks.line ?? []);
}

/**
 * @param {Brush} brush
 * @param {Move[]} line
 */
export function paintLine(brush, line) {
  for (const [index, { point, player = 0 }] of line.entries()) {
    if (point) paintNumbered(brush, point, player, index + 1);
  }
}

/**
 * The surer the owner, the deeper the tint. A free point also gets the outline of its owner's dot.
 * While the game goes on, a point that its likely owner already holds gets no tint.
 * @param {Brush} brush
 * @param {Position} position
 * @param {NonNullable<Marks["owners"]>} expected
 */
function paintOwners(brush, position, { owners, certainty, final }) {
  for (const [y, row] of owners.entries()) {
    for (const [x, owner] of row.entries()) {
      const settled = owner === holderAt(position, [x, y]) || owner === dotAt(position, [x, y]);
      if (owner === null || (settled && !final) || certainty[y][x] < 0.55) continue;
      brush.traceAround([x, y], SHAPES.selected);
      brush.fill(owner, 0.5 * (certainty[y][x] - 0.45));
      if (!isFree(position, [x, y])) continue;
      brush.traceAround([x, y], [DOT_SHAPES[owner]], 0.1);
      brush.stroke(owner, { width: 1, alpha: 0.8 });
    }
  }
}

/**
 * @param {Brush} brush
 * @param {Point} point
 * @param {number} player
 * @param {number} number
 */
function paintNumbered(brush, point, player, number) {
  const { context, camera } = brush;
  const radius = clamp(camera.scale * 0.6, 5, Math.max(7, camera.scale * 0.36));
  brush.circle(point, radius);
  brush.fill(number === 1 ? player : "paper");
  brush.stroke(player, { width: 1.5 });
  context.fillStyle = brush.colour(number === 1 ? "paper" : player);
  context.font = `600 ${Math.max(8.4, radius * 1.2)}px ${brush.colour("font")}`;
  context.fillText(`${number}`, ...camera.toScreen(point));
}
