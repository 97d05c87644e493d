// The engine's best moves on the sheet: each with its figures, or the line of the one pointed at.

import { clamp, samePoint } from "../lib/points.js";
import { percent, signed } from "../lib/words.js";
import { paintLine } from "./advice.js";
import { dotAt } from "./position.js";

/** @import { Brush } from "./brush.js" */

/** With fewer pixels between points, two figures do not fit. A move then shows only its rank. */
const MIN_SCALE_FOR_FIGURES = 23;
/** In pixels: the half width and half height of a label, and its distance from its point. */
const [LABEL_X, LABEL_Y, LABEL_GAP] = [46, 10, 18];

/**
 * @param {Brush} brush
 * @param {Position} position
 * @param {NonNullable<Marks["best"]>} best
 * @param {Point | null} pointed
 */
export function paintBestMoves(brush, position, { choices, chosen }, pointed) {
  const single = chosen ?? choices.find(({ point }) => samePoint(point, pointed));
  const isSmall = brush.camera.scale < MIN_SCALE_FOR_FIGURES;
  const inView = (single?.line ?? choices).map(({ point }) => point);
  if (single || isSmall) paintLabel(brush, position, single ?? choices[0], inView);
  if (single) return paintLine(brush, single.line);
  for (const [rank, choice] of [...choices.entries()].reverse()) {
    paintChoice(brush, choice, rank, isSmall);
  }
  // The ranks come last, so that a neighbour's figures do not cover them.
  for (const [rank, { point }] of isSmall ? [] : choices.entries()) paintRank(brush, point, rank);
}

/**
 * @param {Brush} brush
 * @param {Point} point
 * @param {number} rank
 */
function paintRank(brush, point, rank) {
  const offset = halfSide(brush.camera.scale) + 2;
  const [x, y] = brush.camera.toScreen(point);
  paintBox(brush, [x - offset, y - offset], 5, 6, rank === 0);
  write(brush, `${rank + 1}`, [x - offset, y - offset], 10, 10);
}

/** @param {number} scale */
const halfSide = (scale) => Math.min(scale * 0.5, 23);

/**
 * @param {Brush} brush
 * @param {BestMove} choice
 * @param {number} rank
 * @param {boolean} isSmall
 */
function paintChoice(brush, { point, lead, win }, rank, isSmall) {
  const { scale } = brush.camera;
  const [x, y] = brush.camera.toScreen(point);
  const half = isSmall ? Math.max(5.5, scale * 0.46) : halfSide(scale);
  paintBox(brush, [x, y], half, half, rank === 0);
  if (isSmall) return write(brush, `${rank + 1}`, [x, y], Math.max(9, half * 1.3), 2 * half);
  const size = Math.max(9.5, half * 0.64);
  const digits = Math.abs(lead) < 10 || half > 16 ? 1 : 0;
  write(brush, signed(lead, digits), [x, y - size * 0.5], size, 2 * half - 2);
  write(brush, percent(win), [x, y + size * 0.58], size * 0.92, 2 * half - 2, 400);
}

/**
 * A move's figures, joined to it by a line, wherever near it they hide least.
 * @param {Brush} brush
 * @param {Position} position
 * @param {BestMove} choice
 * @param {Point[]} marked the points that matter more than dots
 */
function paintLabel(brush, position, { point, lead, win }, marked) {
  const { camera, context } = brush;
  const [x, y] = camera.toScreen(point);
  const { width, height } = camera.view;
  if (x < 0 || y < 0 || x > width || y > height) return;

  /** @param {Point} centre */
  function hidden([left, top]) {
    /** @param {number} side */
    const corner = (side) =>
      camera.pointAt([left + side * (LABEL_X + 3), top + side * (LABEL_Y + 3)], Infinity) ?? point;
    const [[x0, y0], [x1, y1]] = [corner(-1), corner(1)];
    let cost = 20 * marked.filter(([a, b]) => a >= x0 && a <= x1 && b >= y0 && b <= y1).length;
    for (let b = y0; b <= y1; b++) {
      for (let a = x0; a <= x1; a++) cost += Number(dotAt(position, [a, b]) >= 0);
    }
    return cost + Math.hypot(left - x, top - y) / 30;
  }

  const places = [1, 2, 3].flatMap((far) =>
    [-1, 0, 1].flatMap((dy) =>
      [-1, 0, 1].map((dx) => {
        const gap = far * LABEL_GAP + camera.scale / 2;
        return /** @type {Point} */ ([
          clamp(x + dx * (LABEL_X + gap), LABEL_X + 1, width - LABEL_X - 1),
          clamp(y + dy * (LABEL_Y + gap), LABEL_Y + 1, height - LABEL_Y - 1),
        ]);
      }),
    ),
  );
  const costs = places.map(hidden);
  const centre = places[costs.indexOf(Math.min(...costs))];
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(...centre);
  brush.stroke("ink", { width: 1 });
  paintBox(brush, centre, LABEL_X, LABEL_Y, true);
  write(brush, `${signed(lead)} · ${percent(win)}`, centre, 13, 2 * LABEL_X - 6);
}

/**
 * @param {Brush} brush
 * @param {Point} pixel
 * @param {number} halfWidth
 * @param {number} halfHeight
 * @param {boolean} stressed
 */
function paintBox(brush, [x, y], halfWidth, halfHeight, stressed) {
  brush.context.beginPath();
  brush.context.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, 4);
  brush.fill("paper");
  brush.fill("highlight", stressed ? 0.6 : 0.18);
  brush.stroke("ink", { width: stressed ? 1.5 : 0.6 });
}

/**
 * @param {Brush} brush
 * @param {string} text
 * @param {Point} pixel
 * @param {number} size
 * @param {number} maxWidth
 */
function write(brush, text, [x, y], size, maxWidth, weight = 650) {
  brush.context.fillStyle = brush.colour("ink");
  brush.context.font = `${weight} ${size}px ${brush.colour("font")}`;
  brush.context.fillText(text, x, y, maxWidth);
}
