// My own moves, from the pick of a point until the server has them. None is lost on the way.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { obstacleAt } from "../board/position.js";
import { explain, Refusal, SHORT_TIMEOUT } from "../lib/api.js";
import { useLatest } from "../lib/hooks.js";
import { deliver, outbox } from "../lib/outbox.js";
import { remembered, useStore } from "../lib/store.js";
import { useTurn } from "../play/turn.js";
import { notice } from "../ui/notices.js";

/**
 * @import { Turn } from "../play/turn.js"
 * @import { Table } from "./table.js"
 * @typedef {ReturnType<typeof useMoving>} Moving
 */

const UNSEEN_MOVE_MS = 8000;
/** Each game's open turn, kept over a reload. `at` identifies the position that it belongs to. */
const openTurns = remembered("turns", /** @type {Record<string, Turn & {at: string}>} */ ({}));

/**
 * @param {Table} table
 * @param {Refuse} refuse
 */
export function useMoving(table, refuse) {
  const { view, position } = table;
  const { pending, send } = useSending(table, refuse);
  const at = JSON.stringify([position.moves.length, position.moves.slice(-2)]);
  const turn = useTurn(table, {
    tryOut: (draft) => table.ask("draft", draft, SHORT_TIMEOUT),
    submit: send,
    refuse,
    onChange(open) {
      const { [view.id]: _, ...others } = openTurns.value;
      openTurns.set(open ? { ...others, [view.id]: { ...open, at } } : others);
    },
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it restores a turn, on mounting only.
  useLayoutEffect(() => {
    const left = openTurns.value[view.id];
    if (left?.at === at && table.myTurn && !pending) turn.start(left.point, left.circuits);
  }, []);

  // At one device the next player may click before the last dot is back from the server.
  // Such clicks are queued. A layout effect plays them, before a newer click can overtake them.
  const early = useRef(/** @type {Point[]} */ ([]));
  const takesEarlyClicks = table.mine.length === view.seats.length;
  const unsettled = turn.open || pending !== null;
  useLayoutEffect(() => {
    const [point] = early.current;
    if (!point || (unsettled && !turn.prompt)) return;
    // If the last dot lets its player enclose, the next player's clicks are refused.
    early.current = turn.prompt ? [] : early.current.slice(1);
    if (turn.prompt) refuse(new Refusal({ code: "unfinished_turn" }), point);
    else pick(point);
  });

  /** @param {Point} point */
  function pick(point) {
    const code = obstacle(table, point);
    if (code) refuse(new Refusal({ code, point }), point);
    else if (!unsettled) turn.start(point);
    else if (takesEarlyClicks && table.connection === "up") early.current.push(point);
    else refuse(new Refusal({ code: "pending" }), point);
  }

  /** Takes back the latest thing that is shown, even if the server does not have it yet. */
  function undo() {
    if (early.current.pop()) return;
    if (turn.open) return turn.undo();
    return table.act("takeback", { number: position.moves.length + (pending ? 1 : 0) });
  }

  return { turn, pending, pick, undo, unsettled };
}

/**
 * A move is pending from when it is sent, perhaps on an earlier visit, until the table shows it.
 * @param {Table} table
 * @param {Refuse} refuse
 */
function useSending(table, refuse) {
  const { view, position } = table;
  const path = `/api/games/${view.id}/moves`;
  const [sent, setSent] = useState(/** @type {{body: any, after: Move[]} | null} */ (null));
  const latest = useLatest({ table, refuse });
  // Once the screen is left, a refusal has no board to appear on.
  useEffect(
    () => () => {
      latest.current.refuse = (error) => notice.set(explain(error, view.height));
    },
    [view.height],
  );
  const unanswered = useStore(outbox).find(
    (entry) => entry.path === path && entry.body.number === position.moves.length,
  );
  const move = (sent?.after === position.moves ? sent : unanswered)?.body;

  // A move that was accepted and never appears has been taken back while we were disconnected.
  const overdue = move && !unanswered && table.connection === "up";
  useEffect(() => {
    if (!overdue) return;
    const timer = setTimeout(() => setSent(null), UNSEEN_MOVE_MS);
    return () => clearTimeout(timer);
  }, [overdue]);

  /** @param {Turn} turn */
  function send({ point, circuits }) {
    const { position, turnSeenAt } = latest.current.table;
    const thought = (performance.now() - turnSeenAt) / 1000;
    const body = { number: position.moves.length, x: point[0], y: point[1], circuits, thought };
    setSent({ body, after: position.moves });
    deliver(path, body).catch((error) => {
      latest.current.refuse(error, point);
      setSent(null);
    });
  }

  /** @type {(Turn & {player: number}) | null} */
  const pending = move
    ? { point: [move.x, move.y], circuits: move.circuits, player: view.turn }
    : null;
  return { pending, send };
}

/**
 * The code of an obvious refusal, which needs no request. The server judges everything else.
 * @param {Table} table
 * @param {Point} point
 */
function obstacle({ view, position, mine, myTurn }, point) {
  if (view.status !== "live") return view.over ? "game_over" : "not_started";
  const waiting = mine.length ? "not_your_turn" : "no_seat";
  return obstacleAt(position, point) ?? (myTurn ? null : waiting);
}
