// What the study board shows: a place in the record, and as much of its position as has come.

import { useMemo } from "preact/hooks";
import { dotAt } from "../board/position.js";
import { playerNames } from "../play/players.js";
import { openTurn, shownPlace } from "./current.js";
import { marksAt } from "./edit/marks.js";
import { useFrames } from "./frames.js";
import { nextMover, pathOf } from "./tree.js";

/**
 * @import { Study } from "./current.js"
 * @import { Node } from "./tree.js"
 * @typedef {NonNullable<ReturnType<typeof useShown>["shown"]>} Shown
 */

/**
 * `shown` is null until the first position has come.
 * @param {Study} study
 */
export function useShown(study) {
  const place = useMemo(() => shownPlace(study), [study]);
  const path = useMemo(() => pathOf(place.record, place.line), [place.record, place.line]);
  const accepted = useMemo(() => path.filter(({ step }) => !step.pending), [path]);
  const { frames, stale, error, retry } = useFrames(place.record, accepted);
  const annotations = useMemo(() => marksAt(place), [place]);
  const { record, depth } = place;
  if (!frames.length || !fits(frames[0].view, record)) return { shown: null, error, retry };

  const open = openTurn(study);
  // Until a position has come, the board shows the last one before it, and the dots since then.
  const known = Math.min(open ? depth - 1 : depth, frames.length - 1);
  const { position, view } = frames[known];
  const shown = {
    place,
    path,
    frames,
    open,
    /** The depth of `position`. */
    known,
    ready: known === depth && !stale,
    position,
    annotations,
    /** The steps since `position`. */
    ahead: path.slice(known, depth).map(({ step }) => step),
    /** The start dots that `position` still lacks, and those that it should no longer have. */
    setupChanges: stale ? setupChanges(record, frames[0].position) : { added: [], erased: [] },
    view: { ...view, turn: open?.player ?? expectedTurn(frames, path, known, depth) },
    names: playerNames(place.record),
  };
  return { shown, error, retry };
}

/**
 * Another tab's version of the study may have another sheet altogether.
 * @param {GameState} view
 * @param {GameRecord} record
 */
const fits = (view, { width, height, players }) =>
  view.width === width && view.height === height && view.players.length === players.length;

/**
 * @param {GameRecord} record
 * @param {Position} start
 */
function setupChanges({ setup = [] }, start) {
  const kept = new Set(setup.map(({ point }) => `${point}`));
  const points = start.rows.flatMap(([dots], y) =>
    [...dots].map((_, x) => /** @type {Point} */ ([x, y])),
  );
  return {
    added: setup.filter(({ point, player }) => dotAt(start, point) !== player),
    erased: points.filter((point) => dotAt(start, point) >= 0 && !kept.has(`${point}`)),
  };
}

/**
 * Whose dot comes next. Past the known positions this is a guess, which the referee corrects.
 * @param {Frame[]} frames
 * @param {Node[]} path
 * @param {number} known the depth of the last known position, up to `depth`
 * @param {number} depth
 */
function expectedTurn(frames, path, known, depth) {
  const { turn, players } = frames[known].view;
  if (known === depth) return (frames[depth + 1] && nextMover(path, depth)) ?? turn;
  return ((path[depth - 1].step.player ?? turn) + 1) % players.length;
}
