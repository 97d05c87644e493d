// Drawing a circuit by tapping or dragging along dots. The referee judges it once it closes.

import { useRef, useState } from "preact/hooks";
import { dotAt, holderAt } from "../board/position.js";
import { Refusal } from "../lib/api.js";
import { samePoint } from "../lib/points.js";

/**
 * @param {Position} position
 * @param {number | null} player whose dots may be used; with none, those of the first dot's owner
 * @param {(circuit: Circuit) => void} onClosed
 * @param {Refuse} refuse
 */
export function useTracing(position, player, onClosed, refuse) {
  // A ref, not state: a drag reports several dots between two renders.
  const line = useRef(/** @type {Point[]} */ ([]));
  // The drag that has closed a circuit starts no other.
  const closed = useRef(false);
  const [, redraw] = useState({});

  /** @param {Point[]} points */
  function setLine(points) {
    line.current = points;
    redraw({});
  }

  const owner = () => player ?? (line.current.length ? dotAt(position, line.current[0]) : null);

  /** @param {Point} point */
  function obstacleTo(point) {
    if (dotAt(position, point) < 0) return "circuit_no_dot";
    if ((owner() ?? dotAt(position, point)) !== dotAt(position, point)) return "circuit_rival_dot";
    return holderAt(position, point) < 0 ? null : "circuit_dead_dot";
  }

  /**
   * @param {Point} point
   * @returns {string | null} why the line cannot go there
   */
  function extend(point) {
    const points = line.current;
    const last = points.at(-1);
    const error = obstacleTo(point);
    if (error || samePoint(point, last)) return error;
    if (last && Math.max(Math.abs(point[0] - last[0]), Math.abs(point[1] - last[1])) > 1) {
      return "circuit_jumps";
    }
    if (samePoint(point, points.at(-2))) setLine(points.slice(0, -1));
    else if (samePoint(point, points[0])) {
      closed.current = true;
      setLine([]);
      onClosed(points);
    } else if (points.some((other) => samePoint(other, point))) return "circuit_repeats";
    else setLine([...points, point]);
    return null;
  }

  /** @param {Point} point */
  function onPick(point) {
    if (samePoint(point, line.current.at(-1))) return setLine(line.current.slice(0, -1));
    const code = extend(point);
    if (code) refuse(new Refusal({ code, point }), point);
  }

  /** @param {Point} point */
  function starts(point) {
    closed.current = false;
    return !obstacleTo(point);
  }

  /** @param {Point} point */
  const over = (point) => closed.current || extend(point);

  return {
    mark: { points: line.current, player: owner() ?? 0 },
    clear: () => setLine([]),
    board: { mover: null, onPick, tracing: { starts, over } },
  };
}
