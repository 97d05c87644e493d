// Drawing on a canvas in the sheet's own units and the players' pens.

import { clamp } from "../lib/points.js";
import { DOT_SHAPES, pens } from "../lib/theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @typedef {[first: number, last: number]} Band of rows
 */

/** @type {Band} */
export const ALL_ROWS = [-Infinity, Infinity];

/**
 * The outlines of marks, in the sheet's units. Each is large enough to leave a dot in view.
 * @type {Record<string, Point[][]>}
 */
// biome-ignore format: a shape to a line.
export const SHAPES = {
  square: [[[-0.36, -0.36], [0.36, -0.36], [0.36, 0.36], [-0.36, 0.36]]],
  triangle: [[[0, -0.52], [0.46, 0.3], [-0.46, 0.3]]],
  diamond: [[[0, -0.48], [0.48, 0], [0, 0.48], [-0.48, 0]]],
  cross: [[[-0.32, -0.32], [0.32, 0.32]], [[-0.32, 0.32], [0.32, -0.32]]],
  selected: [[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]],
};

export class Brush {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #spriteScale = 0;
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

  resetColours() {
    this.#colours = {};
    this.#sprites.clear();
  }

  /** @param {string | number} name a CSS variable, or a player */
  colour(name) {
    const variable = typeof name === "number" ? `--pen${name}` : `--${name}`;
    this.#colours[name] ??= getComputedStyle(this.canvas).getPropertyValue(variable);
    return this.#colours[name];
  }

  /**
   * Clear these rows, and confine all drawing to them.
   * @param {Band} band
   * @returns {Band} the rows whose dots and lines can reach into what was cleared
   */
  clear([first, last] = ALL_ROWS) {
    const { canvas, context, camera } = this;
    const width = Math.round(camera.view.width * devicePixelRatio);
    const height = Math.round(camera.view.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (this.#spriteScale !== camera.scale * devicePixelRatio) this.#sprites.clear();
    this.#spriteScale = camera.scale * devicePixelRatio;
    const [top, bottom] = [first - 0.5, last + 0.5].map((y) =>
      clamp(Math.round(camera.toScreen([0, y])[1] * devicePixelRatio), 0, height),
    );
    context.restore();
    context.save();
    context.clearRect(0, top, width, bottom - top);
    context.beginPath();
    context.rect(0, top, width, bottom - top);
    context.clip();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineCap = "round";
    context.lineJoin = "round";
    const rowAt = (/** @type {number} */ pixel) =>
      (pixel / devicePixelRatio - camera.y) / camera.scale;
    return [rowAt(top) - 1, rowAt(bottom) + 1];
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
   * Begin a path of closed shapes around a point.
   * @param {Point} point
   * @param {Point[][]} shapes their corners, as offsets from the point
   */
  traceAround([x, y], shapes, size = 1) {
    this.trace(
      shapes.map((shape) => shape.map(([dx, dy]) => [x + dx * size, y + dy * size])),
      true,
    );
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
   * Fill the path with a player's tint and hatching, which moves with the sheet.
   * @param {number} player
   */
  hatch(player) {
    const { context, camera } = this;
    const key = `hatch${player}`;
    const gap = Math.max(4, camera.scale * 0.2) * devicePixelRatio;
    const tile = this.#sprites.get(key) ?? hatchTile(pens[player].hatch, gap, this.colour(player));
    this.#sprites.set(key, tile);
    const pattern = /** @type {CanvasPattern} */ (context.createPattern(tile, "repeat"));
    const [x, y] = [camera.x, camera.y].map((origin) => Math.round(origin * devicePixelRatio));
    pattern.setTransform(new DOMMatrix().scale(1 / devicePixelRatio).translate(x, y));
    context.fillStyle = pattern;
    context.fill("evenodd");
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
   * Copying a sprite to whole pixels is far faster than filling a shape.
   * @param {Point} point
   * @param {number} player
   * @param {"live" | "captive" | "ghost"} kind
   */
  dot(point, player, kind) {
    const sprite = this.#sprites.get(kind + player) ?? this.#makeSprite(player, kind);
    const [x, y] = this.camera.toScreen(point);
    const [ratio, side] = [devicePixelRatio, sprite.width];
    const [left, top] = [Math.round(x * ratio - side / 2), Math.round(y * ratio - side / 2)];
    this.context.drawImage(sprite, left / ratio, top / ratio, side / ratio, side / ratio);
  }

  /**
   * @param {number} player
   * @param {string} kind
   */
  #makeSprite(player, kind) {
    const size = this.radius * devicePixelRatio * (kind === "captive" ? 0.75 : 1);
    const sprite = document.createElement("canvas");
    sprite.width = sprite.height = 2 * Math.ceil(size * 1.4) + 1;
    const context = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
    context.translate(sprite.width / 2, sprite.width / 2);
    for (const [x, y] of DOT_SHAPES[player]) context.lineTo(x * size, y * size);
    context.fillStyle = this.colour(player);
    context.globalAlpha = kind === "live" ? 1 : 0.5;
    context.fill();
    this.#sprites.set(kind + player, sprite);
    return sprite;
  }
}

/**
 * A tile of whole pixels that repeats without a seam: a slanting line runs from corner to corner.
 * @param {number[]} angles in degrees; a second one mirrors the first, or is at right angles to it
 * @param {number} gap in pixels
 * @param {string} colour
 */
function hatchTile(angles, gap, colour) {
  const turns = angles.map((degrees) => (degrees * Math.PI) / 180);
  const [width, height] = [Math.sin, Math.cos].map((part) =>
    Math.round(angles[0] % 90 ? gap / Math.abs(part(turns[0])) : gap),
  );
  const tile = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, globalAlpha: 0.09 });
  context.fillRect(0, 0, width, height);
  for (const turn of turns) {
    const dx = 3 * width * Math.sign(Math.round(Math.cos(turn) * 100));
    const dy = 3 * height * Math.sign(Math.round(Math.sin(turn) * 100));
    for (const x of [0.5, width + 0.5]) {
      for (const y of [0.5, height + 0.5]) {
        context.moveTo(x - dx, y - dy);
        context.lineTo(x + dx, y + dy);
      }
    }
  }
  // Lines of one pixel or less are blended one by one, which would darken those that coincide.
  Object.assign(context, { lineWidth: 1.01 * devicePixelRatio, globalAlpha: 0.28 });
  context.stroke();
  return tile;
}
