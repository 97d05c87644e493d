// Moving about a record's variations, and editing them. A record is never changed in place.
//
// Line 0 is the main line, and line n is `variations[n - 1]`.

/**
 * @typedef {{line: number, index: number, step: Step}} Node a step, and where the record has it
 * @typedef {{record: GameRecord, line: number, depth: number}} Place
 *   the position after `depth` steps of the path that ends with `line`
 */

/**
 * @param {GameRecord} record
 * @param {number} line
 */
export const stepsOf = (record, line) => variation(record, line)?.moves ?? record.moves;

/**
 * @param {GameRecord} record
 * @param {number} line
 */
export const variation = (record, line) => record.variations?.[line - 1];

/**
 * Every step from the start to the end of a line.
 * @param {GameRecord} record
 * @param {number} last
 * @returns {Node[]}
 */
export function pathOf(record, last) {
  const parts = [];
  for (let line = last, length = Infinity; ; ) {
    parts.push(
      stepsOf(record, line)
        .slice(0, length)
        .map((step, index) => ({ line, index, step })),
    );
    const start = variation(record, line);
    if (!start) return parts.reverse().flat();
    [line, length] = [start.line, start.after];
  }
}

/**
 * A position as the record addresses it: after so many steps of a line.
 * @param {Node[]} path
 * @param {number} depth
 */
export const addressOf = (path, depth) =>
  depth ? { line: path[depth - 1].line, after: path[depth - 1].index + 1 } : { line: 0, after: 0 };

/**
 * The steps that may follow a position, the line's own first.
 * @param {GameRecord} record
 * @param {{line: number, after: number}} address
 * @returns {Node[]}
 */
export function continuations(record, { line, after }) {
  const own = stepsOf(record, line)[after];
  const branches = (record.variations ?? []).flatMap((branch, n) =>
    branch.line === line && branch.after === after
      ? [{ line: n + 1, index: 0, step: branch.moves[0] }]
      : [],
  );
  return own ? [{ line, index: after, step: own }, ...branches] : branches;
}

/**
 * Whether players count a step as a move.
 * @param {Step} step
 */
export const isNumbered = ({ player, action = "dot", joined, implied }) =>
  player !== undefined &&
  ["dot", "lines", "pass", "ground"].includes(action) &&
  !joined &&
  !implied;

/** @param {Step} step */
export const moveKey = ({ player, action, point, circuits }) =>
  JSON.stringify([player, action, point, circuits]);

/**
 * The record of a path alone.
 * @param {GameRecord} record
 * @param {Node[]} path
 * @returns {GameRecord}
 */
export const recordOf = (record, path) => ({
  ...record,
  moves: path.map((node) => node.step),
  variations: [],
});

/**
 * The record of a path without its comments, which may be long and mean nothing to the referee.
 * @param {GameRecord} record
 * @param {Node[]} path
 * @returns {GameRecord}
 */
export const bareRecord = (record, path) => ({
  ...record,
  comment: undefined,
  moves: path.map(({ step }) => ({ ...step, comment: undefined })),
  variations: [],
});

/**
 * Who takes the path's next turn, if it has one. In a tournament record colours need not alternate.
 * @param {Node[]} path
 * @param {number} depth
 */
export function nextMover(path, depth) {
  const step = path.slice(depth).find((node) => node.step.player !== undefined)?.step;
  return step && (isNumbered(step) || step.joined) ? step.player : undefined;
}

/**
 * Follow a move if the record has it here, or else add it.
 * @param {Place} place
 * @param {Step} step
 * @returns {Place}
 */
export function withMove({ record, line, depth }, step) {
  const path = pathOf(record, line);
  const address = addressOf(path, depth);
  const next = continuations(record, address);
  const known = next.find((node) => moveKey(node.step) === moveKey(step));
  if (known)
    return { record, line: known.line === path[depth]?.line ? line : known.line, depth: depth + 1 };
  if (!next.length) {
    const longer = withSteps(record, address.line, [...stepsOf(record, address.line), step]);
    return { record: longer, line: address.line, depth: depth + 1 };
  }
  const variations = [...(record.variations ?? []), { ...address, moves: [step] }];
  return { record: { ...record, variations }, line: variations.length, depth: depth + 1 };
}

/**
 * The comment on the step before a position, or at the start on the game as a whole.
 * @param {Place} place
 */
export const commentAt = ({ record, line, depth }) =>
  (depth ? pathOf(record, line)[depth - 1].step : record).comment ?? "";

/**
 * @param {Place} place
 * @param {string} comment
 * @returns {GameRecord}
 */
export function withComment({ record, line, depth }, comment) {
  if (!depth) return { ...record, comment };
  const node = pathOf(record, line)[depth - 1];
  const steps = stepsOf(record, node.line).with(node.index, { ...node.step, comment });
  return withSteps(record, node.line, steps);
}

/**
 * Without the step before a position, and all that follows from it.
 * @param {Place} place
 * @returns {Place}
 */
export function withoutStep({ record, line, depth }) {
  const path = pathOf(record, line);
  const cut = path[depth - 1];
  const shorter = withSteps(record, cut.line, stepsOf(record, cut.line).slice(0, cut.index));
  const renumbered = new Map([[0, 0]]);
  const variations = [];
  for (const [index, branch] of (shorter.variations ?? []).entries()) {
    const parent = renumbered.get(branch.line);
    const hangs = parent !== undefined && branch.after <= stepsOf(shorter, branch.line).length;
    if (hangs && branch.moves.length) {
      renumbered.set(index + 1, variations.push({ ...branch, line: parent }));
    }
  }
  const remaining = renumbered.get(addressOf(path, depth - 1).line) ?? 0;
  return { record: { ...shorter, variations }, line: remaining, depth: depth - 1 };
}

/**
 * @param {GameRecord} record
 * @param {number} line
 * @param {Step[]} moves
 * @returns {GameRecord}
 */
function withSteps(record, line, moves) {
  const branch = variation(record, line);
  if (branch)
    return { ...record, variations: record.variations?.with(line - 1, { ...branch, moves }) };
  if (moves.length === record.moves.length) return { ...record, moves };
  // The file's result (RE) no longer holds once the main line is longer or shorter.
  const { RE: _, ...sgf } = record.sgf ?? {};
  return { ...record, moves, sgf };
}
