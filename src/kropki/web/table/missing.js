// Players who have gone missing during a game.

import { h } from "preact";
import { useNow } from "../lib/hooks.js";
import { card, div, note, p, row } from "../lib/html.js";
import { session } from "../lib/session.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { choices } from "../new-game/choices.js";
import { action, mainAction } from "../ui/controls.js";
import { SharingSwitch } from "../ui/share.js";

/** @import { Table } from "./table.js" */

/** Only the end of the wait is shown, since a reload also makes a player missing briefly. */
const COUNTDOWN_SECONDS = 45;

/** @param {{table: Table}} props */
export function Missing({ table }) {
  const { view } = table;
  const now = useNow(view.claim_in.some((seconds) => seconds !== null));
  if (!table.playing.length || table.connection !== "up") return null;
  return view.claim_in.map((seconds, seat) => {
    if (seconds === null || table.mine.includes(seat)) return null;
    const count = Math.ceil(seconds - (now - table.receivedAt) / 1000);
    if (count > COUNTDOWN_SECONDS) return null;
    const name = table.names[seat];
    if (count > 0) return p({ class: "card" }, t("missing.countdown", { name, count }));
    const lastRival = view.seats.length - view.out.length === 2;
    const ending = view.under_way ? "missing.claim" : "missing.abandon";
    const standIn = () => table.act("computer", { seat, level: choices.value.level });
    return div(
      { class: "card stack", role: "alert" },
      p(null, t("missing.gone", { name })),
      row(
        mainAction(t(lastRival ? ending : "missing.drop"), () => table.act("claim", { seat })),
        table.friendly && action(t("missing.computer"), standIn),
      ),
    );
  });
}

/** A server that has restarted is no longer shared, and the others would seem to have left. */
export const SharingOff = () =>
  !useStore(session).shared &&
  card(p({ role: "status" }, t("share.cuts_off")), h(SharingSwitch, null));

/** @param {Table} table */
export const standInNote = ({ view, names }) =>
  view.stood_in.map(
    (count, seat) => count > 0 && note(t("player.stood_in", { name: names[seat], count })),
  );
