// Keeps the two canvases up to date, drawing each at most once a frame.

import { paintAdvice } from "./advice.js";
import { Brush } from "./brush.js";
import { paintMarks, paintPointing } from "./marks.js";
import { inkOf } from "./outlines.js";
import { NO_POSITION } from "./position.js";
import { paintNumbers, paintSheet } from "./sheet.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Pointing } from "./marks.js"
 * @import { Ink } from "./outlines.js"
 */

const DRAWING_MS = 380;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Display {
  /** @type {Pointing} */
  #pointing = { hover: null, cursor: null, aim: null, player: null };
  /** @type {Marks} */
  #marks = {};
  #players = 2;
  #position = NO_POSITION;
  /** @type {Map<number, Ink>} */
  #inks = new Map();
  #drawing = { before: this.#inks, began: -DRAWING_MS };
  #sheetIsStale = true;
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} lower
   * @param {HTMLCanvasElement} upper
   * @param {Camera} camera
   * @param {(position: Position) => void} onPainted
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
      const before = this.#inks;
      this.#inks = inkOf(position);
      const advance = position.moves.length - old.moves.length;
      const draws = old.rows.length && (advance === 0 || advance === 1) && !stillness.matches;
      const began = draws && hasNewStrokes(this.#inks, before) ? performance.now() : -DRAWING_MS;
      this.#drawing = { before, began };
      this.#sheetIsStale = true;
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
    this.#sheetIsStale = true;
    this.#schedule();
  }

  changeTheme() {
    this.sheet.forgetColours();
    this.overlay.forgetColours();
    this.repaint();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  #schedule() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#frame = 0;
    if (this.#sheetIsStale) {
      const progress = (performance.now() - this.#drawing.began) / DRAWING_MS;
      paintSheet(this.sheet, this.#position, this.#inks, { ...this.#drawing, progress });
      this.#sheetIsStale = false;
      if (progress < 1) this.repaint();
    }
    this.overlay.clear();
    paintNumbers(this.overlay);
    paintAdvice(this.overlay, this.#position, this.#marks);
    paintMarks(this.overlay, this.#position, this.#players, this.#marks);
    paintPointing(this.overlay, this.#position, this.#pointing);
    this.onPainted(this.#position);
  }
}

/**
 * @param {Map<number, Ink>} inks
 * @param {Map<number, Ink>} before
 */
const hasNewStrokes = (inks, before) =>
  [...inks].some(([player, { strokes }]) =>
    [...strokes.keys()].some((key) => !before.get(player)?.strokes.has(key)),
  );
