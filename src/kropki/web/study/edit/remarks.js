// A review's findings, written into the record as comments and variations.

import { pointName, samePoint } from "../../lib/points.js";
import { withComment, withMove } from "../tree.js";

/**
 * @typedef {object} Remark on a step of the main line
 * @property {number} depth of the position before the step
 * @property {Point | null} move the step's point
 * @property {string} text
 * @property {Move[]} line what would have been better
 */

/**
 * The same record if it has them all already, in whichever language.
 * @param {GameRecord} record
 * @param {Remark[]} remarks
 */
export const withRemarks = (record, remarks) => remarks.reduce(withRemark, record);

/**
 * @param {GameRecord} record
 * @param {Remark} remark
 */
function withRemark(record, { depth, move, text, line }) {
  const step = record.moves[depth];
  if (!step || (move && !samePoint(step.point, move))) return record;
  const branched = line.reduce(withMove, { record, line: 0, depth }).record;
  const { comment = "" } = step;
  const namesBetter = new RegExp(`\\b${pointName(line[0]?.point, record.height)}\\b`).test(comment);
  if (comment.includes(text) || (branched === record && namesBetter)) return branched;
  const place = { record: branched, line: 0, depth: depth + 1 };
  return withComment(place, comment ? `${comment}\n\n${text}` : text);
}
