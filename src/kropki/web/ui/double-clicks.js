// The first press of a double click or tap may put another control under the pointer. The second
// press must not act on that.

const DOUBLE_PRESS_MS = 400;
const SAME_PLACE_PX = 24;

/**
 * Ignore such presses on the whole page. A control of the class `single` ignores a second press on
 * itself too: Pass looks the same after the first press, but would then pass for the next player.
 */
export function guardAgainstDoubleClicks() {
  /** @type {{control: Element, text: string | null, x: number, y: number, at: number} | null} */
  let first = null;
  let [soon, byFinger] = [false, false];

  /** @param {PointerEvent} event */
  function onPress(event) {
    if (first && Math.hypot(event.clientX - first.x, event.clientY - first.y) > SAME_PLACE_PX) {
      first = null;
    }
    soon = first !== null && event.timeStamp - first.at < DOUBLE_PRESS_MS;
    byFinger = event.pointerType === "touch";
    // The board acts on pointer events, which come before the click.
    if (soon && closest(event, "[role=application]")) event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = closest(event, "button, a");
    // A click whose `detail` is 0 comes from the keyboard.
    if (!control || !event.detail) return;
    const text = control.textContent;
    // Safari does not count repeated taps in `detail`, so those are told by their timing.
    const second = byFinger ? soon : event.detail > 1;
    const same = control === first?.control && text === first.text;
    if (first && second && (!same || control.matches(".single"))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = { control, text, x: event.clientX, y: event.clientY, at: event.timeStamp };
      soon = false;
    }
  }

  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

/** @type {(event: Event, selector: string) => Element | null} */
const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;
