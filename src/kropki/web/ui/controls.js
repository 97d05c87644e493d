// The small controls that every screen uses.

import { button, div, input, label, option, p, polygon, select, span, svg } from "../lib/html.js";
import { DOT_SHAPES, penStyle } from "../lib/theme.js";
import { t } from "../lib/words.js";

/** @import { ComponentChildren, JSX, Ref, VNode } from "preact" */

/** @type {WeakSet<EventTarget>} */
const working = new WeakSet();

/**
 * A handler for a button or a form. While a promise from `work` is pending, presses are ignored.
 * @param {() => unknown} work
 */
export const once = (work) => async (/** @type {Event} */ event) => {
  event.preventDefault();
  const control = /** @type {EventTarget} */ (event.currentTarget);
  if (working.has(control)) return;
  working.add(control);
  try {
    const result = work();
    if (result instanceof Promise) await result;
  } finally {
    working.delete(control);
  }
};

/**
 * @param {ComponentChildren} text
 * @param {() => unknown} onClick
 * @param {JSX.IntrinsicElements["button"]} props
 */
export const action = (text, onClick, props = {}) =>
  button({ type: "button", onClick: once(onClick), ...props }, text);

/**
 * @param {string} text
 * @param {() => unknown} onClick
 * @param {JSX.IntrinsicElements["button"]} props
 */
export const mainAction = (text, onClick, props = {}) =>
  action(text, onClick, { class: "main", ...props });

/**
 * @param {string} icon
 * @param {string} name
 * @param {() => unknown} onClick
 * @param {JSX.IntrinsicElements["button"]} props
 */
export const iconAction = (icon, name, onClick, props = {}) =>
  action(icon, onClick, { class: "icon", "aria-label": name, title: name, ...props });

/** @type {(text: string, props?: JSX.IntrinsicElements["button"]) => VNode} */
export const submitButton = (text, props) => button({ type: "submit", ...props }, text);

/** @param {string | null} [text] */
export const errorLine = (text) => text && p({ class: "error", role: "alert" }, text);

/**
 * @param {string} name
 * @param {ComponentChildren} control
 */
export const field = (name, control) => label({ class: "stack field" }, span(null, name), control);

/**
 * @template {string | number} T
 * @param {T} value
 * @param {[T, string][]} choices
 * @param {(value: T) => unknown} onChoose
 * @param {JSX.IntrinsicElements["select"]} props
 */
export const menu = (value, choices, onChoose, props = {}) =>
  select(
    { value, onChange: (e) => onChoose(choices[e.currentTarget.selectedIndex][0]), ...props },
    choices.map(([choice, text]) => option({ value: choice }, text)),
  );

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onToggle
 */
export const checkbox = (name, checked, onToggle) =>
  label(
    { class: "check" },
    input({ type: "checkbox", checked, onChange: (e) => onToggle(e.currentTarget.checked) }),
    span(null, name),
  );

/**
 * @param {string} value
 * @param {(value: string) => unknown} onType
 * @param {{placeholder?: string, "aria-label"?: string, maxLength?: number, required?: boolean, ref?: Ref<HTMLInputElement>}} props
 */
export const textInput = (value, onType, props = {}) =>
  input({
    type: "text",
    maxLength: 60,
    value,
    onInput: (e) => onType(e.currentTarget.value),
    ...props,
  });

/**
 * Whether something was typed, but nothing that can be seen.
 * @param {string} name
 */
export const isBlank = (name) => /^[\s\p{Cf}]+$/u.test(name);

/**
 * A required field for the visitor's own name.
 * @param {string} name
 * @param {(name: string) => unknown} onType
 */
export function nameField(name, onType) {
  const error = isBlank(name) ? t("name.spaces") : "";
  const box = textInput(name, onType, {
    required: true,
    ref: (element) => element?.setCustomValidity(error),
  });
  return div(null, field(t("your_name"), box), errorLine(error));
}

/**
 * A player's dot.
 * @param {number} player
 */
export const playerIcon = (player) =>
  svg(
    { class: "pen", viewBox: "-1.4 -1.4 2.8 2.8", "aria-hidden": true, style: penStyle(player) },
    polygon({ points: DOT_SHAPES[player].join(" ") }),
  );
