// Before the game: inviting and joining.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { a, card, form, h2, p, row } from "../lib/html.js";
import { go } from "../lib/router.js";
import { rename, session } from "../lib/session.js";
import { rememberedInTab, useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { choices } from "../new-game/choices.js";
import { action, mainAction, nameField, once, submitButton } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { GameLink } from "../ui/share.js";

/** @import { Table } from "./table.js" */

/** The server stores only a digest of an invitation, so the tab keeps it to show it again. */
const invitations = rememberedInTab("invitations", /** @type {Record<string, string>} */ ({}));

/** @param {{table: Table, invitation: string}} props */
export function Waiting({ table, invitation }) {
  const { view } = table;
  const open = view.seats.some((seat, n) => !seat.visitor && !seat.level && !view.kept_for[n]);
  if (!table.mine.length && !table.isHost) {
    if (table.invitedBack) return h(Challenged, { table });
    if (open && (invitation || view.public)) return h(Joining, { table, invitation });
    return card(
      p(null, t("wait.watching")),
      !view.kept_for.some(Boolean) && p(null, t("wait.needs_link")),
    );
  }
  const free = view.seats.findIndex((seat) => !seat.visitor && !seat.level);
  const seatComputer = () => table.act("computer", { seat: free, level: choices.value.level });
  const callOff = async () => (await table.act(table.isHost ? "delete" : "leave")) && go("");
  const kept = view.kept_for[free];
  return card(
    h2(null, kept ? t("wait.for", { name: table.names[free] }) : t("wait.title")),
    open && view.public && p(null, t("wait.public")),
    open && h(Invitation, { table }),
    row(
      table.isHost && !view.rated && action(t("wait.computer"), seatComputer),
      action(t(table.isHost ? "wait.cancel" : "wait.leave"), callOff),
    ),
  );
}

/**
 * For whoever a seat is kept for, by a challenge or a rematch.
 * @param {{table: Table}} props
 */
function Challenged({ table }) {
  const { view, names } = table;
  const host = view.seats.findIndex((seat) => seat.visitor === view.host);
  const decline = async () => (await table.act("leave")) && go("");
  return card(
    h2(null, host < 0 ? t("join.title") : t("challenge.from", { name: names[host] })),
    view.rated && p(null, t("join.rated")),
    row(
      mainAction(t("offer.accept"), () => table.act("join")),
      action(t("offer.decline"), decline),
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
  const texts = { name: t("wait.link"), about: t("wait.send") };
  return secret ? h(GameLink, { route: `game/${id}/${secret}`, ...texts }) : null;
}

/** @param {{table: Table, invitation: string}} props */
function Joining({ table, invitation }) {
  const { me, rated_needs_account } = useStore(session);
  const [name, setName] = useState(me.name);
  async function join() {
    const joined = await table.act("join", { name: me.member ? me.name : name, invitation });
    if (joined) await attempt(rename(name.trim()));
  }
  if (table.view.rated && rated_needs_account && !me.member) {
    // In a tab of its own, since this one has the invitation.
    const signIn = a({ href: "#/account", target: "_blank" }, t("account.sign_in"));
    return card(p(null, t("refusal.rated_members_only")), p(null, signIn));
  }
  return form(
    { class: "card stack", onSubmit: once(join) },
    h2(null, t("join.title")),
    table.view.rated && p(null, t("join.rated")),
    !me.member && nameField(name, setName),
    submitButton(t("join.sit"), { class: "main" }),
  );
}
