/**
 * A point as players name it: column-row, from 1 at the bottom left.
 * @param {Point} point
 * @param {number} height
 */
export const pointName = ([x, y], height) => `${x + 1}-${rowName(y, height)}`;

/**
 * @param {number} y
 * @param {number} height
 */
export const rowName = (y, height) => height - y;

/**
 * @param {Point | null | undefined} a
 * @param {Point | null | undefined} b
 */
export const samePoint = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
