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
    rings: followed(position.rings, changes.rings),
    moves: changes.moves ? followed(position.moves, changes.moves) : position.moves,
  };
}

/**
 * @template T
 * @param {T[]} items
 * @param {[kept: number, added: T[]]} change
 */
const followed = (items, [kept, added]) =>
  kept === items.length && !added.length ? items : [...items.slice(0, kept), ...added];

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
 * The refusal that a dot on a point would plainly meet.
 * @param {Position} position
 * @param {Point} point
 */
export function obstacleAt(position, point) {
  if (isFree(position, point)) return null;
  return dotAt(position, point) < 0 ? "inside_territory" : "taken";
}

/**
 * The latest dot, and those of the others since the player on turn last moved.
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
