// The open turn of the study board, whose state is the first of the inputs that wait.

import { useEffect, useMemo } from "preact/hooks";
import { changed } from "../board/position.js";
import { useLatest } from "../lib/hooks.js";
import { div, p } from "../lib/html.js";
import { t } from "../lib/words.js";
import { useTracing } from "../play/tracing.js";
import { action, mainAction } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { refusedCircuit, reviseTurn } from "./current.js";

/** @import { Dot } from "./inputs.js" */

/** @param {Circuit[]} circuits */
const draw = (circuits) =>
  reviseTurn((dot) => ({ ...dot, circuits: [...dot.circuits, ...circuits] }));

/**
 * @param {Dot | null} dot
 * @param {Position} before
 * @param {(error: unknown, point: Point) => void} refuse
 */
export function useOpenTurn(dot, before, refuse) {
  const draft = dot?.draft;
  const position = useMemo(() => (draft ? changed(before, draft) : before), [before, draft]);
  const tracing = useTracing(position, dot?.player ?? null, (circuit) => draw([circuit]), refuse);
  const latest = useLatest({ refuse, tracing });
  useEffect(
    () => refusedCircuit.subscribe((it) => it && latest.current.refuse(it.error, it.point)),
    [],
  );
  useEffect(() => {
    latest.current.tracing.clear();
    if (draft) announce(t("lines.ask"));
  }, [draft]);
  if (!dot || !draft) return {};

  const { point, player } = dot;
  const unanswered = dot.circuits.slice(draft.circuits.length);
  const outlines = [
    ...draft.suggested.map((circuit) => ({ circuit, player, faint: true })),
    ...unanswered.map((circuit) => ({ circuit, player })),
  ];
  const marks = { pending: { point, player }, outlines, trace: tracing.mark };
  const board = { position, mover: null, onPick: tracing.pick, tracing: tracing.gesture, marks };
  const prompt = div(
    { class: "stack" },
    div(
      { class: "row" },
      mainAction(t("lines.suggested"), () => unanswered.length || draw(draft.suggested)),
      action(t("lines.end"), () => reviseTurn((open) => ({ ...open, ended: true }))),
      action(t("cancel"), () => reviseTurn(null)),
    ),
    p({ class: "note" }, t("lines.ask")),
  );
  return { board, prompt };
}
