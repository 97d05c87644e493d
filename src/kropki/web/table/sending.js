// A move is pending until the server has it. It has a number, so sending it again is harmless.

import { useEffect, useState } from "preact/hooks";
import { useLatest } from "../lib/hooks.js";
import { deliver } from "../lib/outbox.js";

/**
 * @import { Turn } from "../play/turn.js"
 * @import { Table } from "./table.js"
 * @typedef {Turn & {player: number, after: Move[], stored?: boolean}} Pending
 */

const PATIENCE_MS = 8000;

/**
 * @param {Table} table
 * @param {(error: unknown, point: Point) => void} refuse
 */
export function useSending(table, refuse) {
  const [sent, setSent] = useState(/** @type {Pending | null} */ (null));
  const latest = useLatest({ table, refuse });

  // A stored move that never shows was taken back while the link was down.
  const overdue = sent?.stored && sent.after === table.position.moves && table.link === "up";
  useEffect(() => {
    if (!overdue) return;
    const timer = setTimeout(() => setSent(null), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [overdue]);

  /** @param {Turn} turn */
  async function send({ point, circuits }) {
    const { view, position, turnSeenAt } = latest.current.table;
    const after = position.moves;
    const pending = { point, circuits, player: view.turn, after };
    setSent(pending);
    const thought = (performance.now() - turnSeenAt) / 1000;
    const move = { number: after.length, x: point[0], y: point[1], circuits, thought };
    try {
      await deliver(`/api/games/${view.id}/moves`, move);
      setSent((last) => (last === pending ? { ...pending, stored: true } : last));
    } catch (error) {
      latest.current.refuse(error, point);
      setSent(null);
    }
  }

  return { pending: sent?.after === table.position.moves ? sent : null, send };
}
