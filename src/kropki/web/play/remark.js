import { useEffect, useState } from "preact/hooks";
import { explain, Refusal } from "../lib/api.js";

const SHOWN_MS = 3500;

/**
 * Why something was refused, to be shown at its point for a while.
 * @param {Position} position
 */
export function useRemark(position) {
  const [remark, setRemark] = useState(
    /** @type {{point: Point, text: string, moves: number} | null} */ (null),
  );
  useEffect(() => {
    if (!remark) return;
    const timer = setTimeout(() => setRemark(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [remark]);

  /**
   * @param {unknown} error
   * @param {Point} point where, unless the refusal names a place
   */
  function refuse(error, point) {
    const named = error instanceof Refusal && error.body.point;
    const text = explain(error, position.rows.length);
    setRemark({ point: named || point, text, moves: position.moves.length });
  }

  return { remark: remark?.moves === position.moves.length ? remark : null, refuse };
}
