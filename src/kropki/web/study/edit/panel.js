// The "Edit" button, and the tools behind it.

import { useLayoutEffect } from "preact/hooks";
import { div, label, note, span, svg, path as svgPath } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { reveal } from "../../play/focus.js";
import { action, menu, playerIcon, textInput } from "../../ui/controls.js";
import { enter } from "../current.js";
import { isNumbered, setUpDepth } from "../tree.js";
import { labelFor, MAX_LABEL_LENGTH } from "./marks.js";
import { setUpFrom } from "./new-position.js";
import { chooseTool, setsUp } from "./tools.js";

/**
 * @import { ComponentChild } from "preact"
 * @import { Study } from "../current.js"
 * @import { Shown } from "../shown.js"
 * @import { Editing, Tool } from "./tools.js"
 */

const MARKS = ["circle", "square", "triangle", "cross", "label", "arrow"];
/** @type {Record<string, string>} */
const ICONS = {
  move: "M5 3v13l3.5-3 2.5 5 2-1-2.4-4.8H15z",
  circle: "M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  square: "M4 4h12v12H4z",
  triangle: "M10 3l7.5 13h-15z",
  cross: "M4 4l12 12M16 4L4 16",
  label: "M4 17l6-14 6 14M6.2 12h7.6",
  arrow: "M4 16L16 4M8 4h8v8",
  erase: "M17 17H7l-4.5-4.5L11 4l6.5 6.5L11 17M6.5 8.5L13 15",
  clear: "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12",
  undo: "M7 4L3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H7.5a4 4 0 0 0 0 8H11",
};

/** @param {string} name */
const icon = (name) =>
  svg({ class: "outline", viewBox: "0 0 20 20", "aria-hidden": true }, svgPath({ d: ICONS[name] }));

/**
 * @param {ComponentChild} picture
 * @param {string} name
 * @param {() => unknown} onClick
 * @param {{disabled?: boolean, "aria-pressed"?: boolean}} state
 */
const pictureButton = (picture, name, onClick, state) =>
  action(picture, onClick, { class: "picture", "aria-label": name, title: name, ...state });

/** @param {Editing} editing */
export const editButton = ({ tool }) =>
  action(t("edit"), () => chooseTool(tool === null ? "move" : null), {
    "aria-expanded": tool !== null,
  });

/**
 * @param {Study} study
 * @param {Shown} shown
 * @param {Editing} editing
 */
export function editPanel(study, shown, editing) {
  if (editing.tool === null) return null;
  const { place, path, annotations, names } = shown;
  const node = place.depth > setUpDepth(place.record) ? path[place.depth - 1] : undefined;

  /** @type {(tool: Tool, picture: ComponentChild, name: string) => ComponentChild} */
  const toolButton = (tool, picture, name) =>
    pictureButton(picture, name, () => chooseTool(tool), { "aria-pressed": tool === editing.tool });
  const toolFor = (/** @type {string} */ tool) =>
    toolButton(tool, icon(tool), t(`edit.tool.${tool}`));

  const marking = div(
    { class: "row palette" },
    ["move", ...MARKS].map(toolFor),
    pictureButton(icon("clear"), t("edit.clear"), () => enter({ kind: "unmark" }), {
      disabled: !annotations.length,
    }),
  );
  const dots = names.map((name, n) => toolButton(n, playerIcon(n), t("edit.start_dot", { name })));
  const settingUp = editing.atStart
    ? div({ class: "row palette" }, dots, toolFor("erase"), firstMenu(shown))
    : action(t("edit.from_here"), () => setUpFrom(shown), { disabled: study.waiting.length > 0 });
  // A dot that waits may yet be refused, and then these would act on the move before it.
  const sure = !path.slice(0, place.depth).some(({ step }) => step.pending);
  const changing = div(
    { class: "row palette" },
    pictureButton(icon("undo"), t("undo"), () => enter({ kind: "undo" }), {
      disabled: !place.history?.done.length,
    }),
    pictureButton(icon("redo"), t("edit.redo"), () => enter({ kind: "redo" }), {
      disabled: !place.history?.undone.length,
    }),
    action(t("edit.promote"), () => enter({ kind: "promote" }), {
      title: t("edit.promote.about"),
      disabled: !node?.line || !sure,
    }),
    action(t("edit.delete"), () => enter({ kind: "delete" }), {
      title: t("edit.delete.about"),
      disabled: !node || !sure,
    }),
  );
  return div(
    { class: "card stack editing", ref: reveal, role: "group", "aria-label": t("edit.tools") },
    marking,
    settingUp,
    changing,
    toolHelp(shown, editing),
  );
}

/**
 * Once there are moves, the first of them says who starts.
 * @param {Shown} shown
 */
function firstMenu({ place: { record }, names }) {
  if (record.moves.some((step) => step.point || isNumbered(step))) return null;
  const choices = names.map((name, player) => /** @type {[number, string]} */ ([player, name]));
  return label(
    { class: "beside" },
    span(null, t("edit.first")),
    menu(record.first ?? 0, choices, (player) => enter({ kind: "first", player })),
  );
}

/**
 * @param {Shown} shown
 * @param {Editing} editing
 */
function toolHelp({ annotations }, { tool, label: typed, setLabel, unfinished }) {
  if (tool === "arrow") return note(t(unfinished.length ? "edit.arrow.end" : "edit.arrow.start"));
  if (setsUp(tool)) return note(t("edit.setup.about"));
  if (tool !== "label") return null;
  const placeholder = labelFor(annotations, null, "");
  return label(
    { class: "beside" },
    span(null, t("edit.label")),
    textInput(typed, setLabel, { placeholder, maxLength: MAX_LABEL_LENGTH }),
  );
}

/** A text field keeps these keys for its own undo. */
const TAKES_KEYS = "input[type=text], input[type=number], textarea, dialog";

export function useUndoKeys() {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const taken = event.target instanceof Element && event.target.closest(TAKES_KEYS);
      if (taken || event.altKey || !(event.ctrlKey || event.metaKey)) return;
      // A Russian layout has no Z, so there the key is known by its place.
      const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
      if (letter !== "Z" && letter !== "Y") return;
      event.preventDefault();
      enter({ kind: letter === "Y" || event.shiftKey ? "redo" : "undo" });
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
