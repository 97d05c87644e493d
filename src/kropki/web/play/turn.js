// One turn: a dot, and with lines by hand the circuits that follow it.

import { useState } from "preact/hooks";
import { changed } from "../board/position.js";
import { useLatest } from "../lib/hooks.js";
import { div, p } from "../lib/html.js";
import { t } from "../lib/words.js";
import { action, mainAction } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { useTracing } from "./tracing.js";

/**
 * @import { VNode } from "preact"
 * @import { BoardProps } from "../board/board.js"
 *
 * @typedef {{point: Point, circuits: Circuit[]}} Turn
 * @typedef {Turn & {after: Move[], position: Position, suggested: Circuit[]}} Draft
 *
 * @typedef {object} Rules
 * @property {(turn: Turn) => Promise<Changes & {suggested: Circuit[]}>} tryOut
 * @property {(turn: Turn) => void} submit
 * @property {(error: unknown, point: Point) => void} refuse
 */

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @returns {{start: (point: Point) => void, board?: Partial<BoardProps>, prompt?: VNode}}
 *   `board` and `prompt` are there while circuits are being drawn
 */
export function useTurn({ view, position }, { tryOut, submit, refuse }) {
  const [kept, setDraft] = useState(/** @type {Draft | null} */ (null));
  const draft = kept?.after === position.moves ? kept : null;
  const moves = useLatest(position.moves);
  const shown = draft?.position ?? position;
  const tracing = useTracing(shown, view.turn, (circuit) => draw([circuit]), refuse);

  /** @param {Turn} turn */
  function finish({ point, circuits }) {
    drop();
    submit({ point, circuits });
  }

  function drop() {
    tracing.clear();
    setDraft(null);
  }

  /** @param {Turn} turn */
  async function revise(turn) {
    try {
      const answer = await tryOut(turn);
      if (moves.current !== position.moves) return;
      // Where nothing more can be enclosed, there is nothing to ask.
      if (!answer.suggested.length) return finish(turn);
      tracing.clear();
      const { suggested } = answer;
      setDraft({ ...turn, suggested, after: position.moves, position: changed(position, answer) });
      announce(t("lines.ask"));
    } catch (error) {
      refuse(error, turn.point);
    }
  }

  /** @param {Circuit[]} circuits */
  function draw(circuits) {
    if (draft) revise({ point: draft.point, circuits: [...draft.circuits, ...circuits] });
  }

  /** @param {Point} point */
  const start = (point) => (view.traits.by_hand ? revise : submit)({ point, circuits: [] });
  if (!draft) return { start };

  const player = view.turn;
  const board = {
    position: shown,
    mover: null,
    onPick: tracing.pick,
    tracing: tracing.gesture,
    marks: {
      pending: { point: draft.point, player },
      outlines: draft.suggested.map((circuit) => ({ circuit, player, faint: true })),
      trace: tracing.mark,
    },
  };
  const prompt = div(
    { class: "stack" },
    div(
      { class: "row" },
      mainAction(t("lines.suggested"), () => draw(draft.suggested)),
      action(t("lines.end"), () => finish(draft)),
      action(t("cancel"), drop),
    ),
    p({ class: "note" }, t("lines.ask")),
  );
  return { start, board, prompt };
}
