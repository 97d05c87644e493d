// One turn: a dot, and with lines by hand the circuits that follow it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changed } from "../board/position.js";
import { useLatest } from "../lib/hooks.js";
import { t } from "../lib/words.js";
import { announce } from "../ui/notices.js";
import { useOpenTurn } from "./open-turn.js";

/**
 * @import { VNode } from "preact"
 * @import { BoardProps } from "../board/board.js"
 *
 * @typedef {{point: Point, circuits: Circuit[]}} Turn
 * @typedef {Turn & {position: Position, suggested: Circuit[]}} Judged
 *
 * @typedef {object} Draft
 * @property {Move[]} after the moves that it follows; it is dropped when they change
 * @property {Turn} turn all that the player has drawn
 * @property {Judged | null} judged as much of it as the referee has allowed so far
 * @property {Promise<boolean>} verdict whether it allows the rest
 *
 * @typedef {object} Rules
 * @property {(turn: Turn) => Promise<Changes & {suggested: Circuit[]}>} tryOut
 * @property {(turn: Turn) => void} submit
 * @property {Refuse} refuse
 * @property {(turn: Turn | null) => void} [onChange] told of the open turn, so as to keep it
 *
 * @typedef {object} OpenTurn
 * @property {(point: Point, circuits?: Circuit[]) => void} start
 * @property {boolean} open whether a dot is shown that has not been submitted
 * @property {() => Promise<boolean>} end submits an open turn; false if the referee refused it
 * @property {() => void} undo takes back its last circuit, or else its dot
 * @property {Partial<BoardProps>} [board] while it is open
 * @property {VNode} [prompt] while circuits can be drawn
 */

const ALLOWED = Promise.resolve(true);

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @returns {OpenTurn}
 */
export function useTurn({ view, position }, { tryOut, submit, refuse, onChange }) {
  // A ref, not state: several answers may arrive between two renders, each building on the last.
  const kept = useRef(/** @type {Draft | null} */ (null));
  const [, redraw] = useState({});
  const moves = useLatest(position.moves);
  const current = () => (kept.current?.after === moves.current ? kept.current : null);
  const draft = current();
  const shown = draft?.judged && {
    ...draft.judged,
    unjudged: draft.turn.circuits.slice(draft.judged.circuits.length),
  };
  const listener = { draw, end, cancel: () => keep(null), refuse };
  const { tracing, board, prompt } = useOpenTurn(shown ?? null, view.turn, listener);
  useLayoutEffect(() => {
    if (kept.current && !current()) keep(null);
  });

  /** @param {Draft | null} next */
  function keep(next) {
    kept.current = next;
    if (!next) tracing.clear();
    onChange?.(next?.turn ?? null);
    redraw({});
  }

  /** @param {Turn} turn */
  function finish({ point, circuits }) {
    submit({ point, circuits });
    keep(null);
  }

  /** @param {Turn} turn */
  function revise(turn) {
    const judged = current()?.judged ?? null;
    keep({ after: position.moves, turn, judged, verdict: judge(turn, judged) });
  }

  /**
   * @param {Turn} turn
   * @param {Judged | null} before what stands if it is refused
   */
  async function judge(turn, before) {
    /** @type {(judged: Judged) => void} */
    const settle = (judged) => {
      const { point, circuits } = judged;
      keep({ after: position.moves, turn: { point, circuits }, judged, verdict: ALLOWED });
    };
    try {
      const answer = await tryOut(turn);
      if (current()?.turn !== turn) return false;
      // If nothing more can be enclosed, the turn ends by itself.
      if (!answer.suggested.length) finish(turn);
      else {
        settle({ ...turn, suggested: answer.suggested, position: changed(position, answer) });
        announce(t("lines.ask"));
      }
      return true;
    } catch (error) {
      if (current()?.turn !== turn) return false;
      refuse(error, turn.point);
      if (before) settle(before);
      else keep(null);
      return false;
    }
  }

  /** @param {Circuit[]} circuits */
  function draw(circuits) {
    const turn = current()?.turn;
    const added = circuits.filter((circuit) => !turn?.circuits.includes(circuit));
    if (turn && added.length) revise({ ...turn, circuits: [...turn.circuits, ...added] });
  }

  async function end() {
    if (!(await (current()?.verdict ?? ALLOWED))) return false;
    const turn = current()?.turn;
    if (turn) finish(turn);
    return true;
  }

  function undo() {
    const turn = current()?.turn;
    if (tracing.mark.points.length) tracing.clear();
    else if (turn?.circuits.length) revise({ ...turn, circuits: turn.circuits.slice(0, -1) });
    else keep(null);
  }

  /** @type {OpenTurn["start"]} */
  function start(point, circuits = []) {
    if (!view.traits.by_hand) submit({ point, circuits });
    else if (!current()) revise({ point, circuits });
  }

  if (!draft) return { start, open: false, end, undo };
  const pending = { point: draft.turn.point, player: view.turn };
  const unjudged = { mover: null, marks: { pending } };
  return { start, open: true, end, undo, board: board ?? unjudged, prompt };
}
