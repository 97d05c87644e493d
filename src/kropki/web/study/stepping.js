// Stepping through a record, by keys, buttons and a slider.

import { useEffect } from "preact/hooks";
import { useLatest } from "../lib/hooks.js";
import { div, input } from "../lib/html.js";
import { clamp } from "../lib/points.js";
import { t } from "../lib/words.js";
import { signAction } from "../ui/controls.js";
import { addressOf, continuations } from "./tree.js";

/** @import { Node, Place } from "./tree.js" */

/**
 * @param {{place: Place, path: Node[], words: string, onGo: (line: number, depth: number) => void}} props
 */
export function Stepper({ place: { record, line, depth }, path, words, onGo }) {
  /** @param {number} to */
  const goTo = (to) => onGo(line, clamp(to, 0, path.length));

  /** @param {number} step */
  function switchVariation(step) {
    if (!depth) return;
    const siblings = continuations(record, addressOf(path, depth - 1));
    const next = siblings[siblings.findIndex((node) => node.line === path[depth - 1].line) + step];
    if (next) onGo(next.line, depth);
  }

  /** @type {{current: Record<string, () => void>}} */
  const keys = useLatest({
    ArrowLeft: () => goTo(depth - 1),
    ArrowRight: () => goTo(depth + 1),
    PageUp: () => goTo(depth - 10),
    PageDown: () => goTo(depth + 10),
    Home: () => goTo(0),
    End: () => goTo(path.length),
    ArrowUp: () => switchVariation(-1),
    ArrowDown: () => switchVariation(1),
  });
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const taken =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys.current))
        return;
      event.preventDefault();
      keys.current[event.key]();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return div(
    { class: "row stepper" },
    signAction("«", t("study.first"), () => goTo(0)),
    signAction("‹", t("study.back"), () => goTo(depth - 1)),
    input({
      type: "range",
      min: 0,
      max: path.length,
      value: depth,
      "aria-label": t("study.slider"),
      "aria-valuetext": words,
      onInput: (event) => goTo(event.currentTarget.valueAsNumber),
    }),
    signAction("›", t("study.forward"), () => goTo(depth + 1)),
    signAction("»", t("study.last"), () => goTo(path.length)),
  );
}
