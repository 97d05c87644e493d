// Which part of the sheet is in view, and where its points fall on the screen.

import { clamp } from "../lib/points.js";

/** Room for the numbers at the left and the bottom, in pixels. */
export const GUTTER = 20;
const MARGIN = 0.6;
const MAX_FITTED_SCALE = 72;
const MAX_SCALE = 64;

export class Camera {
  /** Pixels from one point to the next. */
  scale = 1;
  /** Where the top left point falls. */
  x = 0;
  y = 0;
  #fitted = 1;
  view = { width: 0, height: 0 };

  /**
   * @param {number} columns
   * @param {number} rows
   */
  constructor(columns, rows) {
    this.columns = columns;
    this.rows = rows;
  }

  get zoomed() {
    return this.scale > this.#fitted * 1.001;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const zoom = this.scale / this.#fitted;
    this.view = { width, height };
    const across = (width - GUTTER - 6) / (this.columns - 1 + 2 * MARGIN);
    const down = (height - GUTTER - 6) / (this.rows - 1 + 2 * MARGIN);
    this.#fitted = clamp(Math.min(across, down), 1, MAX_FITTED_SCALE);
    this.scale = this.#fitted * zoom;
    this.pan(0, 0);
  }

  /**
   * @param {number} factor
   * @param {number} x the pixel that stays in place
   * @param {number} y
   */
  zoom(factor, x = this.view.width / 2, y = this.view.height / 2) {
    const scale = clamp(this.scale * factor, this.#fitted, Math.max(MAX_SCALE, this.#fitted));
    const growth = scale / this.scale;
    this.scale = scale;
    this.pan((this.x - x) * (growth - 1), (this.y - y) * (growth - 1));
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x = this.#confined(this.x + dx, this.columns, GUTTER, this.view.width - 6);
    this.y = this.#confined(this.y + dy, this.rows, 6, this.view.height - GUTTER);
  }

  /**
   * Pan no further than it takes to show a point.
   * @param {Point} point
   */
  reveal(point) {
    const [x, y] = this.toScreen(point);
    const { width, height } = this.view;
    const inset = this.scale;
    this.pan(
      clamp(x, GUTTER + inset, width - inset) - x,
      clamp(y, inset, height - GUTTER - inset) - y,
    );
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /**
   * The nearest point to a pixel, if one is within `reach` squares.
   * @param {Point} pixel
   * @returns {Point | null}
   */
  pointAt([left, top], reach = 0.75) {
    const [x, y] = [(left - this.x) / this.scale, (top - this.y) / this.scale];
    const point = this.onSheet([Math.round(x), Math.round(y)]);
    return Math.hypot(point[0] - x, point[1] - y) <= reach ? point : null;
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  onSheet([x, y]) {
    return [clamp(x, 0, this.columns - 1), clamp(y, 0, this.rows - 1)];
  }

  /**
   * A sheet that fits is centred, and a larger one leaves no gap at either end.
   * @param {number} origin
   * @param {number} points
   * @param {number} from
   * @param {number} to
   */
  #confined(origin, points, from, to) {
    const [first, last] = [from + MARGIN * this.scale, to - (points - 1 + MARGIN) * this.scale];
    return first <= last ? (first + last) / 2 : clamp(origin, last, first);
  }
}
