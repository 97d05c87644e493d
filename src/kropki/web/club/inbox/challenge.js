// A challenge from a member's page. It takes the same remembered choices as any new game.

import { h } from "preact";
import { useState } from "preact/hooks";
import { useRequest, useTitle } from "../../lib/hooks.js";
import { div, form, group, h1, page } from "../../lib/html.js";
import { session } from "../../lib/session.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { errorIn } from "../../new-game/checks.js";
import { choices, NEW_SEAT, start } from "../../new-game/choices.js";
import { visibilityFields } from "../../new-game/inviting.js";
import { clockFields, ruleFields, sheetFields } from "../../new-game/options.js";
import { isolated } from "../../play/players.js";
import { Message } from "../../screens/message.js";
import { errorLine, field, menu, nameField, once, submitButton } from "../../ui/controls.js";

/** @import { SeatChoice } from "../../new-game/choices.js" */

/** @param {{id: string}} props */
export function ChallengeScreen({ id }) {
  const { data, error: refusal } = useRequest(`/page/players/${id || "-"}`);
  const { me } = useStore(session);
  const [name, setName] = useState(me.name);
  const [first, setFirst] = useState("me");
  /** @type {SeatChoice[]} */
  const seats = [
    { ...NEW_SEAT, name },
    { ...NEW_SEAT, kind: "invited" },
  ];
  const chosen = { ...useStore(choices), seats: first === "me" ? seats : seats.reverse() };
  const rival = data?.player.name;
  const title = data ? t("challenge.title", { name: isolated(rival) }) : "";
  useTitle(title);
  if (!data) return refusal ? h(Message, { text: refusal }) : null;
  if (!data.player.member) return h(Message, { text: t("no_page") });
  /** @type {[string, string][]} */
  const players = [
    ["me", t("you")],
    ["rival", rival],
  ];
  return page(
    h1(null, title),
    form(
      { class: "card stack options", onSubmit: once(() => start(chosen, rival)) },
      !me.member && nameField(name, setName),
      sheetFields(chosen),
      ruleFields(chosen),
      group(
        t("options.table"),
        clockFields(chosen),
        div({ class: "fields menus" }, field(t("challenge.first"), menu(first, players, setFirst))),
        visibilityFields(chosen),
      ),
      errorLine(errorIn(chosen)),
      submitButton(t("challenge.send"), { class: "main" }),
    ),
  );
}
