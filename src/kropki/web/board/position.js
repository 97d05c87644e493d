// The position as the server sends it. The page reads it, and never works one out.

/** @type {Position} */
export const NO_POSITION = { rows: [], rings: [], moves: [] };

/**
 * @param {Position} position
 * @param {Changes} changes
 * @returns {Position}
 */
export function changed(position, changes) {
  const rows = changes.rows.length ? [...position.rows] : position.rows;
  for (const [y, ...row] of changes.rows) rows[y] = row;
  return {
    rows,
    rings: patched(position.rings, changes.rings),
    moves: changes.moves ? patched(position.moves, changes.moves) : position.moves,
  };
}

/**
 * @template T
 * @param {T[]} items
 * @param {[kept: number, added: T[]]} change
 */
const patched = (items, [kept, added]) =>
  kept === items.length && !added.length ? items : [...items.slice(0, kept), ...added];

/**
 * The rows that must be painted again. A row's data covers the squares below it, so a change in it
 * reaches the next row too.
 * @param {Position} position
 * @param {Position} old
 * @returns {[first: number, last: number]}
 */
export function changedRows({ rows, rings }, old) {
  const common = rings.findIndex((ring, index) => ring !== old.rings[index]);
  const kept = common < 0 ? rings.length : common;
  // A ring that has lost one dot to a rival vanishes along its whole length.
  const broken = rings
    .slice(0, kept)
    .filter((ring) => ring.some(([x, y]) => rows[y][1][x] !== old.rows[y][1][x]));
  const ys = [...rings.slice(kept), ...old.rings.slice(kept), ...broken].flat().map(([, y]) => y);
  for (const [y, row] of rows.entries()) if (row !== old.rows[y]) ys.push(y, y + 1);
  ys.sort((a, b) => a - b);
  return [ys.at(0) ?? 0, ys.at(-1) ?? 0];
}

/** @param {Position} position */
export const sizeOf = ({ rows }) => ({ width: rows[0][0].length, height: rows.length });

/**
 * The player whose dot is on a point, or -1.
 * @param {Position} position
 * @param {Point} point
 */
export const dotAt = ({ rows }, [x, y]) => Number(rows[y][0][x]) - 1;

/**
 * The player whose territory a point lies inside, or -1.
 * @param {Position} position
 * @param {Point} point
 */
export const holderAt = ({ rows }, [x, y]) => Number(rows[y][1][x]) - 1;

/**
 * @param {Position} position
 * @param {Point} point
 */
export const isFree = (position, point) =>
  dotAt(position, point) < 0 && holderAt(position, point) < 0;

/**
 * The code of the refusal that a dot would get on a point that is not free.
 * @param {Position} position
 * @param {Point} point
 */
export function obstacleAt(position, point) {
  if (isFree(position, point)) return null;
  return dotAt(position, point) < 0 ? "inside_territory" : "taken";
}

/**
 * The last dot of each player who has moved since the player on turn did.
 * @param {Position} position
 * @param {number} players
 */
export function latestDots({ moves }, players) {
  /** @type {Map<number, Point>} */
  const latest = new Map();
  const dots = moves.slice(-2 * players).filter((move) => move.point);
  for (const { player = 0, point } of dots.slice(1 - players).reverse()) {
    if (point && !latest.has(player)) latest.set(player, point);
  }
  return latest;
}
