// What the study board shows: a place in the record, and as much of its position as has come.

import { useMemo } from "preact/hooks";
import { playerNames } from "../play/players.js";
import { openTurn, shownPlace } from "./current.js";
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
  const { frames, error, retry } = useFrames(place.record, accepted);
  if (!frames.length) return { shown: null, error, retry };

  const { depth } = place;
  const open = openTurn(study);
  // Until a position has come, the board shows the last one before it, and the dots since then.
  const known = Math.min(open ? depth - 1 : depth, frames.length - 1);
  const { position, annotations, view } = frames[known];
  const shown = {
    place,
    path,
    frames,
    open,
    /** The depth of `position`. */
    known,
    ready: known === depth,
    position,
    annotations,
    /** The steps since `position`. */
    ahead: path.slice(known, depth).map(({ step }) => step),
    view: { ...view, turn: open?.player ?? expectedTurn(frames, path, known, depth) },
    names: playerNames(place.record),
  };
  return { shown, error, retry };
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
