// The marks and labels that a study's author put on a position.

import { SHAPES } from "./brush.js";
import { dotAt } from "./position.js";

/** @import { Brush } from "./brush.js" */

const [BARB, BARB_ANGLE] = [0.35, 0.45];

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {Annotation[]} annotations
 */
export function paintAnnotations(brush, position, annotations) {
  for (const [shape, point, , to] of annotations) {
    if (shape === "label") continue;
    if (to) brush.trace([[point, to], ...(shape === "arrow" ? [arrowHead(point, to)] : [])]);
    else if (shape === "circle") brush.circle(point, brush.camera.scale * 0.42);
    else brush.traceAround(point, SHAPES[shape]);
    if (shape === "selected") brush.fill("ink", 0.18);
    else brush.stroke("ink", { width: Math.max(1.2, brush.lineWidth * 0.6) });
  }
  for (const [shape, point, text] of annotations) {
    if (shape === "label") paintLabel(brush, point, text, dotAt(position, point));
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function arrowHead(from, to) {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  /** @type {(angle: number) => Point} */
  const barb = (angle) => [to[0] + BARB * Math.cos(angle), to[1] + BARB * Math.sin(angle)];
  return [barb(back - BARB_ANGLE), to, barb(back + BARB_ANGLE)];
}

/**
 * @param {Brush} brush
 * @param {Point} point
 * @param {string} text
 * @param {number} player whose dot is under it, or -1
 */
function paintLabel(brush, point, text, player) {
  const { context, camera } = brush;
  const size = Math.max(10, camera.scale * (player < 0 ? 0.42 : 0.3));
  context.font = `600 ${size}px ${brush.colour("font")}`;
  // An outline in the colour beneath keeps it legible, and leaves a dot its colour.
  const [letters, ground] = player < 0 ? ["ink", "paper"] : ["paper", player];
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: brush.colour(ground), lineWidth: size * 0.3 });
  context.strokeText(text, ...camera.toScreen(point));
  context.fillStyle = brush.colour(letters);
  context.fillText(text, ...camera.toScreen(point));
}
