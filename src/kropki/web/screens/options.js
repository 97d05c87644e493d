// The form behind "Options".

import { button, div, fieldset, form, input, label, legend, p, span, strong } from "../lib/html.js";
import { session } from "../lib/session.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { nameOrColour } from "../play/players.js";
import { clockWords } from "../table/clock.js";
import { action, checkbox, field, menu, nameInput, penMark, signAction } from "../ui/controls.js";
import { canBeRated, choices, choose, isTournament, lengthWords, start } from "./choices.js";

/** @import { Choices, SeatChoice } from "./choices.js" */

const SIZES = [
  [9, 7],
  [13, 11],
  [24, 18],
  [39, 32],
  [60, 40],
];
const RULES = ["paper", "paper-captures", "sport", "territory"];
const OPENINGS = ["empty", "cross", "double-cross", "four-crosses", "random-crosses"];
const MOST_SEATS = 8;
const DAY = 86400;
/** @type {Record<string, TimeControl | null>} */
const CLOCKS = {
  none: null,
  fischer: { kind: "fischer", seconds: 300, increment: 5 },
  seconds: { kind: "per-move", seconds: 30 },
  days: { kind: "per-move", seconds: 3 * DAY },
};

/** @type {(prefix: string, names: string[]) => [string, string][]} */
const named = (prefix, names) => names.map((name) => [name, t(`${prefix}.${name}`)]);

/** @returns {[number, string][]} */
export const levels = () => [1, 2, 3, 4, 5, 6, 7, 8].map((level) => [level, t(`level.${level}`)]);

export function Options() {
  const chosen = useStore(choices);
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    start(chosen.seats);
  }
  return form(
    { class: "options", onSubmit },
    sheetFields(chosen),
    ruleFields(chosen),
    seatFields(chosen),
    tableFields(chosen),
    button({ type: "submit", class: "main" }, t("options.start")),
  );
}

/**
 * @param {string} name
 * @param {number} value
 * @param {[least: number, most: number, step?: number]} range
 * @param {(value: number) => void} onSet
 */
const numberField = (name, value, [min, max, step = 1], onSet) =>
  field(
    name,
    input({
      type: "number",
      required: true,
      min,
      max,
      step,
      value,
      onChange: ({ currentTarget: box }) => box.reportValidity() && onSet(box.valueAsNumber),
    }),
  );

/**
 * @param {string} group
 * @param {boolean} checked
 * @param {() => void} onChange
 * @param {string[]} words a title and a line under it
 */
const radioCard = (group, checked, onChange, [title, about]) =>
  label(
    { class: "radio" },
    input({ type: "radio", name: group, checked, onChange }),
    strong(null, title),
    span(null, about),
  );

/** @param {Choices} chosen */
function sheetFields(chosen) {
  const presets = SIZES.map(([width, height]) =>
    radioCard(
      "size",
      chosen.width === width && chosen.height === height,
      () => choose({ width, height }),
      [`${width}×${height}`, lengthWords({ width, height, rules: chosen.rules })],
    ),
  );
  return fieldset(
    null,
    legend(null, t("options.sheet")),
    div({ class: "radios" }, presets),
    div(
      { class: "fields" },
      numberField(t("options.width"), chosen.width, [3, 100], (width) => choose({ width })),
      numberField(t("options.height"), chosen.height, [3, 100], (height) => choose({ height })),
    ),
  );
}

/** @param {Choices} chosen */
function ruleFields(chosen) {
  /** @param {string} rules */
  const setRules = (rules) =>
    choose({
      rules,
      opening: rules === "sport" ? "cross" : "empty",
      seats: chosen.seats.slice(0, isTournament(rules) ? 2 : MOST_SEATS),
    });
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
    choose({ opening }),
  );
  return fieldset(
    null,
    legend(null, t("options.rules")),
    div({ class: "radios wide" }, cards),
    div(
      { class: "fields" },
      !tournament && field(t("options.lines"), lines),
      chosen.seats.length === 2 && field(t("options.opening"), opening),
      tournament &&
        numberField(t("options.komi"), chosen.komi, [-1000, 1000, 0.5], (komi) => choose({ komi })),
    ),
    tournament &&
      checkbox(t("options.extra_turn"), chosen.extraTurn, (extraTurn) => choose({ extraTurn })),
    tournament && checkbox(t("options.passing"), chosen.passing, (passing) => choose({ passing })),
  );
}

