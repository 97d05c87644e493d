// The values of a record's `sgf` fields, which stay escaped as in a file.

/** SGF's coordinates. On a larger sheet, those beyond them are written as numbers. */
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @param {string} value */
export const readText = (value) => value.replace(/\\(?:\r\n|\n\r|[\r\n]|(.))/gs, "$1");

/** @param {string} text */
export const writeText = (text) => text.replace(/[\\\]]/g, "\\$&");

/**
 * @param {string} value
 * @returns {Point | null}
 */
export function readPoint(value) {
  const written = /^([a-zA-Z]|\d\d)([a-zA-Z]|\d\d)$/.exec(value.replace(/\s/g, ""));
  return written && [readCoordinate(written[1]), readCoordinate(written[2])];
}

/** @param {string} written */
const readCoordinate = (written) => (written[1] ? Number(written) : LETTERS.indexOf(written));

/** @param {Point} point */
export const writePoint = (point) => point.map((number) => LETTERS[number] ?? number).join("");

/**
 * A step or a record with some properties replaced. One with no values is left out.
 * @template {{sgf?: Properties}} T
 * @param {T} holder
 * @param {Properties} changes
 * @returns {T}
 */
export function withProperties(holder, changes) {
  const { sgf, ...rest } = holder;
  const kept = Object.entries({ ...sgf, ...changes }).filter(
    ([name, values]) => values.length || !(name in changes),
  );
  return /** @type {T} */ (kept.length ? { ...rest, sgf: Object.fromEntries(kept) } : rest);
}
