// A record whose main line is illegal could not be saved, so no edit may make it so.

import { query, Refusal } from "../../lib/api.js";
import { applied } from "../inputs.js";
import { bareRecord, pathOf } from "../tree.js";

/**
 * @import { Input } from "../inputs.js"
 * @import { Place } from "../tree.js"
 */

/**
 * The same edit, once the referee has replayed the main line that it leads to.
 * @param {Place} place
 * @param {Input} input
 * @returns {Promise<Input>}
 */
export async function checked(place, input) {
  const { record } = applied(place, input);
  await query("/page/study/endings", { record: bareRecord(record, pathOf(record, 0)) }).catch(
    (error) => {
      const message = error instanceof Refusal && error.body.message;
      throw message ? new Refusal({ code: "illegal_main_line", message }) : error;
    },
  );
  return /** @type {Input} */ ({ ...input, checked: true });
}
