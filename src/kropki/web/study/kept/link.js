// A link names a position by a hash of the moves that reach it, since edits renumber the lines.

import { moveKey, pathOf, stepsOf } from "../tree.js";

/** @import { Place } from "../tree.js" */

const [FNV_BASIS, FNV_PRIME] = [0x811c9dc5, 0x01000193];

/**
 * FNV-1a, taken one step further.
 * @param {number} hash
 * @param {Step} step
 */
const extended = (hash, step) =>
  [...moveKey(step)].reduce((sum, it) => Math.imul(sum ^ it.charCodeAt(0), FNV_PRIME) >>> 0, hash);

/** @type {(depth: number, hash: number) => string} */
const written = (depth, hash) => `${depth}-${hash.toString(36)}`;

/** @param {Place} place */
export function positionKey({ record, line, depth }) {
  const steps = pathOf(record, line).map(({ step }) => step);
  return written(depth, steps.slice(0, depth).reduce(extended, FNV_BASIS));
}

/**
 * Where a record has the position with this key, if it still does.
 * @param {GameRecord} record
 * @param {string} key
 */
export function findPosition(record, key) {
  /** @type {{depth: number, hash: number}[][]} by line, and then by the number of its steps */
  const reached = [];
  for (const [line, start] of [null, ...(record.variations ?? [])].entries()) {
    let { depth, hash } = start ? reached[start.line][start.after] : { depth: 0, hash: FNV_BASIS };
    reached.push([{ depth, hash }]);
    for (const step of stepsOf(record, line)) {
      [depth, hash] = [depth + 1, extended(hash, step)];
      reached[line].push({ depth, hash });
    }
    const found = reached[line].find(({ depth, hash }) => written(depth, hash) === key);
    if (found) return { line, depth: found.depth };
  }
  return null;
}
