// The second press of a double click or tap must not act on what the first one put in its place.

const DOUBLE_PRESS_MS = 400;
const SAME_PLACE_PX = 24;

/**
 * Ignore such presses on the whole page. A control of the class `single` ignores its own
 * second press too, for when it looks the same but now acts for the next player.
 */
export function guardAgainstDoubleClicks() {
  /** @type {{control: Element, words: string | null, x: number, y: number, at: number} | null} */
  let first = null;
  let [soon, byFinger] = [false, false];

  /** @param {PointerEvent} event */
  function onPress(event) {
    if (first && Math.hypot(event.clientX - first.x, event.clientY - first.y) > SAME_PLACE_PX) {
      first = null;
    }
    soon = first !== null && event.timeStamp - first.at < DOUBLE_PRESS_MS;
    byFinger = event.pointerType === "touch";
    // The board acts before the browser sends any click.
    if (soon && closest(event, "[role=application]")) event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = closest(event, "button, a");
    // A click of no count comes from the keyboard.
    if (!control || !event.detail) return;
    const words = control.textContent;
    // Safari does not count taps as it does clicks.
    const second = byFinger ? soon : event.detail > 1;
    const same = control === first?.control && words === first.words;
    if (first && second && (!same || control.matches(".single"))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = { control, words, x: event.clientX, y: event.clientY, at: event.timeStamp };
      soon = false;
    }
  }

  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

/** @type {(event: Event, selector: string) => Element | null} */
const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;
