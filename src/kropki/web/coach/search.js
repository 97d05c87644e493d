// Following the search of one position, which the host makes a slice at a time.

import { call, OVERLOADED, Refusal, sleep } from "../lib/api.js";

/**
 * @typedef {object} Findings
 * @property {BestMove[]} choices best first
 * @property {number[]} win each player's chance
 * @property {boolean} grounds the engine would ground rather than put a dot
 * @property {number} visits
 *
 * @typedef {object} Search
 * @property {"thinking" | "loading" | "waiting" | "replaced" | "done"} status
 * @property {Findings} [found]
 * @property {number} [progress] from 0 to 1, of the thinking or of the engine's loading
 */

/** After so much thinking it stops, to spare the battery and the server. */
export const THINKING_SECONDS = 20;
const POLL_MS = 300;
const TIMEOUT_MS = 20_000;

/**
 * Report after each slice, until the search is done or another tab has taken the engine.
 * @param {{record: GameRecord, player: number}} question
 * @param {AbortSignal} signal after which nothing more is reported
 * @param {(search: Search) => void} show
 * @param {Findings} [found] what an earlier search of this position found
 */
export async function followSearch(question, signal, show, found) {
  for (let done = 0, seconds = 0; ; ) {
    while (document.hidden && !signal.aborted) await sleep(POLL_MS);
    const options = { signal, timeoutMs: TIMEOUT_MS, quiet: true };
    const answer = await call(`/page/study/analysis?done=${done}`, question, options).catch(
      (error) => {
        if (error instanceof Refusal && OVERLOADED.includes(error.body.code)) {
          return { status: "waiting" };
        }
        throw error;
      },
    );
    if (answer.status === "found") {
      [done, seconds] = [done + 1, seconds + answer.seconds];
      // A busy host may have had to drop its tree, and a weaker result must not replace a better.
      if (answer.visits >= (found?.visits ?? 0)) found = answer;
      if (!answer.choices.length || seconds >= THINKING_SECONDS) break;
      show({ status: "thinking", found, progress: seconds / THINKING_SECONDS });
    } else if (answer.status === "replaced" && done) {
      // Of two tabs, the one that has only just begun tries again, and so keeps the engine.
      return show({ status: "replaced", found });
    } else {
      const status = answer.status === "replaced" ? "thinking" : answer.status;
      show({ status, found, progress: answer.progress ?? seconds / THINKING_SECONDS });
      await sleep(POLL_MS);
    }
  }
  show({ status: "done", found });
}
