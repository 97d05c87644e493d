// The frame of every screen that has a board. Nothing that appears in it moves the board.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ARROWS, Board } from "../board/board.js";
import { sizeOf } from "../board/position.js";
import { div, h1 } from "../lib/html.js";
import { clamp, pointName } from "../lib/points.js";
import { t } from "../lib/words.js";
import { iconAction, mainAction } from "../ui/controls.js";
import { useFocusFallback } from "./focus.js";

/**
 * @import { ComponentChildren } from "preact"
 * @import { BoardProps } from "../board/board.js"
 *
 * @typedef {object} LayoutProps
 * @property {string} title
 * @property {BoardProps} board
 * @property {ComponentChildren} players
 * @property {ComponentChildren} prompt what to do now; on a phone, right under the board
 * @property {ComponentChildren} [tools]
 * @property {ComponentChildren} [children]
 * @property {ComponentChildren} [exits] resigning and the like, far from Confirm
 */

/** @type {Record<string, string>} */
const ICONS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };

/** @param {LayoutProps} props */
export function PlayLayout({ title, board, players, prompt, tools, children, exits }) {
  const [aimed, setAim] = useState(/** @type {Point | null} */ (null));
  const aim = board.mover === null ? null : aimed;
  // Undo or a pass cancels the aim. A new dot does not, as it may be one that was already pending.
  const { moves } = board.position;
  const movesBefore = useRef(moves.length);
  useLayoutEffect(() => {
    const added = moves.length - movesBefore.current;
    movesBefore.current = moves.length;
    if (added < 0 || (added > 0 && !moves.at(-1)?.point)) setAim(null);
  });
  return div(
    { class: "play", ...useFocusFallback() },
    h1({ class: "sr-only" }, title),
    h(Board, { ...board, aim, onAim: setAim }),
    div(
      { class: "side" },
      players,
      div({ class: "stack prompt" }, aim && aimBar(board, aim, setAim), prompt),
      div({ class: "stack tools" }, tools),
      div({ class: "stack more" }, children),
      div({ class: "exits row" }, exits),
    ),
  );
}

/**
 * @param {BoardProps} board
 * @param {Point} aim
 * @param {(point: Point | null) => void} setAim
 */
function aimBar(board, aim, setAim) {
  const { width, height } = sizeOf(board.position);
  const confirm = () => {
    setAim(null);
    board.onPick(aim);
  };
  return div(
    { class: "aim row" },
    Object.entries(ARROWS).map(([key, [dx, dy]]) =>
      iconAction(ICONS[key], t(`aim.${key}`), () =>
        setAim([clamp(aim[0] + dx, 0, width - 1), clamp(aim[1] + dy, 0, height - 1)]),
      ),
    ),
    mainAction(t("aim.confirm", { point: pointName(aim, height) }), confirm),
  );
}
