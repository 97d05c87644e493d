// A new tournament. Its games take the same remembered choices as any new game.

import { call } from "../../lib/api.js";
import { useTitle } from "../../lib/hooks.js";
import { div, form, group, h1, note, page } from "../../lib/html.js";
import { go, route } from "../../lib/router.js";
import { rememberedInTab, useStore } from "../../lib/store.js";
import { duration, t } from "../../lib/words.js";
import { errorIn } from "../../new-game/checks.js";
import { choices, NEW_SEAT, termsOf } from "../../new-game/choices.js";
import { clockFields, radioCard, ruleFields, sheetFields } from "../../new-game/options.js";
import {
  checkbox,
  errorLine,
  field,
  menu,
  once,
  submitButton,
  textInput,
} from "../../ui/controls.js";
import { attempt } from "../../ui/notices.js";
import { waitText } from "./summary.js";

const DAY = 86400;
const WAITS = [120, 300, 600, 1800, 3600, DAY, 3 * DAY, 7 * DAY];
const MAX_SWISS_ROUNDS = 20;

/** With 0 for `rounds` or `wait`, it follows from the number of players, or from the clock. */
const draft = rememberedInTab("tournament", {
  name: "",
  system: "swiss",
  rounds: 0,
  wait: 0,
  rated: false,
});

/** @param {Partial<typeof draft.value>} some */
const change = (some) => draft.set({ ...draft.value, ...some });

export function NewTournament() {
  useTitle(t("tournament.new"));
  const { name, system, rounds, wait: chosenWait, rated } = useStore(draft);
  const chosen = { ...useStore(choices), seats: [NEW_SEAT, NEW_SEAT] };
  const error = errorIn(chosen);
  const wait = chosenWait || ((chosen.clock?.seconds ?? 0) >= DAY ? 3 * DAY : 600);

  async function create() {
    if (error) return;
    const from = route.value;
    const game = { ...termsOf(chosen), public: true, rated };
    const wish = { name, system, rounds: rounds || null, wait, game };
    const made = await attempt(call("/api/tournaments", wish));
    if (!made) return;
    change({ name: "" });
    if (route.value === from) go(`tournament/${made.id}`);
  }

  const systems = ["swiss", "round-robin"].map((each) =>
    radioCard("system", system === each, () => change({ system: each }), [
      t(`tournament.system.${each}`),
      t(`tournament.system.${each}.about`),
    ]),
  );
  /** @type {[number, string][]} */
  const counts = Array.from({ length: MAX_SWISS_ROUNDS + 1 }, (_, count) => [
    count,
    count ? t("tournament.rounds", { count }) : t("tournament.rounds.auto"),
  ]);
  /** @type {[number, string][]} */
  const waits = WAITS.map((seconds) => [seconds, duration(seconds)]);
  const nameBox = textInput(name, (name) => change({ name }), { required: true });
  const roundsMenu = menu(rounds, counts, (rounds) => change({ rounds }));
  const waitMenu = menu(wait, waits, (wait) => change({ wait }));
  return page(
    h1(null, t("tournament.new")),
    form(
      { class: "card stack tournament-form", onSubmit: once(create) },
      field(t("tournament.name"), nameBox),
      group(
        t("tournament.system"),
        div({ class: "radios wide" }, systems),
        system === "swiss" &&
          div({ class: "fields menus" }, field(t("tournament.length"), roundsMenu)),
      ),
      sheetFields(chosen),
      ruleFields(chosen),
      group(
        t("options.table"),
        clockFields(chosen),
        div({ class: "fields menus" }, field(t("tournament.wait"), waitMenu)),
        note(waitText(wait, chosen.clock)),
        checkbox(t("tournament.rated"), rated, (rated) => change({ rated })),
      ),
      errorLine(error),
      submitButton(t("tournament.create"), { class: "main" }),
    ),
  );
}
