// Why a move was a mistake, in words and on the board.

import { t } from "../lib/words.js";

/** @typedef {{kind: string, dots: number, moves: number, points: Point[]}} Reason */

/** @param {Reason} reason */
export const reasonText = ({ kind, dots, moves }) =>
  t(`review.${kind}`, { count: dots, within: t("within", { count: moves }) });

/** @param {Point[]} [points] */
export const dangerMarks = (points) => points?.map((point) => ({ point, moves: 1 }));
