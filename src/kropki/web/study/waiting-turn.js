// The open turn of the study board, whose state is the first of the inputs that wait.

import { useEffect, useMemo } from "preact/hooks";
import { changed } from "../board/position.js";
import { useLatest } from "../lib/hooks.js";
import { t } from "../lib/words.js";
import { useOpenTurn } from "../play/open-turn.js";
import { announce } from "../ui/notices.js";
import { refusedCircuit, reviseTurn } from "./current.js";

/** @import { Dot } from "./inputs.js" */

/**
 * The set drops duplicates: a second press of Enclose passes the same circuits again.
 * @param {Circuit[]} circuits
 */
const draw = (circuits) =>
  reviseTurn((dot) => ({ ...dot, circuits: [...new Set([...dot.circuits, ...circuits])] }));
const end = () => reviseTurn((dot) => ({ ...dot, ended: true }));
const cancel = () => reviseTurn(null);

/**
 * @param {Dot | null} dot
 * @param {Position} before
 * @param {Refuse} refuse
 */
export function useWaitingTurn(dot, before, refuse) {
  const draft = dot?.draft;
  const position = useMemo(() => (draft ? changed(before, draft) : before), [before, draft]);
  const shown = draft && {
    point: dot.point,
    position,
    suggested: draft.suggested,
    unjudged: dot.circuits.slice(draft.circuits.length),
  };
  const turn = useOpenTurn(shown ?? null, dot?.player ?? 0, { draw, end, cancel, refuse });
  const latest = useLatest({ refuse, tracing: turn.tracing });
  useEffect(
    () => refusedCircuit.subscribe((it) => it && latest.current.refuse(it.error, it.point)),
    [],
  );
  useEffect(() => {
    if (draft) announce(t("lines.ask"));
    else latest.current.tracing.clear();
  }, [draft]);
  return turn;
}