/** @param {Choices} chosen */
function seatFields({ seats, rules, level }) {
  const kinds = /** @type {[SeatChoice["kind"], string][]} */ (
    named("seat", ["here", "computer", "invited"])
  );
  const rows = seats.map((seat, index) => {
    const values = { number: index + 1 };
    /** @param {Partial<SeatChoice>} change */
    const set = (change) => choose({ seats: seats.with(index, { ...seat, ...change }) });
    const remove = () => choose({ seats: seats.toSpliced(index, 1) });
    const naming = {
      placeholder: nameOrColour("", index),
      "aria-label": t("options.seat_name", values),
    };
    return div(
      { class: "row seat" },
      penMark(index),
      menu(seat.kind, kinds, (kind) => set({ kind }), {
        "aria-label": t("options.seat_kind", values),
      }),
      seat.kind === "here" && nameInput(seat.name, (name) => set({ name }), naming),
      seat.kind === "computer" &&
        menu(seat.level, levels(), (level) => set({ level }), {
          "aria-label": t("options.seat_level", values),
        }),
      seats.length > 2 && signAction("×", t("options.seat_remove", values), remove),
    );
  });
  const add = () => choose({ seats: [...seats, { kind: "here", name: "", level }] });
  const roomForMore = !isTournament(rules) && seats.length < MOST_SEATS;
  const unshared = !session.value.shared && seats.some((seat) => seat.kind === "invited");
  return fieldset(
    null,
    legend(null, t("players")),
    rows,
    roomForMore && div(null, action(t("options.seat_add"), add)),
    unshared && p({ class: "note" }, t("share.off")),
  );
}

/** @param {Choices} chosen */
function tableFields(chosen) {
  const { clock, seats } = chosen;
  const perMove = clock && clock.seconds >= DAY ? "days" : "seconds";
  const kind = clock ? (clock.kind === "fischer" ? "fischer" : perMove) : "none";
  /** @type {(name: string, key: "seconds" | "increment", unit: number, range: [number, number]) => any} */
  const timeField = (name, key, unit, range) =>
    clock &&
    numberField(t(`options.clock.${name}`), (clock[key] ?? 0) / unit, range, (value) =>
      choose({ clock: { ...clock, [key]: value * unit } }),
    );
  const kinds = menu(kind, named("clock", Object.keys(CLOCKS)), (name) =>
    choose({ clock: CLOCKS[name] }),
  );
  const online = session.value.shared && seats.some((seat) => seat.kind === "invited");
  return fieldset(
    null,
    legend(null, t("options.table")),
    div(
      { class: "fields" },
      field(t("options.clock"), kinds),
      kind === "fischer" && timeField("minutes", "seconds", 60, [1, 600]),
      kind === "fischer" && timeField("increment", "increment", 1, [0, 600]),
      kind === "seconds" && timeField("seconds", "seconds", 1, [1, 3600]),
      kind === "days" && timeField("days", "seconds", DAY, [1, 30]),
    ),
    online && checkbox(t("options.public"), chosen.public, (shown) => choose({ public: shown })),
    online &&
      canBeRated(seats) &&
      checkbox(t("options.rated"), chosen.rated, (rated) => choose({ rated })),
  );
}

/** @param {Choices} chosen */
export const choiceWords = (chosen) =>
  [
    t(`options.rules.${chosen.rules}`),
    `${chosen.width}×${chosen.height}`,
    chosen.lines === "by-hand" && !isTournament(chosen.rules) && t("options.by_hand"),
    chosen.clock ? clockWords(chosen.clock) : lengthWords(chosen),
  ]
    .filter(Boolean)
    .join(" · ");
