// An offer to finish or to take moves back, and its answers.

import { div, p, row } from "../lib/html.js";
import { pointList, t } from "../lib/words.js";
import { action, mainAction } from "../ui/controls.js";
import { ownResultText } from "./ending.js";

/**
 * @import { ComponentChildren } from "preact"
 * @import { Table } from "./table.js"
 */

/** @param {Table} table */
export const dotsTakenBack = ({ view, position }) =>
  view.offer?.kind === "takeback"
    ? position.moves.slice(view.offer.keep).flatMap(({ point }) => (point ? [point] : []))
    : [];

/**
 * @param {Table} table
 * @param {Offer} offer
 * @param {ComponentChildren} [details]
 */
export function offerCard(table, offer, details) {
  const name = table.names[offer.seat];
  const points = pointList(dotsTakenBack(table), table.view.height);
  const asked = table.playing.some((seat) => !offer.agreed.includes(seat));
  const own = table.mine.includes(offer.seat);
  /** @param {string} answer */
  const reply = (answer) => () => table.act(answer, { offer: offer.number });
  return div(
    { class: "card stack", role: asked ? "alert" : "status" },
    p(null, t(`offer.${offer.kind}${own ? ".own" : ""}`, { name, points: points || "–" })),
    details,
    row(
      asked && mainAction(t("offer.accept"), reply("accept")),
      (asked || own) && action(t(own ? "offer.withdraw" : "offer.decline"), reply("decline")),
    ),
  );
}

/** @param {Table} table */
export function decidedCard(table) {
  const { view } = table;
  if (!view.decided.length) return null;
  const finish = () => table.act("finish");
  return div(
    { class: "card stack", role: "status" },
    p(null, t("decided", { result: ownResultText(table, view.decided) })),
    table.playing.length > 0 && !view.offer && mainAction(t("decided.finish"), finish),
  );
}

/** @param {Table} table */
export function declinedNote({ view: { declined }, names, mine }) {
  if (!declined || mine.includes(declined.seat)) return null;
  const words = t(`offer.${declined.kind}.declined`, { name: names[declined.seat] });
  return p({ class: "card", role: "status" }, words);
}
