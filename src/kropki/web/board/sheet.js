// The lower canvas: the grid, the territories and the dots.

import { between } from "../lib/points.js";
import { GUTTER } from "./camera.js";

/**
 * @import { Band, Brush } from "./brush.js"
 * @import { Border } from "./borders.js"
 */

const OVERHANG = 0.3;

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {Map<number, Border>} borders
 * @param {{before: Map<number, Border>, progress: number}} animation of the new lines
 * @param {Band} dirty the rows to paint again
 */
export function paintSheet(brush, position, borders, animation, dirty) {
  const [first, last] = brush.clear(dirty);
  /** @param {Point[]} line */
  const inBand = (line) => line.some(([, y]) => y >= first) && line.some(([, y]) => y <= last);
  paintGrid(brush);
  // Every line ends under a dot, and round ends are slow to draw.
  brush.context.lineCap = "butt";
  for (const [player, border] of borders) {
    const before = animation.progress < 1 ? animation.before.get(player) : border;
    brush.trace(((animation.progress < 0.75 ? before : border)?.loops ?? []).filter(inBand), true);
    brush.hatch(player);
    brush.trace(strokesSoFar(border, before, animation.progress).filter(inBand));
    brush.stroke(player);
  }
  paintDots(brush, position, [first, last]);
}

/** @param {Brush} brush */
function paintGrid(brush) {
  const { context, camera } = brush;
  const [left, top] = camera.toScreen([-OVERHANG, -OVERHANG]);
  const [right, bottom] = camera.toScreen([
    camera.columns - 1 + OVERHANG,
    camera.rows - 1 + OVERHANG,
  ]);
  const ratio = devicePixelRatio;
  const width = Math.max(1, Math.round(ratio * Math.min(1, camera.scale / 16))) / ratio;
  /** @param {number} centre */
  const crisp = (centre) => Math.round((centre - width / 2) * ratio) / ratio;
  context.fillStyle = brush.colour("grid");
  for (let x = 0; x < camera.columns; x++) {
    context.fillRect(crisp(camera.x + x * camera.scale), top, width, bottom - top);
  }
  for (let y = 0; y < camera.rows; y++) {
    context.fillRect(left, crisp(camera.y + y * camera.scale), right - left, width);
  }
}

/**
 * @param {Border} border
 * @param {Border | undefined} before
 * @param {number} progress
 * @returns {Point[][]}
 */
function strokesSoFar(border, before, progress) {
  if (progress >= 1) return [...border.strokes.values()];
  const fresh = [...border.strokes].filter(([key]) => !before?.strokes.has(key)).map(([, s]) => s);
  const length = fresh.length * progress;
  const drawn = [...(before?.strokes.values() ?? []), ...fresh.slice(0, length)];
  if (!fresh.length) return drawn;
  const [from, to] = fresh[Math.floor(length)];
  return [...drawn, [from, between(from, to, length % 1)]];
}

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {Band} band
 */
function paintDots(brush, { rows }, [top, bottom]) {
  const { x: left, scale, view } = brush.camera;
  const [first, last] = [Math.max(0, Math.floor(-left / scale)), (view.width - left) / scale + 1];
  for (const [y, [dots, held]] of rows.entries()) {
    if (y < top || y > bottom) continue;
    for (let x = first; x < Math.min(last, dots.length); x++) {
      if (dots[x] !== "0")
        brush.dot([x, y], Number(dots[x]) - 1, held[x] === "0" ? "live" : "captive");
    }
  }
}

/**
 * The row and column numbers. They stay in view at any zoom, on strips that cover the sheet.
 * @param {Brush} brush
 */
export function paintNumbers(brush) {
  const { context, camera } = brush;
  const { scale, view } = camera;
  const left = Math.max(camera.x - 0.5 * scale, GUTTER);
  const bottom = Math.min(camera.y + (camera.rows - 0.5) * scale, view.height - GUTTER);
  context.fillStyle = brush.colour("paper");
  context.fillRect(0, 0, left, view.height);
  context.fillRect(0, bottom, view.width, view.height);
  context.fillStyle = brush.colour("label");
  context.font = `${scale < 14 ? 10 : 11}px ${brush.colour("font")}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const every = [1, 2, 5].find((step) => step * scale >= 19) ?? 10;
  for (let x = every - 1; x < camera.columns; x += every) {
    const at = camera.x + x * scale;
    if (at >= left) context.fillText(`${x + 1}`, at, bottom + GUTTER / 2);
  }
  for (let y = camera.rows - every; y >= 0; y -= every) {
    const at = camera.y + y * scale;
    if (at <= bottom) context.fillText(`${camera.rows - y}`, left - GUTTER / 2, at);
  }
}
