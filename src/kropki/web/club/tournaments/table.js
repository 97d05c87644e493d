// What a game's screen shows of its tournament.

import { useNow } from "../../lib/hooks.js";
import { a, note, p } from "../../lib/html.js";
import { duration, t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { line } from "./summary.js";

/** @import { Table } from "../../table/table.js" */

/** @param {NonNullable<Listing["tournament"]>} place */
export const roundText = ({ name, round }) =>
  line(isolated(name), t("tournament.round", { round }));

/** @param {Listing} game */
export const tournamentLink = ({ tournament }) =>
  tournament && note(a({ href: `#/tournament/${tournament.id}` }, roundText(tournament)));

/**
 * The time that is left for a first move, rounded down to its largest unit.
 * @param {{table: Table}} props
 */
export function FirstMove({ table: { view, position, names, myTurn, receivedAt } }) {
  const first = !position.moves.some(({ player }) => player === view.turn);
  const now = useNow(first);
  if (!first || view.forfeit_in === null) return null;
  const forfeit = view.forfeit_in;
  const clock =
    view.ticking && view.time_left ? view.time_left[view.turn] + view.delay_left : forfeit;
  const left = Math.max(Math.min(forfeit, clock) - (now - receivedAt) / 1000, 1);
  const unit = [86400, 3600, 60].find((size) => left >= 2 * size) ?? 1;
  const values = { time: duration(Math.floor(left / unit) * unit), name: names[view.turn] };
  return p({ class: "card" }, t(myTurn ? "tournament.first.own" : "tournament.first", values));
}
