// No edit may make a move illegal. In the main line, the record could not even be saved.

import { query, Refusal } from "../../lib/api.js";
import { applied } from "../inputs.js";

/**
 * @import { Input } from "../inputs.js"
 * @import { Place } from "../tree.js"
 */

/**
 * The same edit, once the referee has replayed the record that it leads to.
 * @param {Place} place
 * @param {Input} input
 * @returns {Promise<Input>}
 */
export async function checked(place, input) {
  const { record } = applied(place, input);
  await query("/page/study/check", { record, former_setup: place.record.setup ?? [] }).catch(
    (error) => {
      const message = error instanceof Refusal && error.body.message;
      throw message ? new Refusal({ code: "illegal_edit", message }) : error;
    },
  );
  return /** @type {Input} */ ({ ...input, checked: true });
}
