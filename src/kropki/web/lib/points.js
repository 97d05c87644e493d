/**
 * A point as players name it: column-row, from 1 at the bottom left. A dash stands for none.
 * @param {Point | null | undefined} point
 * @param {number} height
 */
export const pointName = (point, height) => (point ? `${point[0] + 1}-${height - point[1]}` : "–");

/**
 * @param {Point | null | undefined} a
 * @param {Point | null | undefined} b
 */
export const samePoint = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Point, b: Point, part: number) => Point} */
export const between = (a, b, part) => [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
