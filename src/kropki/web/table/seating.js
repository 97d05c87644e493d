// Before the game: inviting and joining. During it: players who have gone missing.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useNow } from "../lib/hooks.js";
import { button, div, form, h2, p } from "../lib/html.js";
import { go } from "../lib/router.js";
import { rename, session, sharedLink } from "../lib/session.js";
import { remembered, useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { choices } from "../screens/choices.js";
import { action, field, mainAction, nameInput } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { ShareLink } from "../ui/share.js";

/** @import { Table } from "./table.js" */

/** The server keeps only digests, so the same link can be shown again only from here. */
const invitations = remembered(
  "invitations",
  /** @type {Record<string, string>} */ ({}),
  "sessionStorage",
);
/** A reload, or a check by another server, makes a player missing for a moment. */
const WORTH_SAYING = 55;

/** @param {{table: Table, invitation: string}} props */
export function Waiting({ table, invitation }) {
  const { view } = table;
  if (!table.mine.length && !table.isHost) {
    const welcome = invitation || view.public || table.invitedBack;
    return welcome ? h(Joining, { table, invitation }) : p({ class: "card" }, t("wait.watching"));
  }
  const free = view.seats.findIndex((seat) => !seat.visitor && !seat.level);
  const seatComputer = () => table.act("computer", { seat: free, level: choices.value.level });
  const callOff = async () => (await table.act(table.isHost ? "delete" : "leave")) && go("");
  const rematch = view.kept_for[free];
  return div(
    { class: "card stack" },
    h2(null, rematch ? t("wait.for", { name: table.names[free] }) : t("wait.title")),
    !rematch && h(Invitation, { table }),
    div(
      { class: "row" },
      table.isHost && !view.rated && action(t("wait.computer"), seatComputer),
      action(t(table.isHost ? "wait.cancel" : "wait.leave"), callOff),
    ),
  );
}

/** @param {{table: Table}} props */
function Invitation({ table }) {
  const { id } = table.view;
  const secret = useStore(invitations)[id];
  // biome-ignore lint/correctness/useExhaustiveDependencies: one invitation serves a table.
  useEffect(() => {
    if (secret) return;
    table.act("invite").then((answer) => {
      if (answer) invitations.set({ ...invitations.value, [id]: answer.invitation });
    });
  }, [id, secret]);
  if (!secret) return null;
  return div(
    { class: "stack" },
    p({ class: "note" }, t(session.value.shared ? "wait.send" : "share.off")),
    h(ShareLink, { link: sharedLink(`game/${id}/${secret}`), name: t("wait.link") }),
  );
}

/** @param {{table: Table, invitation: string}} props */
function Joining({ table, invitation }) {
  const [name, setName] = useState(session.value.me.name);
  /** @param {Event} event */
  async function join(event) {
    event.preventDefault();
    await attempt(rename(name));
    await table.act("join", { name, invitation });
  }
  return form(
    { class: "card stack", onSubmit: join },
    h2(null, t("join.title")),
    table.view.rated && p(null, t("join.rated")),
    field(t("your_name"), nameInput(name, setName)),
    button({ type: "submit", class: "main" }, t("join.sit")),
  );
}

/** @param {{table: Table}} props */
export function Missing({ table }) {
  const { view } = table;
  const now = useNow(view.claim_in.some((seconds) => seconds !== null));
  if (!table.playing.length || table.link !== "up") return null;
  return view.claim_in.map((seconds, seat) => {
    if (seconds === null || table.mine.includes(seat)) return null;
    const count = Math.ceil(seconds - (now - table.heardAt) / 1000);
    if (count > WORTH_SAYING) return null;
    const name = table.names[seat];
    if (count > 0) return p({ class: "card" }, t("missing.countdown", { name, count }));
    const lastRival = view.seats.length - view.out.length === 2;
    const standIn = () => table.act("computer", { seat, level: choices.value.level });
    return div(
      { class: "card stack", role: "alert" },
      p(null, t("missing.gone", { name })),
      div(
        { class: "row" },
        mainAction(t(lastRival ? "missing.claim" : "missing.drop"), () =>
          table.act("claim", { seat }),
        ),
        !view.rated && action(t("missing.computer"), standIn),
      ),
    );
  });
}
