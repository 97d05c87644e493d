// Grounding, with its cost shown on the board before it is confirmed.

import { useState } from "preact/hooks";
import { SHORT_TIMEOUT } from "../lib/api.js";
import { div, p, row } from "../lib/html.js";
import { t } from "../lib/words.js";
import { takeFocus } from "../play/focus.js";
import { action, mainAction } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { outcomeLine } from "./counting.js";

/**
 * @import { Outcome } from "./counting.js"
 * @import { Table } from "./table.js"
 */

/** @param {Table} table */
export function useGrounding(table) {
  const { moves } = table.position;
  const [cost, setCost] = useState(
    /** @type {(Outcome & {loose: Point[], freed: number, after: Move[]}) | null} */ (null),
  );
  const begin = () =>
    attempt(table.ask("grounding", {}, SHORT_TIMEOUT).then((c) => setCost({ ...c, after: moves })));
  if (cost?.after !== moves) return { begin };
  const prompt = div(
    { class: "card stack", tabIndex: -1, ref: takeFocus },
    p(null, cost.loose.length ? t("ground.cost", { count: cost.loose.length }) : t("ground.free")),
    cost.freed > 0 && p(null, t("ground.freed", { count: cost.freed })),
    outcomeLine(cost, table.names),
    row(
      mainAction(t("ground.confirm"), () => table.act("ground", { number: moves.length })),
      action(t("cancel"), () => setCost(null)),
    ),
  );
  return { begin, prompt, board: { marks: { crosses: cost.loose }, mover: null, onPick() {} } };
}
