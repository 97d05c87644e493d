// What a host is asked before a table opens to other people.

import { h } from "preact";
import { useState } from "preact/hooks";
import { form, note, row } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { action, checkbox, errorLine, nameField, once, submitButton } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { askToShare } from "../ui/share.js";
import { errorIn } from "./checks.js";
import { against, choices, choose, namesOf, ownSeat, rivalIn, start } from "./choices.js";
import { gameText } from "./summary.js";

/** @import { Choices } from "./choices.js" */

/** @param {Choices} chosen */
export const visibilityFields = (chosen) => [
  checkbox(t("options.public"), chosen.public, (shown) => choose({ public: shown })),
  checkbox(t("options.rated"), chosen.rated, (rated) => choose({ rated })),
];

/**
 * @param {Choices} chosen with a seat for an invited friend
 * @param {{confirm?: boolean}} how `confirm` shows the boxes for the lobby and the rating first
 */
export async function invite(chosen, { confirm = false } = {}) {
  // A member needs no link that works on another device.
  if (!rivalIn(chosen.seats) && !(await askToShare())) return;
  const nameless = namesOf(chosen.seats)[ownSeat(chosen.seats)] === "";
  if (!nameless && !confirm) return start(chosen);
  openDialog(t("home.invite"), h(HostForm, null));
}

function HostForm() {
  const chosen = against("invited", useStore(choices));
  const own = ownSeat(chosen.seats);
  const [name, setName] = useState(namesOf(chosen.seats)[own]);
  const error = errorIn(chosen);
  const open = () => {
    const seats = chosen.seats.map((seat, index) => (index === own ? { ...seat, name } : seat));
    // The dialog closes after a refusal too, as it would cover the notice.
    return start({ ...chosen, seats }).then(closeDialog);
  };
  return form(
    { class: "stack", onSubmit: once(open) },
    nameField(name, setName),
    visibilityFields(chosen),
    error ? errorLine(error) : note(gameText(chosen)),
    row(
      action(t("cancel"), closeDialog),
      submitButton(t("invite.open"), { class: "main", disabled: Boolean(error) }),
    ),
  );
}
