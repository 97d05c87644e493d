// Mouse, pen and fingers, turned into picks, traces and movements of the camera.

import { between, distance } from "../lib/points.js";

/** @import { Camera } from "./camera.js" */

/**
 * @typedef {object} Listener
 * @property {(point: Point, byFinger: boolean) => void} tap
 * @property {(point: Point | null) => void} hover
 * @property {(point: Point) => boolean} startsTrace whether a drag from here draws a line
 * @property {(point: Point) => void} traceOver
 * @property {() => void} traceEnded
 * @property {() => Point | null} aim
 * @property {(point: Point) => void} moveAim
 * @property {() => void} cameraMoved
 */

/** A press that travels more pixels than this is a drag, and puts no dot. */
const DRAG_THRESHOLD = 10;
const AIM_GRAB_RADIUS = 36;
/** A finger moves the aim by one point for at least this many pixels. */
const MIN_AIM_STEP = 18;
/** Under half a diagonal, so that a line between two dots catches no third. */
const TRACE_REACH = 0.42;

/**
 * @param {HTMLElement} element
 * @param {Camera} camera
 * @param {Listener} listener
 */
export function watchGestures(element, camera, listener) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {Point} */
  let start = [0, 0];
  /** @type {((to: Point, from: Point) => void) | null} */
  let drag = null;

  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = (event) => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  /** @type {(to: Point, from: Point) => void} */
  const pan = (to, from) => {
    camera.pan(to[0] - from[0], to[1] - from[1]);
    listener.cameraMoved();
  };

  /** @type {(to: Point, from: Point) => void} */
  const trace = (to, from) => {
    // A fast drag passes several dots between two events, so the path between them is sampled.
    const steps = Math.ceil((4 * distance(to, from)) / camera.scale);
    for (let step = 0; step <= steps; step++) {
      const point = camera.pointAt(between(from, to, steps && step / steps), TRACE_REACH);
      if (point) listener.traceOver(point);
    }
  };

  /** @type {(byFinger: boolean) => (to: Point, from: Point) => void} */
  const chooseDrag = (byFinger) => {
    const [point, aim] = [camera.pointAt(start), listener.aim()];
    if (point && listener.startsTrace(point)) {
      listener.traceOver(point);
      return trace;
    }
    if (!byFinger || !aim || distance(start, camera.toScreen(aim)) > AIM_GRAB_RADIUS) return pan;
    return (to) => {
      const [dx, dy] = [0, 1].map((n) =>
        Math.round((to[n] - start[n]) / Math.max(camera.scale, MIN_AIM_STEP)),
      );
      listener.moveAim(camera.onSheet([aim[0] + dx, aim[1] + dy]));
    };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    start = pixelOf(event);
    pressed.set(event.pointerId, start);
    drag = pressed.size > 1 || event.button === 1 ? pan : null;
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (event.pointerType !== "touch") listener.hover(from && drag ? null : camera.pointAt(to));
    if (!from) return;
    pressed.set(event.pointerId, to);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.zoom(distance(to, other) / (distance(from, other) || 1), ...between(from, other, 0.5));
      pan(between(to, other, 0.5), between(from, other, 0.5));
    } else if (drag) {
      drag(to, from);
    } else if (distance(to, start) > DRAG_THRESHOLD) {
      drag = chooseDrag(event.pointerType === "touch");
      drag(to, start);
    }
  });

  element.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (drag === trace) listener.traceEnded();
    if (drag) return;
    const byFinger = event.pointerType === "touch";
    const point = camera.pointAt(start, byFinger ? Math.max(0.75, 16 / camera.scale) : 0.75);
    if (point) listener.tap(point, byFinger);
  });

  element.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointerleave", () => listener.hover(null));

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps.
    const speed = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    camera.zoom(Math.exp(-pixels * speed), ...pixelOf(event));
    listener.hover(camera.pointAt(pixelOf(event)));
    listener.cameraMoved();
  };
  element.addEventListener("wheel", wheel, { passive: false });
}
