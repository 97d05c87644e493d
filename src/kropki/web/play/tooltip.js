import { useEffect, useState } from "preact/hooks";
import { explain, Refusal } from "../lib/api.js";

const SHOWN_MS = 3500;

/**
 * Why something was refused, to be shown at its point for a while.
 * @param {Position} position
 */
export function useTooltip(position) {
  const [tooltip, setTooltip] = useState(
    /** @type {{point: Point, text: string, moves: number} | null} */ (null),
  );
  useEffect(() => {
    if (!tooltip) return;
    const timer = setTimeout(() => setTooltip(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [tooltip]);

  /**
   * @param {unknown} error
   * @param {Point} point where, unless the refusal names a place
   */
  function refuse(error, point) {
    const named = error instanceof Refusal && error.body.point;
    const text = explain(error, position.rows.length);
    setTooltip({ point: named || point, text, moves: position.moves.length });
  }

  return { tooltip: tooltip?.moves === position.moves.length ? tooltip : null, refuse };
}
