// The second press of a double click or tap must not act on what the first one put in its place.

const DOUBLE_TAP_MS = 400;
const SAME_PLACE = 24;

/** Ignore such presses, on the whole page. */
export function ignoreStrayPresses() {
  /** The last click of a button or a link. */
  let first = {
    control: /** @type {Element | null} */ (null),
    words: "",
    x: 0,
    y: 0,
    at: -Infinity,
  };
  let byFinger = false;

  /** @param {MouseEvent} event */
  function guard(event) {
    if (event instanceof PointerEvent && event.type === "pointerdown") {
      byFinger = event.pointerType === "touch";
    }
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const near = Math.hypot(x - first.x, y - first.y) < SAME_PLACE;
    const soon = near && at - first.at < DOUBLE_TAP_MS;
    // Only a mouse's clicks come counted, and the board acts before any click is sent.
    const second = event.type === "click" && !byFinger ? near && event.detail > 1 : soon;
    const replaced = control !== first.control || control?.textContent !== first.words;
    const onBoard = event.target instanceof Element && event.target.closest("[role=application]");
    if (second && replaced && (event.type === "click" || onBoard)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click" && event.detail > 0 && control) {
      first = { control, words: control.textContent ?? "", x, y, at };
    }
  }

  addEventListener("pointerdown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}
