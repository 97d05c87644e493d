// A selected rectangle of the sheet, and the moves that other games played in it.

import { samePoint } from "../lib/points.js";

/** @import { Brush } from "./brush.js" */

/**
 * @param {Brush} brush
 * @param {Marks} marks
 */
export function paintSelection(brush, { selection, continuations = [] }) {
  if (!selection) return;
  const [left, top, right, bottom] = selection.map((side, n) => side + (n < 2 ? -0.5 : 0.5));
  // biome-ignore format: the four corners.
  brush.trace([[[left, top], [right, top], [right, bottom], [left, bottom]]], true);
  brush.fill("highlight", 0.14);
  brush.stroke("ink", { width: 1.5, dashed: true });

  const { context, camera } = brush;
  const radius = Math.max(6, camera.scale * 0.4);
  for (const { point, player, letter } of continuations) {
    const shared = continuations.filter((other) => samePoint(other.point, point)).length > 1;
    const colour = shared ? "ink" : player;
    brush.circle(point, radius);
    brush.fill("paper");
    brush.stroke(colour, { width: 1.2 });
    context.fillStyle = brush.colour(colour);
    context.font = `600 ${radius * 1.4}px ${brush.colour("font")}`;
    context.fillText(letter, ...camera.toScreen(point));
  }
}
