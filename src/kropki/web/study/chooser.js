// The games of a collection, a page at a time.

import { useState } from "preact/hooks";
import { div, form, input, p, row, span, strong } from "../lib/html.js";
import { say, t } from "../lib/words.js";
import { isolated, nameOrColour } from "../play/players.js";
import { action, field, once, submitButton } from "../ui/controls.js";

/**
 * @typedef {object} Page
 * @property {{names: string[], date: string, result: string}[]} games
 * @property {number} skipped how many games come before them
 * @property {number | null} earlier how many to skip for the page before, if there is one
 * @property {number | null} later
 * @property {string[]} warnings
 */

/** @param {{page: Page, onOpen: (choice: {game: string} | {skip: string}) => unknown}} props */
export function Chooser({ page: { games, skipped, earlier, later, warnings }, onOpen }) {
  const [typed, setTyped] = useState("");
  const entries = games.map(({ names, date, result }, index) =>
    action(
      [
        strong(null, `${skipped + index + 1}. ${names.map(nameOrColour).join(" – ")}`),
        span(null, [date, result].filter(Boolean).map(isolated).join(" · ")),
      ],
      () => onOpen({ game: `${skipped + index + 1}` }),
      { class: "choice" },
    ),
  );
  /** @type {(text: string, skip: number | null) => import("preact").VNode} */
  const turner = (text, skip) =>
    action(text, () => onOpen({ skip: `${skip}` }), { disabled: skip === null });
  const number = input({
    type: "number",
    min: 1,
    required: true,
    value: typed,
    onInput: (event) => setTyped(event.currentTarget.value),
  });
  return div(
    { class: "stack chooser" },
    warnings.map((warning) => p({ class: "error" }, isolated(say(warning)))),
    div({ class: "stack scrolling", key: skipped }, entries),
    (earlier ?? later) !== null && [
      row(turner(t("open.earlier"), earlier), turner(t("open.later"), later)),
      form(
        { class: "row", onSubmit: once(() => onOpen({ game: `${Number(typed)}` })) },
        field(t("open.number"), number),
        submitButton(t("open.numbered")),
      ),
    ],
  );
}
