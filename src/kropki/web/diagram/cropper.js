// Choosing a part of a picture of the sheet: by a drag across it, or by moving a corner.

import { useRef } from "preact/hooks";
import { path, svg } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { t } from "../lib/words.js";
import { boxOf, cornerAt, nearestPoint } from "./crop.js";

/** @import { Corners, Size } from "./crop.js" */

/** Half a fingertip. */
const REACH_PX = 24;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Lies over the picture. With the picture's own `viewBox`, it measures in squares of the sheet.
 * @param {{viewBox: string, size: Size, corners: Corners, onChange: (corners: Corners) => void}} props
 */
export function Cropper({ viewBox, size, corners, onChange }) {
  const drag = useRef(
    /** @type {{pointer: number, moved: (to: Point) => Corners} | null} */ (null),
  );

  /** @type {(index: number, place: Point) => Corners} */
  const withCorner = (index, place) =>
    /** @type {Corners} */ (corners.with(index, nearestPoint(place, size)));

  /** @param {PointerEvent & {currentTarget: SVGSVGElement}} event */
  function measured({ currentTarget, clientX, clientY }) {
    const toScreen = /** @type {DOMMatrix} */ (currentTarget.getScreenCTM());
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    return { place: /** @type {Point} */ ([x, y]), reach: REACH_PX / toScreen.a };
  }

  /** @param {PointerEvent & {currentTarget: SVGSVGElement}} event */
  function press(event) {
    if (!event.isPrimary || event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { place, reach } = measured(event);
    const index = cornerAt(corners, place, reach);
    // A corner moves as far as the finger does, so it can be held from the side, and stay in view.
    /** @type {(to: Point) => Corners} */
    const shifted = ([x, y]) =>
      withCorner(index, [corners[index][0] + x - place[0], corners[index][1] + y - place[1]]);
    /** @type {(to: Point) => Corners} */
    const drawn = ([x, y]) =>
      Math.hypot(x - place[0], y - place[1]) < Math.min(1, reach)
        ? corners
        : [nearestPoint(place, size), nearestPoint([x, y], size)];
    drag.current = { pointer: event.pointerId, moved: index < 0 ? drawn : shifted };
  }

  const handles = corners.map(([x, y], index) =>
    path({
      class: "corner",
      d: `M${x} ${y}h0.001`,
      role: "button",
      tabindex: 0,
      "aria-label": t("diagram.corner", { point: pointName([x, y], size.height) }),
      onKeyDown(event) {
        const step = ARROWS[event.key];
        if (!step) return;
        event.preventDefault();
        onChange(withCorner(index, [x + step[0], y + step[1]]));
      },
    }),
  );
  const [left, top, width, height] = viewBox.split(" ");
  return svg(
    {
      class: "cropper",
      viewBox,
      onPointerDown: press,
      onPointerMove(event) {
        if (drag.current?.pointer === event.pointerId)
          onChange(drag.current.moved(measured(event).place));
      },
      onLostPointerCapture(event) {
        if (drag.current?.pointer === event.pointerId) drag.current = null;
      },
    },
    path({ class: "outside", d: `M${left} ${top}h${width}v${height}H${left}Z${boxOf(corners)}` }),
    path({ class: "box", d: boxOf(corners) }),
    handles,
  );
}
