// The marks and labels that a file's author put on a position.

import { dotAt } from "./position.js";

/** @import { Brush } from "./brush.js" */

/**
 * The strokes of each shape around its point, in the sheet's units. They leave a dot in view.
 * @type {Record<string, Point[][]>}
 */
// biome-ignore format: a shape to a line.
const SHAPES = {
  square: [[[-0.36, -0.36], [0.36, -0.36], [0.36, 0.36], [-0.36, 0.36]]],
  triangle: [[[0, -0.52], [0.46, 0.3], [-0.46, 0.3]]],
  cross: [[[-0.32, -0.32], [0.32, 0.32]], [[-0.32, 0.32], [0.32, -0.32]]],
  selected: [[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]],
};
const BARB = { length: 0.35, angle: 0.45 };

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
    else {
      const strokes = SHAPES[shape].map((stroke) => stroke.map((step) => moved(point, step)));
      brush.trace(strokes, true);
    }
    if (shape === "selected") brush.fill("ink", 0.18);
    else brush.stroke("ink", { width: Math.max(1.2, brush.lineWidth * 0.6) });
  }
  for (const [shape, point, text] of annotations) {
    if (shape === "label") paintLabel(brush, point, text, dotAt(position, point));
  }
}

/** @type {(point: Point, step: Point) => Point} */
const moved = ([x, y], [dx, dy]) => [x + dx, y + dy];

/**
 * @param {Point} from
 * @param {Point} to
 */
function arrowHead(from, to) {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  /** @param {number} angle */
  const barb = (angle) => moved(to, [BARB.length * Math.cos(angle), BARB.length * Math.sin(angle)]);
  return [barb(back - BARB.angle), to, barb(back + BARB.angle)];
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
