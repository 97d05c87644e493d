// Stepping through a record, by keys, buttons and a slider.

import { useLayoutEffect } from "preact/hooks";
import { div, input } from "../lib/html.js";
import { clamp } from "../lib/points.js";
import { t } from "../lib/words.js";
import { iconAction } from "../ui/controls.js";
import { enter, shownPlace, studied } from "./current.js";
import { addressOf, continuations, pathOf, setUpDepth } from "./tree.js";

/** The controls that use these keys themselves. */
const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, dialog";

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  PageUp: () => step(-10),
  PageDown: () => step(10),
  Home: () => step(-Infinity),
  End: () => step(Infinity),
  ArrowUp: () => switchVariation(-1),
  ArrowDown: () => switchVariation(1),
};

/**
 * @param {number} line
 * @param {number} depth
 */
export const goTo = (line, depth) => enter({ kind: "go", line, depth });

/**
 * Stepping stops at a set-up's rings, unless a file has a comment before them.
 * @param {GameRecord} record
 */
const firstDepth = (record) => (record.comment ? 0 : setUpDepth(record));

/**
 * It reads the store and not props, since several presses may come between two renders.
 * @param {number} count
 */
function step(count) {
  if (!studied.value) return;
  const { record, line, depth } = shownPlace(studied.value);
  goTo(line, clamp(depth + count, firstDepth(record), pathOf(record, line).length));
}

/** @param {number} count */
function switchVariation(count) {
  if (!studied.value) return;
  const { record, line, depth } = shownPlace(studied.value);
  if (!depth) return;
  const path = pathOf(record, line);
  const siblings = continuations(record, addressOf(path, depth - 1));
  const next = siblings[siblings.findIndex((node) => node.line === path[depth - 1].line) + count];
  if (next) goTo(next.line, depth);
}

export function useSteppingKeys() {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const taken = event.target instanceof Element && event.target.closest(TAKES_KEYS);
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in KEYS)) return;
      event.preventDefault();
      KEYS[event.key]();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** @param {{place: import("./tree.js").Place, length: number, words: string}} props */
export function Stepper({ place: { record, line, depth }, length, words }) {
  return div(
    { class: "row stepper" },
    iconAction("«", t("study.first"), KEYS.Home),
    iconAction("‹", t("study.back"), KEYS.ArrowLeft),
    input({
      type: "range",
      min: firstDepth(record),
      max: length,
      value: depth,
      "aria-label": t("study.slider"),
      "aria-valuetext": words,
      onInput: (event) => goTo(line, event.currentTarget.valueAsNumber),
    }),
    iconAction("›", t("study.forward"), KEYS.ArrowRight),
    iconAction("»", t("study.last"), KEYS.End),
  );
}
