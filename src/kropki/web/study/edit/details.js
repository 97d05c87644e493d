// The game's details: its players, event, date, place and result.

import { h } from "preact";
import { useState } from "preact/hooks";
import { explain, query } from "../../lib/api.js";
import { useAnswerTo } from "../../lib/hooks.js";
import { details, fieldset, foldTitle, note, span } from "../../lib/html.js";
import { halves, t } from "../../lib/words.js";
import { isolated, moveText, resultText } from "../../play/players.js";
import { errorLine, field, menu, textInput } from "../../ui/controls.js";
import { enter } from "../current.js";
import { bareRecord, moveKey, pathOf, startKey } from "../tree.js";
import { detailOf } from "./header.js";

/**
 * @import { Study } from "../current.js"
 * @import { Shown } from "../shown.js"
 *
 * @typedef {object} Ending
 * @property {Move | null} move none leaves the game as its dots have it
 * @property {{ending: string, scores: number[], winners: number[]} | null} outcome
 */

const DETAILS = { EV: "details.event", DT: "details.date", PC: "details.place" };
const MAX_LENGTH = 200;

/** @param {{study: Study, shown: Shown}} props */
export function Details({ study, shown: { place, names, open } }) {
  const [unfolded, setUnfolded] = useState(false);
  const { record } = place;
  const players = record.players.map(({ name }, player) =>
    field(
      t("options.seat_name", { number: player + 1 }),
      textInput(name, (text) => enter({ kind: "name", player, text }), {
        placeholder: t(`colour.${player}`),
      }),
    ),
  );
  const others = Object.entries(DETAILS).map(([name, words]) =>
    field(
      t(words),
      textInput(detailOf(record, name), (text) => enter({ kind: "detail", name, text }), {
        maxLength: MAX_LENGTH,
        placeholder: name === "DT" ? t("details.date.form") : "",
      }),
    ),
  );
  const brief = Object.keys(DETAILS).map((name) => isolated(detailOf(record, name)).trim());
  return details(
    { class: "card details", onToggle: (event) => setUnfolded(event.currentTarget.open) },
    foldTitle(t("details"), span({ class: "note name" }, brief.filter(Boolean).join(" · "))),
    unfolded &&
      fieldset({ class: "stack", disabled: !!open }, players, others, h(Result, { study, names })),
  );
}

/**
 * The referee lists the ways in which the main line can end.
 * @param {{study: Study, names: string[]}} props
 */
function Result({ study: { place, waiting }, names }) {
  const { record } = place;
  // Choosing an ending leaves the list as it is, so the menu stays and keeps the focus.
  const played = record.moves.filter(({ action = "dot" }) =>
    ["dot", "lines", "pass"].includes(action),
  );
  /** @type {{at: number, endings: Ending[], error?: string} | undefined} */
  const found = useAnswerTo([startKey(record), played.map(moveKey)], (_, signal) =>
    query(
      "/page/study/endings",
      { record: bareRecord(record, pathOf(record, 0)) },
      { signal },
    ).catch((error) => ({ at: 0, endings: [], error: explain(error) })),
  );
  const { at = 0, endings = [], error } = found ?? {};
  const present = moveKey(record.moves[at] ?? {});
  const chosen = endings.findIndex(({ move }) => moveKey(move ?? {}) === present);
  const choices = endings.map(
    (ending, index) => /** @type {[number, string]} */ ([index, endingText(ending, names)]),
  );
  const written = isolated(detailOf(record, "RE"));
  return [
    field(
      t("ending.title"),
      menu(chosen, choices, (index) => enter({ kind: "ending", at, move: endings[index].move }), {
        disabled: !endings.length || waiting.length > 0,
      }),
    ),
    // A menu has one line, which is too short for most results.
    chosen > 0 && note(choices[chosen][1]),
    written && note(t("details.written", { result: written })),
    errorLine(error),
  ];
}

/**
 * @param {Ending} ending
 * @param {string[]} names
 */
function endingText({ move, outcome }, names) {
  if (!outcome) return t("details.unfinished");
  const counted = !["resign", "timeout", "verdict"].includes(outcome.ending);
  const parts = [
    resultText(outcome.winners, names),
    counted && outcome.scores.map(halves).join(" : "),
    move?.circuits?.length
      ? t("details.pools")
      : move && move.action !== "verdict" && moveText(move, names, 0),
  ];
  return parts.filter(Boolean).join(" · ");
}
