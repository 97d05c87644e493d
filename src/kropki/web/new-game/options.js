// The form behind "Options".

import { h } from "preact";
import { useState } from "preact/hooks";
import { standalone } from "../lib/host.js";
import { div, form, group, input, label, note, p, span, strong } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { checkbox, field, menu, once, submitButton } from "../ui/controls.js";
import { clockType, errorIn, isOnline, isTournament, numbersOf } from "./checks.js";
import { choices, choose, start } from "./choices.js";
import { invite, visibilityFields } from "./inviting.js";
import { seatFields } from "./seats.js";
import { lengthText, named } from "./summary.js";

/** @import { NumberChoice } from "./checks.js" */
/** @import { Choices } from "./choices.js" */

const SIZES = [
  [9, 7],
  [13, 11],
  [24, 18],
  [39, 32],
  [60, 40],
];
export const RULES = ["paper", "paper-captures", "sport", "territory"];
const OPENINGS = ["empty", "cross", "double-cross", "four-crosses", "random-crosses"];
/** @type {Record<string, TimeControl | null>} */
const CLOCKS = {
  none: null,
  delay: { kind: "delay", seconds: 240, delay: 20 },
  fischer: { kind: "fischer", seconds: 300, increment: 5 },
  seconds: { kind: "per-move", seconds: 30 },
  days: { kind: "per-move", seconds: 3 * 86400 },
};

export function Options() {
  const chosen = useStore(choices);
  const error = errorIn(chosen);
  const submit = () => (isOnline(chosen.seats) && !error ? invite(chosen) : start(chosen));
  return form(
    { class: "stack options", noValidate: true, onSubmit: once(submit) },
    sheetFields(chosen),
    ruleFields(chosen),
    seatFields(chosen),
    tableFields(chosen),
    error && p({ class: "error" }, error),
    submitButton(t("options.start"), { class: "main" }),
  );
}

/** @param {NumberChoice[]} numbers */
const numberFields = (numbers) =>
  numbers.map((number) => h(NumberField, { ...number, key: number.name }));

/**
 * It reports every keystroke, since in Safari a tap on a button fires no `change` event.
 * @param {NumberChoice} props
 */
function NumberField({ name, value, change, ...range }) {
  const [typed, setTyped] = useState("");
  // Writing the number back over "1.0" or "-" would spoil what is being typed.
  const asTyped = !Number.isFinite(value) || (typed && Math.abs(Number(typed) - value) < 1e-9);
  return field(
    name,
    input({
      type: "number",
      required: true,
      ...range,
      value: asTyped ? typed : String(value),
      onInput({ currentTarget: box }) {
        setTyped(box.value);
        choose(change(box.valueAsNumber));
      },
    }),
  );
}

/**
 * @param {string} group
 * @param {boolean} checked
 * @param {() => void} onChange
 * @param {string[]} words a title and a line under it
 */
export const radioCard = (group, checked, onChange, [title, about]) =>
  label(
    { class: "radio" },
    input({ type: "radio", name: group, checked, onChange }),
    strong(null, title),
    span(null, about),
  );

/** @param {Choices} chosen */
export function sheetFields(chosen) {
  const presets = SIZES.map(([width, height]) =>
    radioCard(
      "size",
      chosen.width === width && chosen.height === height,
      () => choose({ width, height }),
      [`${width}×${height}`, lengthText({ width, height, rules: chosen.rules })],
    ),
  );
  return group(
    t("options.sheet"),
    div({ class: "radios" }, presets),
    div({ class: "fields" }, numberFields(numbersOf(chosen).sheet)),
  );
}

/** @param {Choices} chosen */
export function ruleFields(chosen) {
  /** @param {string} rules */
  function setRules(rules) {
    const usual = rules === "sport" ? "cross" : "empty";
    choose({ rules, opening: chosen.openingChosen ? chosen.opening : usual });
  }
  const cards = RULES.map((rules) =>
    radioCard("rules", chosen.rules === rules, () => setRules(rules), [
      t(`options.rules.${rules}`),
      t(`options.rules.${rules}.about`),
    ]),
  );
  const tournament = isTournament(chosen.rules);
  const lines = menu(chosen.lines, named("lines", ["automatic", "by-hand"]), (lines) =>
    choose({ lines }),
  );
  const opening = menu(chosen.opening, named("opening", OPENINGS), (opening) =>
    choose({ opening, openingChosen: true }),
  );
  return group(
    t("options.rules"),
    div({ class: "radios wide" }, cards),
    div(
      { class: "fields menus" },
      !tournament && field(t("options.lines"), lines),
      field(t("options.opening"), opening),
      numberFields(numbersOf(chosen).rules),
    ),
    tournament &&
      checkbox(t("options.extra_turn"), chosen.extraTurn, (extraTurn) => choose({ extraTurn })),
    tournament && checkbox(t("options.passing"), chosen.passing, (passing) => choose({ passing })),
  );
}

/** @param {Choices} chosen */
export function clockFields(chosen) {
  const clocks = menu(clockType(chosen.clock), named("clock", Object.keys(CLOCKS)), (name) =>
    choose({ clock: CLOCKS[name] }),
  );
  return div(
    { class: "fields menus" },
    field(t("options.clock"), clocks),
    numberFields(numbersOf(chosen).clock),
  );
}

/** @param {Choices} chosen */
const tableFields = (chosen) =>
  group(
    t("options.table"),
    clockFields(chosen),
    !standalone && [note(t("options.invited_only")), visibilityFields(chosen)],
  );
