// A new study to set up: from an empty sheet, or from the position on the board.

import { h } from "preact";
import { useState } from "preact/hooks";
import { query } from "../../lib/api.js";
import { div, form, input, row } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { isTournament } from "../../new-game/checks.js";
import { choices } from "../../new-game/choices.js";
import { RULES } from "../../new-game/options.js";
import { named } from "../../new-game/summary.js";
import { action, checkbox, field, menu, once, submitButton } from "../../ui/controls.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { mayAct, studied } from "../current.js";
import { study } from "../opening.js";
import { bareRecord } from "../tree.js";
import { chooseTool } from "./tools.js";

/** @import { Shown } from "../shown.js" */

export const offerNewPosition = () => openDialog(t("edit.new"), h(SheetForm, null));

/** @param {Shown} shown */
export async function setUpFrom({ place: { record, depth }, path, view }) {
  if (!mayAct()) return;
  const { id } = studied.value ?? {};
  const question = { record: bareRecord(record, path.slice(0, depth)), player: view.turn };
  const answer = await attempt(query("/page/study/setup", question));
  if (answer && studied.value?.id === id) {
    setUp(answer.record, answer.exact ? [] : [t("edit.inexact")]);
  }
}

/**
 * @param {GameRecord} record
 * @param {string[]} warnings
 */
function setUp(record, warnings) {
  study(record, { warnings });
  chooseTool(0);
}

/** It starts from the choices for a new game, and leaves those as they are. */
function SheetForm() {
  const [chosen, setChosen] = useState(() => {
    const { width, height, rules, lines, komi, extraTurn, passing } = choices.value;
    const numbers = { width: `${width}`, height: `${height}`, players: "2", komi: `${komi}` };
    return { ...numbers, rules, lines, extraTurn, passing };
  });
  const choose = (/** @type {Partial<typeof chosen>} */ change) =>
    setChosen((last) => ({ ...last, ...change }));
  const { rules, lines, extraTurn, passing } = chosen;
  const tournament = isTournament(rules);

  /** @type {(name: string, key: "width" | "height" | "players" | "komi", min: number, max: number, step?: number) => import("preact").VNode} */
  const number = (name, key, min, max, step = 1) =>
    field(
      name,
      input({
        type: "number",
        required: true,
        min,
        max,
        step,
        value: chosen[key],
        onInput: (event) => choose({ [key]: event.currentTarget.value }),
      }),
    );

  function submit() {
    const record = {
      format: "kropki",
      version: 1,
      width: Number(chosen.width),
      height: Number(chosen.height),
      rules,
      options: tournament
        ? { komi: Number(chosen.komi), extra_turn: extraTurn, passing }
        : { lines },
      players: Array.from({ length: tournament ? 2 : Number(chosen.players) }, () => ({
        name: "",
      })),
      moves: [],
    };
    setUp(record, []);
  }

  const ruleSets = RULES.map(
    (name) => /** @type {[string, string]} */ ([name, t(`options.rules.${name}`)]),
  );
  const ways = named("lines", ["automatic", "by-hand"]);
  return form(
    { class: "stack", onSubmit: once(submit) },
    field(
      t("options.rules"),
      menu(rules, ruleSets, (rules) => choose({ rules })),
    ),
    div(
      { class: "fields" },
      number(t("options.width"), "width", 3, 100),
      number(t("options.height"), "height", 3, 100),
      tournament
        ? number(t("options.komi"), "komi", -1000, 1000, 0.5)
        : [
            number(t("players"), "players", 2, 8),
            field(
              t("options.lines"),
              menu(lines, ways, (lines) => choose({ lines })),
            ),
          ],
    ),
    tournament && [
      checkbox(t("options.extra_turn"), extraTurn, (extraTurn) => choose({ extraTurn })),
      checkbox(t("options.passing"), passing, (passing) => choose({ passing })),
    ],
    row(action(t("cancel"), closeDialog), submitButton(t("edit.new.start"), { class: "main" })),
  );
}
