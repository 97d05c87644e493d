// An open turn: with lines by hand, the dot is put and its player may still draw circuits. This
// shows one, at a table and on the study board alike.

import { NO_POSITION } from "../board/position.js";
import { div, note, row } from "../lib/html.js";
import { t } from "../lib/words.js";
import { action, mainAction } from "../ui/controls.js";
import { useTracing } from "./tracing.js";

/**
 * @typedef {object} Shown
 * @property {Point} point
 * @property {Position} position with the dot, and the circuits that the referee has allowed
 * @property {Circuit[]} suggested
 * @property {Circuit[]} [unjudged] drawn, and on their way to the referee
 *
 * @typedef {object} Listener
 * @property {(circuits: Circuit[]) => void} draw
 * @property {() => unknown} end
 * @property {() => void} cancel
 * @property {Refuse} refuse
 */

/**
 * @param {Shown | null} draft
 * @param {number} player
 * @param {Listener} listener
 */
export function useOpenTurn(draft, player, { draw, end, cancel, refuse }) {
  const position = draft?.position ?? NO_POSITION;
  const tracing = useTracing(position, player, (circuit) => draw([circuit]), refuse);
  if (!draft) return { tracing };
  const board = {
    position,
    ...tracing.board,
    marks: {
      pending: { point: draft.point, player },
      outlines: [
        ...draft.suggested.map((circuit) => ({ circuit, player, faint: true })),
        ...(draft.unjudged ?? []).map((circuit) => ({ circuit, player })),
      ],
      trace: tracing.mark,
    },
  };
  // Enclose appears where Confirm was, so a double tap cannot end the turn and lose a capture.
  const prompt = div(
    { class: "stack lines" },
    row(
      mainAction(t("lines.suggested"), () => draw(draft.suggested)),
      action(t("lines.end"), end),
      action(t("cancel"), cancel),
    ),
    note(t("lines.ask")),
  );
  return { tracing, board, prompt };
}
