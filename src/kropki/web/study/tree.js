// Moving about a record's variations, and editing them. A record is never changed in place.
//
// Line 0 is the main line, and line n is `variations[n - 1]`.

/**
 * @import { History } from "./edit/history.js"
 *
 * @typedef {{line: number, index: number, step: Step}} Node a step, and where the record has it
 * @typedef {{record: GameRecord, line: number, depth: number, history?: History}} Place
 *   the position after `depth` steps of the path that ends with `line`, and the edits that led to it
 * @typedef {Pick<Step, "comment" | "sgf">} Note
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
 * How many steps come before each line.
 * @param {GameRecord} record
 */
export function startDepths(record) {
  const starts = [0];
  for (const { line, after } of record.variations ?? []) starts.push(starts[line] + after);
  return starts;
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

/**
 * Where rings are drawn by hand, a set-up's rings are a first step, which people see as the start.
 * @param {GameRecord} record
 * @returns {number} the depth of that start
 */
export const setUpDepth = ({ moves: [first] }) =>
  first?.action === "lines" && first.joined ? 1 : 0;

/** @param {Step} step */
export const moveKey = ({ player, action, point, circuits }) =>
  JSON.stringify([player, action, point, circuits]);

/**
 * All that decides the position before the first step.
 * @param {GameRecord} record
 */
export const startKey = ({ width, height, rules, options, players, setup = [], first = 0 }) =>
  JSON.stringify([width, height, rules, options, players?.length, setup, first]);

/**
 * Whether two records have the same start, and the same moves among their first steps.
 * @param {GameRecord} record
 * @param {GameRecord} other
 * @param {number} length
 */
export function startAlike(record, other, length) {
  /** @param {GameRecord} some */
  const key = (some) => {
    const moves = some.moves.slice(0, length).filter((step) => step.point || isNumbered(step));
    return startKey(some) + moves.map(moveKey);
  };
  return record === other || key(record) === key(other);
}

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
 * The step before a position, or at the start the record: either can hold a comment and marks.
 * @param {Place} place
 * @returns {Note}
 */
export const noteAt = ({ record, line, depth }) =>
  depth ? pathOf(record, line)[depth - 1].step : record;

/**
 * @param {Place} place
 * @param {(note: Note) => Note} change keeps the fields that it does not know
 * @returns {GameRecord}
 */
export function withNote({ record, line, depth }, change) {
  if (!depth) return /** @type {GameRecord} */ (change(record));
  const node = pathOf(record, line)[depth - 1];
  const steps = stepsOf(record, node.line).with(node.index, change(node.step));
  return withSteps(record, node.line, steps);
}

/** @param {Place} place */
export const commentAt = (place) => noteAt(place).comment ?? "";

/**
 * @param {Place} place
 * @param {string} comment
 */
export const withComment = (place, comment) => withNote(place, (note) => ({ ...note, comment }));

/**
 * The variation at a position takes the place of the line that it leaves, whose remaining steps
 * become the first variation there. Each step keeps its notes, its clock and its own variations.
 * @param {Place} place
 * @returns {Place}
 */
export function promoted(place) {
  const { record, depth } = place;
  const { line } = addressOf(pathOf(record, place.line), depth);
  const branch = variation(record, line);
  if (!branch) return place;
  const { line: parent, after: fork } = branch;
  const steps = stepsOf(record, parent);
  const swapped = withSteps(record, parent, [...steps.slice(0, fork), ...branch.moves]);
  const lines = (swapped.variations ?? []).map((other, index) => {
    const number = index + 1;
    if (number === line) return { ...other, number, moves: steps.slice(fork) };
    if (other.line === line) return { ...other, number, line: parent, after: fork + other.after };
    const demoted = other.line === parent && other.after > fork;
    return demoted ? { ...other, number, line, after: other.after - fork } : { ...other, number };
  });
  // A line must be listed before those that leave it, so the demoted one follows its parent.
  lines.splice(parent, 0, ...lines.splice(line - 1, 1).filter(({ moves }) => moves.length));
  const numbers = new Map(lines.map(({ number }, index) => [number, index + 1]));
  const variations = lines.map(({ line, after, moves }) => ({
    line: numbers.get(line) ?? 0,
    after,
    moves,
  }));
  return {
    record: { ...(parent ? swapped : withoutResult(swapped)), variations },
    line: numbers.get(place.line === line ? parent : place.line) ?? 0,
    depth,
  };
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
  const changed = { ...record, moves };
  return moves.length === record.moves.length ? changed : withoutResult(changed);
}

/**
 * The file's own words for its result (RE) no longer hold once the main line ends otherwise.
 * @param {GameRecord} record
 * @returns {GameRecord}
 */
export function withoutResult(record) {
  if (!record.sgf?.RE) return record;
  const { RE: _, ...sgf } = record.sgf;
  return { ...record, sgf };
}
