// The count under the territory rules: the program proposes pools, and the players correct them.

import { useEffect, useState } from "preact/hooks";
import { dotAt } from "../board/position.js";
import { div, p, strong } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { t } from "../lib/words.js";
import { resultWords, scoreWords } from "../play/players.js";
import { useTracing } from "../play/tracing.js";
import { action, checkbox, mainAction } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";

/**
 * @import { Table } from "./table.js"
 * @typedef {{scores: number[], winners: number[]}} Outcome
 * @typedef {{circuit: Circuit, counted: boolean}} Pool
 * @typedef {Outcome & {pools: Pool[], after: Move[]}} Count
 */

/**
 * @param {Outcome} outcome
 * @param {string[]} names
 */
export const outcomeLine = ({ scores, winners }, names) =>
  p(
    { role: "status" },
    strong(null, resultWords(winners, names)),
    `: ${scoreWords(scores, names)}`,
  );

/**
 * @param {Position} position
 * @param {Circuit[]} pools
 */
export const poolMarks = (position, pools) =>
  pools.map((circuit) => ({ circuit, player: dotAt(position, circuit[0]) }));

/**
 * What the offered pools would come to.
 * @param {{table: Table, offer: Offer, onCorrect: () => void}} props
 */
export function OfferedCount({ table, offer, onCorrect }) {
  const [outcome, setOutcome] = useState(/** @type {Outcome | undefined} */ (undefined));
  // biome-ignore lint/correctness/useExhaustiveDependencies: an offer is known by its number.
  useEffect(() => {
    attempt(table.ask("count", { pools: offer.pools })).then(setOutcome);
  }, [offer.number]);
  return div(
    { class: "stack" },
    outcome && outcomeLine(outcome, table.names),
    action(t("count.correct"), onCorrect),
  );
}

/**
 * @param {Table} table
 * @param {(error: unknown, point: Point) => void} refuse
 */
export function useCounting(table, refuse) {
  const { position, names, view } = table;
  const [kept, setCount] = useState(/** @type {Count | null} */ (null));
  const count = kept?.after === position.moves ? kept : null;
  /** @param {Circuit} circuit */
  const add = (circuit) =>
    recount([...(count?.pools ?? []), { circuit, counted: true }]).catch((error) =>
      refuse(error, circuit[0]),
    );
  const tracing = useTracing(position, null, add, refuse);

  /** @param {Pool[] | null} pools none, to have them proposed */
  async function recount(pools) {
    const answer = await table.ask("count", { pools: pools && counted(pools) });
    /** @type {{circuit: Circuit}[]} */
    const proposed = answer.pools;
    pools ??= proposed.map(({ circuit }) => ({ circuit, counted: true }));
    setCount({ ...answer, pools, after: position.moves });
  }

  /** @param {Circuit[]} [pools] */
  function begin(pools) {
    tracing.clear();
    attempt(recount(pools?.map((circuit) => ({ circuit, counted: true })) ?? null));
  }

  if (!count) return { begin };
  const { pools } = count;
  const outlines = pools.map(({ circuit, counted }) => ({
    circuit,
    player: dotAt(position, circuit[0]),
    faint: !counted,
  }));
  const toggles = outlines.map(({ circuit, player, faint }, index) =>
    checkbox(
      t("count.pool", { name: names[player], point: pointName(circuit[0], view.height) }),
      !faint,
      (counted) => attempt(recount(pools.with(index, { circuit, counted }))),
    ),
  );
  const finish = async () =>
    (await table.act("finish", { pools: counted(pools) })) && setCount(null);
  const prompt = div(
    { class: "card stack" },
    outcomeLine(count, names),
    div(
      { class: "row" },
      action(t("cancel"), () => setCount(null)),
      mainAction(t(table.mine.length === names.length ? "count.finish" : "count.offer"), finish),
    ),
    toggles,
    p({ class: "note" }, t("count.help")),
  );
  const marks = { outlines, trace: tracing.mark };
  return {
    begin,
    prompt,
    board: { marks, mover: null, onPick: tracing.pick, tracing: tracing.gesture },
  };
}

/** @param {Pool[]} pools */
const counted = (pools) => pools.filter((pool) => pool.counted).map((pool) => pool.circuit);
