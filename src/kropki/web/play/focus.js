// Buttons beside a board come and go, and the keyboard's focus must not go with them.

import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * The `ref` of a card that asks something. On a phone, this also scrolls to it.
 * @param {HTMLElement | null} card
 */
export function takeFocus(card) {
  card?.focus();
}

/**
 * The `ref` of a panel that a button opens. On a phone it would open below the screen.
 * @param {HTMLElement | null} panel
 */
export function reveal(panel) {
  panel?.scrollIntoView({ block: "nearest" });
}

/**
 * Whoever has opened this screen by keyboard can play at once.
 * @param {boolean} playing
 */
export function useBoardFocus(playing) {
  useLayoutEffect(() => {
    const board = document.querySelector("main:focus-visible [role=application]");
    if (playing && board instanceof HTMLElement) board.focus({ preventScroll: true });
  }, [playing]);
}

/** Props for the screen's frame. If the focused control goes, it focuses the result or board. */
export function useFocusFallback() {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const focused = useRef(/** @type {Element | null} */ (null));
  useLayoutEffect(() => {
    const control = focused.current;
    if (!control || (control.isConnected && !control.matches(":disabled"))) return;
    focused.current = null;
    if (document.activeElement !== document.body && document.activeElement !== control) return;
    const next = [".ending", "[role=application]"].map((name) => ref.current?.querySelector(name));
    next.find((element) => element instanceof HTMLElement)?.focus({ preventScroll: true });
  });
  /** @param {FocusEvent} event */
  function onFocusIn({ target }) {
    focused.current = target instanceof Element && target.matches(":focus-visible") ? target : null;
  }
  return { ref, onFocusIn };
}
