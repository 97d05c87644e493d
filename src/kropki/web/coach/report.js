// Starting, stopping and following a review. The server goes on with it when nobody is looking.

import { useEffect } from "preact/hooks";
import { explain, query } from "../lib/api.js";
import { deliver } from "../lib/outbox.js";
import { Store, useStore } from "../lib/store.js";
import { update } from "../study/current.js";
import { bareRecord, pathOf } from "../study/tree.js";
import { attempt } from "../ui/notices.js";

/**
 * @import { Study } from "../study/current.js"
 * @import { Report } from "./review.js"
 */

/** It outlives the screen, so that coming back shows the review at once. */
const found = new Store(/** @type {{game?: string, report?: Report, error?: string}} */ ({}));
/** The review's key. Starts and stops wait for each other here, to reach the server in order. */
let begun = Promise.resolve(/** @type {string | undefined} */ (undefined));

/** @param {number} length how many steps of the main line */
export const startReview = (length) => update({ review: { length, going: true } });

/** @param {number} length */
export function stopReview(length) {
  update({ review: { length, going: false } });
  begun = begun.then(async (key) => {
    if (key) await attempt(deliver(`/page/reviews/${key}/stop`, {}));
    return undefined;
  });
}

/**
 * Ask for one report after another, while the review is going and on the screen.
 * @param {Study} study
 * @returns {{report?: Report, error?: string}}
 */
export function useReport({ id, place, review, seats }) {
  const latest = useStore(found);
  const game = review ? `${id} ${review.length}` : "";
  // biome-ignore lint/correctness/useExhaustiveDependencies: the reviewed moves do not change.
  useEffect(() => {
    // Deleting a reviewed move ends the review. Its report must not return for a line as long.
    if (!review) found.set({});
    const kept = found.value.game === game ? found.value.report : undefined;
    if (!review?.going || kept?.done) return;
    found.set({ game, report: kept });
    const request = new AbortController();
    const record = bareRecord(place.record, pathOf(place.record, 0).slice(0, review.length));
    follow(record, seats, request.signal, (report) => found.set({ game, report })).catch(
      (error) => {
        if (request.signal.aborted) return;
        found.set({ ...found.value, error: explain(error) });
        update({ review: { ...review, going: false } });
      },
    );
    return () => request.abort();
  }, [game, review?.going]);
  return latest.game === game ? latest : {};
}

/**
 * @param {GameRecord} record
 * @param {number[]} seats whose costliest moves become puzzles
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} show
 */
async function follow(record, seats, signal, show) {
  const params = seats.map((seat) => `seat=${seat}`).join("&");
  const starting = begun.then(
    async () => (await query(`/page/study/review?${params}`, { record })).key,
  );
  begun = starting.catch(() => undefined);
  const key = await starting;
  for (let report; !report?.done; ) {
    report = await query(`/page/reviews/${key}`, { seats }, { signal });
    show(report);
  }
}
