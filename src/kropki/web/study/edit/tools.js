// The tool that is chosen under "Edit", and what a pick on the board does with it.

import { useRef, useState } from "preact/hooks";
import { samePoint } from "../../lib/points.js";
import { rememberedInTab, useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { announce } from "../../ui/notices.js";
import { enter, shownPlace, studied } from "../current.js";
import { labelFor, marksAt } from "./marks.js";

/**
 * @import { BoardProps } from "../../board/board.js"
 * @import { Study } from "../current.js"
 * @import { Shown } from "../shown.js"
 *
 * @typedef {string | number} Tool "move", "erase", a mark's shape, or the player of a start dot
 * @typedef {ReturnType<typeof useTool>} Editing
 */

/** The study whose editing tools are open. */
const chosen = rememberedInTab("tool", /** @type {{id: number, tool: Tool} | null} */ (null));

/** @param {Tool | null} tool null closes the tools */
export const chooseTool = (tool) =>
  chosen.set(studied.value && tool !== null ? { id: studied.value.id, tool } : null);

/** @param {Tool | null} tool */
export const setsUp = (tool) => tool === "erase" || typeof tool === "number";

/**
 * @param {Study} study
 * @param {Shown} shown
 */
export function useTool(study, { place, path }) {
  const choice = useStore(chosen);
  const [label, setLabel] = useState("");
  const atStart = !path.slice(0, place.depth).some(({ step }) => step.point);
  const picked = choice?.id === study.id ? choice.tool : null;
  const tool = setsUp(picked) && !atStart ? "move" : picked;
  const arrow = useArrow(`${tool} ${place.line} ${place.depth}`);

  /** @param {Point} point */
  function mark(point) {
    // The store is read, and not props, since several picks may come between two renders.
    const marks = marksAt(shownPlace(studied.value ?? study));
    const text = tool === "label" ? labelFor(marks, point, label) : "";
    enter({ kind: "mark", mark: [`${tool}`, point, text, null] });
  }

  /** @returns {Partial<BoardProps>} */
  function board() {
    if (tool === null || tool === "move") return {};
    if (tool === "arrow") return arrow.board;
    if (!setsUp(tool)) return { mover: null, onPick: mark };
    const player = typeof tool === "number" ? tool : null;
    return { mover: player, onPick: (point) => enter({ kind: "setup", point, player }) };
  }

  return { tool, atStart, label, setLabel, board: board(), unfinished: arrow.unfinished };
}

/**
 * An arrow is made by two picks, or by a drag.
 * @param {string} context an unfinished arrow is dropped when this changes
 */
function useArrow(context) {
  // A ref, not state: a drag passes several points between two renders.
  const ends = useRef(/** @type {{context: string, from: Point, to?: Point} | null} */ (null));
  const [, redraw] = useState({});
  if (ends.current?.context !== context) ends.current = null;

  /** @param {typeof ends.current} next */
  function keep(next) {
    ends.current = next;
    redraw({});
  }

  /** @param {Point} [to] */
  function finish(to) {
    const from = ends.current?.from;
    keep(null);
    if (from && to && !samePoint(from, to)) enter({ kind: "mark", mark: ["arrow", from, "", to] });
  }

  /** @param {Point} point */
  function onPick(point) {
    if (ends.current) return finish(point);
    keep({ context, from: point });
    announce(t("edit.arrow.end"));
  }

  const tracing = {
    starts(/** @type {Point} */ from) {
      keep({ context, from });
      return true;
    },
    over: (/** @type {Point} */ to) => ends.current && keep({ ...ends.current, to }),
    end: () => finish(ends.current?.to),
  };
  const { from, to } = ends.current ?? {};
  /** @type {Annotation[]} */
  const unfinished = [];
  if (from && to && !samePoint(from, to)) unfinished.push(["arrow", from, "", to]);
  else if (from) unfinished.push(["selected", from, "", null]);
  return { board: { mover: null, onPick, tracing }, unfinished };
}
