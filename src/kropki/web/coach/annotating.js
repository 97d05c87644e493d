// "Add to the study": a finished review as comments and variations, in the person's language.

import { useMemo } from "preact/hooks";
import { pointName } from "../lib/points.js";
import { decimal, t } from "../lib/words.js";
import { enter } from "../study/current.js";
import { withRemarks } from "../study/edit/remarks.js";
import { action } from "../ui/controls.js";
import { reasonText } from "./reasons.js";

/** @import { Mistake } from "./review.js" */

/** @param {{record: GameRecord, mistakes: Mistake[]}} props */
export function AnnotateButton({ record, mistakes }) {
  const remarks = mistakes.map(({ depth, move, best, loss, line, reason }) => {
    const sentences = [
      `${t("review.loss", { loss: decimal(loss) })}.`,
      reason && reasonText(reason),
      best && t("review.better", { point: pointName(best, record.height) }),
    ];
    return { depth, move, line, text: sentences.filter(Boolean).join(" ") };
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: `remarks` follow from these.
  const added = useMemo(() => withRemarks(record, remarks) === record, [record, mistakes]);
  const add = () => enter({ kind: "remarks", remarks });
  return action(t(added ? "review.added" : "review.add"), add, { disabled: added });
}
