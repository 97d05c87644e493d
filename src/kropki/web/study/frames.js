// The positions along a path, fetched once, so that stepping through them is instant.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { changed, NO_POSITION } from "../board/position.js";
import { explain, query } from "../lib/api.js";
import { say } from "../lib/words.js";
import { bareRecord, moveKey, startKey } from "./tree.js";

/**
 * @import { Node } from "./tree.js"
 *
 * @typedef {object} Fetched
 * @property {string} start
 * @property {string[]} keys of the steps
 * @property {Frame[]} frames
 * @property {string | null} error
 * @property {boolean} [failed]
 */

/**
 * @param {GameRecord} record
 * @param {Node[]} path
 * @returns {{frames: Frame[], stale: boolean, error: string | null, retry?: () => void}} the start,
 *   then the position after each step, as far as they are known. They are `stale` while those of a
 *   changed set-up are on their way. `retry` is there if a request has failed.
 */
export function useFrames(record, path) {
  const [fetched, setFetched] = useState(
    /** @type {Fetched} */ ({ start: "", keys: [], frames: [], error: null }),
  );
  const start = useMemo(() => startKey(record), [record]);
  const stale = start !== fetched.start;
  const keys = useMemo(() => path.map(({ step }) => moveKey(step) + step.sgf?.PL), [path]);
  const differs = keys.findIndex((key, index) => key !== fetched.keys[index]);
  const frames = fetched.frames.slice(0, (differs < 0 ? keys.length : differs) + 1);
  const lacking = stale || frames.length <= keys.length;
  const error = differs < 0 && lacking && !stale ? fetched.error : null;

  // A new move aborts no request, or on a slow connection fast play would never get an answer.
  const inFlight = useRef(/** @type {AbortController | null} */ (null));
  useEffect(() => () => inFlight.current?.abort(), []);
  useEffect(() => {
    if (!lacking || error || inFlight.current) return;
    inFlight.current = new AbortController();
    fetchRest(bareRecord(record, path), stale ? [] : frames, inFlight.current.signal).then(
      (found) => {
        inFlight.current = null;
        setFetched({ start, keys, ...found });
      },
    );
  });

  const retry = () => setFetched({ ...fetched, error: null });
  return { frames, stale, error, retry: error && fetched.failed ? retry : undefined };
}

/**
 * @param {GameRecord} record
 * @param {Frame[]} known
 * @param {AbortSignal} signal
 */
async function fetchRest(record, known, signal) {
  const frames = [...known];
  try {
    const answer = await query(`/page/study/frames?known=${known.length}`, { record }, { signal });
    for (const { view, ...changes } of answer.frames) {
      // Each set-up gets a list of moves of its own, since overlays know a position by that list.
      const position = changed(frames.at(-1)?.position ?? { ...NO_POSITION, moves: [] }, changes);
      frames.push({ view, position });
    }
    return { frames, error: answer.fault && say(answer.fault) };
  } catch (error) {
    return { frames, error: explain(error), failed: true };
  }
}
