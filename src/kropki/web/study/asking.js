// Questions about a record. They change nothing, so they can be asked again whatever went wrong.

import { call, Refusal } from "../lib/api.js";

/** Refusals that may not come a second time. `call` itself outlasts a lost link. */
const PASSING = ["busy", "proxy", "too_fast", "too_much_work"];
const PAUSES_MS = [500, 1000, 2000, 4000];

/**
 * Like `call`, with a few more tries while the server is overloaded.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 */
export async function ask(path, body, signal) {
  for (const pause of PAUSES_MS) {
    try {
      return await call(path, body, { signal });
    } catch (error) {
      if (!(error instanceof Refusal && PASSING.includes(error.body.code))) throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  return call(path, body, { signal });
}
