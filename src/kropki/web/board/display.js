// Keeps the two canvases up to date, drawing each at most once a frame.

import { paintAdvice } from "./advice.js";
import { paintAnnotations } from "./annotations.js";
import { paintBestMoves } from "./best-moves.js";
import { bordersOf } from "./borders.js";
import { ALL_ROWS, Brush } from "./brush.js";
import { paintMarks, paintPointing } from "./marks.js";
import { changedRows, NO_POSITION } from "./position.js";
import { paintSelection } from "./selection.js";
import { paintNumbers, paintSheet } from "./sheet.js";

/**
 * @import { Band } from "./brush.js"
 * @import { Camera } from "./camera.js"
 * @import { Pointing } from "./marks.js"
 * @import { Border } from "./borders.js"
 */

const ANIMATION_MS = 380;
const DEBOUNCE_MS = 90;
const MAX_STRETCH = 2;
/** The part of the view that a stretched picture may leave uncovered at any side. */
const MAX_UNCOVERED = 0.15;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Display {
  /** @type {Pointing} */
  #pointing = { hover: null, cursor: null, aim: null, player: null };
  /** @type {Marks} */
  #marks = {};
  #players = 2;
  #position = NO_POSITION;
  /** @type {Map<number, Border>} */
  #borders = new Map();
  #animation = { before: this.#borders, began: -ANIMATION_MS, rows: ALL_ROWS };
  /** @type {Band | null} */
  #dirty = ALL_ROWS;
  /** The camera as it stood when the sheet was last painted. */
  #painted = { x: 0, y: 0, scale: 1 };
  #debounce = 0;
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} lower
   * @param {HTMLCanvasElement} upper
   * @param {Camera} camera
   * @param {(position: Position, marks: Marks) => void} onPainted
   */
  constructor(lower, upper, camera, onPainted) {
    this.sheet = new Brush(lower, camera);
    this.overlay = new Brush(upper, camera);
    this.onPainted = onPainted;
  }

  /**
   * @param {Position} position
   * @param {number} players
   * @param {Marks} marks
   */
  show(position, players, marks) {
    const old = this.#position;
    if (position.rows !== old.rows || position.rings !== old.rings) {
      const before = this.#borders;
      this.#borders = bordersOf(position);
      const advance = position.moves.length - old.moves.length;
      const draws = old.rows.length && (advance === 0 || advance === 1) && !reducedMotion.matches;
      const began =
        draws && hasNewStrokes(this.#borders, before) ? performance.now() : -ANIMATION_MS;
      this.#animation = { before, began, rows: changedRows(position, old) };
      this.#invalidate(this.#animation.rows);
    }
    [this.#position, this.#players, this.#marks] = [position, players, marks];
    this.#schedule();
  }

  /** @param {Partial<Pointing>} pointing */
  point(pointing) {
    Object.assign(this.#pointing, pointing);
    this.#schedule();
  }

  repaint() {
    this.#invalidate(ALL_ROWS);
  }

  /** While the camera moves, CSS stretches the old picture, until it rests or has gone too far. */
  follow() {
    clearTimeout(this.#debounce);
    this.#debounce = setTimeout(() => this.repaint(), DEBOUNCE_MS);
    const { x, y, scale, view } = this.sheet.camera;
    const growth = scale / this.#painted.scale;
    const [left, top] = [x - this.#painted.x * growth, y - this.#painted.y * growth];
    const uncovered = Math.max(
      left / view.width,
      1 - growth - left / view.width,
      top / view.height,
      1 - growth - top / view.height,
    );
    if (growth > MAX_STRETCH || uncovered > MAX_UNCOVERED) this.repaint();
    else this.sheet.canvas.style.transform = `translate(${left}px, ${top}px) scale(${growth})`;
    this.#schedule();
  }

  changeTheme() {
    this.sheet.resetColours();
    this.overlay.resetColours();
    this.repaint();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#debounce);
  }

  /** @param {Band} rows */
  #invalidate([first, last]) {
    const dirty = this.#dirty ?? [first, last];
    this.#dirty = [Math.min(first, dirty[0]), Math.max(last, dirty[1])];
    this.#schedule();
  }

  #schedule() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#frame = 0;
    if (this.#dirty) {
      const { canvas, camera } = this.sheet;
      const dirty = canvas.style.transform ? ALL_ROWS : this.#dirty;
      canvas.style.transform = "";
      this.#painted = { x: camera.x, y: camera.y, scale: camera.scale };
      const progress = (performance.now() - this.#animation.began) / ANIMATION_MS;
      const animation = { ...this.#animation, progress };
      paintSheet(this.sheet, this.#position, this.#borders, animation, dirty);
      this.#dirty = null;
      if (progress < 1) this.#invalidate(this.#animation.rows);
    }
    this.overlay.clear();
    paintNumbers(this.overlay);
    paintSelection(this.overlay, this.#marks);
    paintAdvice(this.overlay, this.#position, this.#marks);
    paintMarks(this.overlay, this.#position, this.#players, this.#marks);
    paintAnnotations(this.overlay, this.#position, this.#marks.annotations ?? []);
    paintPointing(this.overlay, this.#position, this.#pointing);
    const { aim, hover, cursor } = this.#pointing;
    const { best } = this.#marks;
    if (best) paintBestMoves(this.overlay, this.#position, best, aim ?? hover ?? cursor);
    this.onPainted(this.#position, this.#marks);
  }
}

/**
 * @param {Map<number, Border>} borders
 * @param {Map<number, Border>} before
 */
const hasNewStrokes = (borders, before) =>
  [...borders].some(([player, { strokes }]) =>
    [...strokes.keys()].some((key) => !before.get(player)?.strokes.has(key)),
  );
