// The count under the territory rules: the program proposes pools, and the players correct them.

import { useEffect, useState } from "preact/hooks";
import { dotAt } from "../board/position.js";
import { SHORT_TIMEOUT } from "../lib/api.js";
import { useAnswerTo } from "../lib/hooks.js";
import { div, note, p, row, stack, strong } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { t } from "../lib/words.js";
import { takeFocus } from "../play/focus.js";
import { resultText, scoreText } from "../play/players.js";
import { useTracing } from "../play/tracing.js";
import { action, checkbox, mainAction } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";

/**
 * @import { Table } from "./table.js"
 * @typedef {{scores: number[], winners: number[]}} Outcome
 * @typedef {{circuit: Circuit, counted: boolean}} Pool
 * @typedef {{pools: Pool[], number: number, outcome?: Outcome}} Count
 */

/**
 * @param {Outcome} outcome
 * @param {string[]} names
 */
export const outcomeLine = ({ scores, winners }, names) =>
  p({ role: "status" }, strong(null, resultText(winners, names)), `. ${scoreText(scores, names)}`);

/**
 * @param {Position} position
 * @param {Circuit[]} pools
 */
export const poolMarks = (position, pools, faint = false) =>
  pools.map((circuit) => ({ circuit, player: dotAt(position, circuit[0]), faint }));

/**
 * What the offered pools would come to.
 * @param {{table: Table, offer: Offer, correctCount: (pools: Circuit[]) => void}} props
 */
export function OfferedCount({ table, offer, correctCount }) {
  const outcome = useAnswerTo({ pools: offer.pools }, (question, signal) =>
    attempt(table.ask("count", question, { ...SHORT_TIMEOUT, signal })),
  );
  return stack(
    outcome && outcomeLine(outcome, table.names),
    action(t("count.correct"), () => correctCount(offer.pools)),
  );
}

/**
 * @param {Table} table
 * @param {Refuse} refuse
 */
export function useCounting(table, refuse) {
  const { position, names, view } = table;
  const [kept, setCount] = useState(/** @type {Count | null} */ (null));
  const number = position.moves.length;
  const count = kept?.number === number ? kept : null;
  useEffect(() => setCount((last) => (last?.number === number ? last : null)), [number]);
  /** @param {Circuit} circuit */
  const add = (circuit) =>
    revise([...(count?.pools ?? []), { circuit, counted: true }]).catch((error) =>
      refuse(error, circuit[0]),
    );
  const tracing = useTracing(position, null, add, refuse);

  /**
   * The choice shows at once, and its outcome when the referee has counted it.
   * @param {Pool[]} pools
   */
  async function revise(pools) {
    /** @param {Count | null} next */
    const unlessRevised = (next) => setCount((last) => (last?.pools === pools ? next : last));
    setCount({ pools, number });
    try {
      const outcome = await table.ask("count", { pools: counted(pools) }, SHORT_TIMEOUT);
      unlessRevised({ pools, number, outcome });
    } catch (error) {
      unlessRevised(count);
      throw error;
    }
  }

  /** @param {Circuit[]} [circuits] none, to have them proposed */
  async function begin(circuits) {
    tracing.clear();
    const outcome = await attempt(table.ask("count", { pools: circuits }, SHORT_TIMEOUT));
    if (!outcome) return;
    /** @type {{circuit: Circuit}[]} */
    const proposed = outcome.pools;
    const pools = proposed.map(({ circuit }) => ({ circuit, counted: true }));
    setCount({ pools, number: outcome.number, outcome });
  }

  if (!count) return { begin };
  const { pools } = count;
  const outlines = pools.flatMap((pool) => poolMarks(position, [pool.circuit], !pool.counted));
  const toggles = outlines.map(({ circuit, player, faint }, index) =>
    checkbox(
      t("count.pool", { name: names[player], point: pointName(circuit[0], view.height) }),
      !faint,
      (counted) => attempt(revise(pools.with(index, { circuit, counted }))),
    ),
  );
  const finish = async () =>
    (await table.act("finish", { pools: counted(pools), number })) && setCount(null);
  const prompt = div(
    { class: "card stack", tabIndex: -1, ref: takeFocus },
    count.outcome ? outcomeLine(count.outcome, names) : p(null, "…"),
    row(
      action(t("cancel"), () => setCount(null)),
      mainAction(t(table.mine.length === names.length ? "count.finish" : "count.offer"), finish),
    ),
    toggles,
    note(t("count.help")),
  );
  return { begin, prompt, board: { ...tracing.board, marks: { outlines, trace: tracing.mark } } };
}

/** @param {Pool[]} pools */
const counted = (pools) => pools.filter((pool) => pool.counted).map((pool) => pool.circuit);
