// Drawing on a canvas in the sheet's own units and the players' pens.

import { clamp } from "../lib/points.js";
import { penShape, pens } from "../lib/theme.js";

/** @import { Camera } from "./camera.js" */

const SHAPES = pens.map((_, player) => penShape(player));

export class Brush {
  /** @type {Map<string, HTMLCanvasElement>} */
  #stamps = new Map();
  #stampScale = 0;
  /** @type {Record<string, string>} */
  #colours = {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Small dots are drawn larger than in proportion, to stay visible. */
  get radius() {
    const { scale } = this.camera;
    return scale * clamp(0.4 - scale * 0.006, 0.21, 0.36);
  }

  get lineWidth() {
    return Math.max(1.2, this.camera.scale * 0.075);
  }

  forgetColours() {
    this.#colours = {};
    this.#stamps.clear();
  }

  /** @param {string | number} name a CSS variable, or a player */
  colour(name) {
    const variable = typeof name === "number" ? `--pen${name}` : `--${name}`;
    this.#colours[name] ??= getComputedStyle(this.canvas).getPropertyValue(variable);
    return this.#colours[name];
  }

  clear() {
    const { canvas, context, camera } = this;
    const width = Math.round(camera.view.width * devicePixelRatio);
    const height = Math.round(camera.view.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (this.#stampScale !== camera.scale * devicePixelRatio) this.#stamps.clear();
    this.#stampScale = camera.scale * devicePixelRatio;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.view.width + 1, camera.view.height + 1);
    context.lineCap = "round";
    context.lineJoin = "round";
  }

  /**
   * Begin a path through each list of points.
   * @param {Point[][]} lines
   */
  trace(lines, closed = false) {
    const { context, camera } = this;
    context.beginPath();
    for (const line of lines) {
      context.moveTo(...camera.toScreen(line[0]));
      for (const point of line.slice(1)) context.lineTo(...camera.toScreen(point));
      if (closed) context.closePath();
    }
  }

  /**
   * @param {string | number} colour
   * @param {{width?: number, alpha?: number, dashed?: boolean}} style
   */
  stroke(colour, { width = this.lineWidth, alpha = 1, dashed = false } = {}) {
    const { context } = this;
    Object.assign(context, {
      strokeStyle: this.colour(colour),
      lineWidth: width,
      globalAlpha: alpha,
    });
    context.setLineDash(dashed ? [width * 1.6, width * 2.2] : []);
    context.stroke();
    context.globalAlpha = 1;
  }

  /**
   * @param {string | number} colour
   * @param {number} alpha
   */
  fill(colour, alpha = 1) {
    Object.assign(this.context, { fillStyle: this.colour(colour), globalAlpha: alpha });
    this.context.fill("evenodd");
    this.context.globalAlpha = 1;
  }

  /**
   * @param {Point} point
   * @param {number} radius in pixels
   */
  circle(point, radius) {
    this.context.beginPath();
    this.context.arc(...this.camera.toScreen(point), radius, 0, 2 * Math.PI);
  }

  /**
   * Copying a small picture to whole pixels is far faster than filling a shape.
   * @param {Point} point
   * @param {number} player
   * @param {"live" | "captive" | "ghost"} kind
   */
  dot(point, player, kind) {
    const stamp = this.#stamps.get(kind + player) ?? this.#makeStamp(player, kind);
    const [x, y] = this.camera.toScreen(point);
    const [ratio, side] = [devicePixelRatio, stamp.width];
    const [left, top] = [Math.round(x * ratio - side / 2), Math.round(y * ratio - side / 2)];
    this.context.drawImage(stamp, left / ratio, top / ratio, side / ratio, side / ratio);
  }

  /**
   * @param {number} player
   * @param {string} kind
   */
  #makeStamp(player, kind) {
    const size = this.radius * devicePixelRatio * (kind === "captive" ? 0.75 : 1);
    const stamp = document.createElement("canvas");
    stamp.width = stamp.height = 2 * Math.ceil(size * 1.4) + 1;
    const context = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
    context.translate(stamp.width / 2, stamp.width / 2);
    for (const [x, y] of SHAPES[player]) context.lineTo(x * size, y * size);
    context.fillStyle = this.colour(player);
    context.globalAlpha = kind === "live" ? 1 : 0.5;
    context.fill();
    this.#stamps.set(kind + player, stamp);
    return stamp;
  }
}
