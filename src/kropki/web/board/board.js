// The board shows a position and reports what is pointed at. It knows no rules.

import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLatest } from "../lib/hooks.js";
import { canvas, div, p } from "../lib/html.js";
import { clamp, pointName, samePoint } from "../lib/points.js";
import { theme } from "../lib/theme.js";
import { t } from "../lib/words.js";
import { action } from "../ui/controls.js";
import { Camera } from "./camera.js";
import { Display } from "./display.js";
import { watchGestures } from "./gestures.js";
import { pendingDots } from "./marks.js";
import { dotAt, holderAt, sizeOf } from "./position.js";

/**
 * @typedef {object} BoardProps
 * @property {Position} position
 * @property {string[]} names
 * @property {Marks} marks
 * @property {number | null} mover who would put a dot; with nobody, a tap needs no confirming
 * @property {(point: Point) => void} onPick
 * @property {{starts: (point: Point) => boolean, over: (point: Point) => void, end?: () => void}} [tracing]
 * @property {{point: Point, text: string} | null} [tooltip] shown at its point
 * @property {boolean} [leavesKeys] a click does not focus the board, which would take the arrows
 *
 * @typedef {{aim: Point | null, onAim: (point: Point | null) => void}} Aiming
 *   The aim is the point that a finger has tapped, and has yet to confirm.
 */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4, 0: 0 };
const SHIFT_STEP = 5;

/** @param {BoardProps & Aiming} props */
export function Board(props) {
  const { position, names, marks, mover, aim, tooltip } = props;
  const { width, height } = sizeOf(position);
  const latest = useLatest(props);
  const surface = useRef(/** @type {HTMLDivElement | null} */ (null));
  const display = useRef(/** @type {Display | null} */ (null));
  const camera = useMemo(() => new Camera(width, height), [width, height]);
  const [cursor, setCursor] = useState(/** @type {Point | null} */ (null));
  const [cursorShown, setCursorShown] = useState(false);
  const [zoomed, setZoomed] = useState(false);
  const helpId = useId();

  function cameraMoved() {
    display.current?.follow();
    setZoomed(camera.zoomed);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: `cameraMoved` reads only the camera.
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (surface.current);
    const [lower, upper] = element.querySelectorAll("canvas");
    // Tests and benchmarks read from here where the points are, and what has been drawn.
    const shown = new Display(lower, upper, camera, ({ moves }, marks) => {
      element.dataset.camera = `${camera.x} ${camera.y} ${camera.scale}`;
      element.dataset.moves = `${moves.length}`;
      element.dataset.dots = `${moves.length + pendingDots(marks).length}`;
      element.dataset.best = marks.best?.choices.map(({ point }) => point).join(" ") ?? "";
    });
    display.current = shown;
    const fit = () => {
      camera.resize(element.clientWidth, element.clientHeight);
      shown.repaint();
      setZoomed(camera.zoomed);
    };
    fit();
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    watchGestures(element, camera, {
      tap(point, byFinger) {
        const { aim, mover, onAim, onPick } = latest.current;
        const aims = byFinger && mover !== null && !samePoint(point, aim);
        onAim(aims ? point : null);
        setCursor(point);
        setCursorShown(false);
        if (!aims) onPick(point);
      },
      hover: (hover) => shown.point({ hover }),
      startsTrace: (point) => latest.current.tracing?.starts(point) ?? false,
      traceOver: (point) => latest.current.tracing?.over(point),
      traceEnded: () => latest.current.tracing?.end?.(),
      aim: () => latest.current.aim,
      moveAim: (point) => latest.current.onAim(point),
      cameraMoved,
    });
    const unsubscribe = theme.subscribe(() => shown.changeTheme());
    return () => {
      observer.disconnect();
      unsubscribe();
      shown.stop();
    };
  }, [camera, latest]);

  useLayoutEffect(() => {
    display.current?.show(position, names.length, marks);
    display.current?.point({ aim, cursor: cursorShown ? cursor : null, player: mover });
  });

  const wanted = aim ?? marks.targets?.[0];
  useEffect(() => {
    if (!wanted) return;
    camera.reveal(wanted);
    display.current?.repaint();
  }, [camera, wanted]);

  /** @param {Point} point */
  function moveCursor(point) {
    setCursor(point);
    setCursorShown(true);
    camera.reveal(point);
    cameraMoved();
  }

  const at = cursor ?? camera.onSheet([width >> 1, height >> 1]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key].map((step) => step * (event.shiftKey ? SHIFT_STEP : 1));
      moveCursor(camera.onSheet([at[0] + dx, at[1] + dy]));
    } else if (event.key === "Enter" || event.key === " ") {
      if (cursorShown && !event.repeat) props.onPick(at);
      moveCursor(at);
    } else if (event.key in ZOOM_KEYS) {
      camera.zoom(ZOOM_KEYS[event.key], ...camera.toScreen(at));
      cameraMoved();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function onMouseDown(event) {
    if (!props.leavesKeys) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  const showWhole = () => {
    camera.zoom(0);
    cameraMoved();
  };

  return div(
    { class: "board" },
    div(
      {
        key: `${width}×${height}`,
        ref: surface,
        class: "surface",
        role: "application",
        tabIndex: 0,
        "aria-label": t("board.label", { width, height }),
        "aria-describedby": helpId,
        onKeyDown,
        onMouseDown,
        onFocus: (event) => event.currentTarget.matches(":focus-visible") && moveCursor(at),
        onBlur: () => setCursorShown(false),
      },
      canvas(),
      canvas(),
    ),
    p({ id: helpId, hidden: true }, t("board.help")),
    p({ class: "sr-only", role: "status" }, cursorShown && describePoint(position, at, names)),
    tooltip && tooltipAt(camera, tooltip),
    zoomed && action(t("board.whole"), showWhole, { class: "whole" }),
  );
}

/**
 * @param {Camera} camera
 * @param {{point: Point, text: string}} tooltip
 */
function tooltipAt(camera, { point, text }) {
  const [x, y] = camera.toScreen(point);
  const gap = Math.max(16, camera.scale * 0.5);
  const left = clamp(x, 116, camera.view.width - 116);
  const side = y < 90 ? { top: `${y + gap}px` } : { bottom: `${camera.view.height - y + gap}px` };
  return p({ class: "tooltip", role: "alert", style: { left: `${left}px`, ...side } }, text);
}

/**
 * @param {Position} position
 * @param {Point} point
 * @param {string[]} names
 */
function describePoint(position, point, names) {
  const [dot, holder] = [dotAt(position, point), holderAt(position, point)];
  const state = ["free", "inside", "dot", "captive"][(dot < 0 ? 0 : 2) + (holder < 0 ? 0 : 1)];
  const name = pointName(point, position.rows.length);
  return t(`point.${state}`, { point: name, name: names[dot], holder: names[holder] });
}
