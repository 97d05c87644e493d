// The positions along a path, fetched once, so that stepping through them is instant.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { changed, NO_POSITION } from "../board/position.js";
import { explain, query } from "../lib/api.js";
import { say } from "../lib/words.js";
import { bareRecord, moveKey } from "./tree.js";

/**
 * @import { Node } from "./tree.js"
 * @typedef {Frame & {annotations: Annotation[] | null}} StudyFrame null if there are too many
 * @typedef {{keys: string[], frames: StudyFrame[], error: string | null, failed?: boolean}} Fetched
 */

/**
 * @param {GameRecord} record
 * @param {Node[]} path
 * @returns {{frames: StudyFrame[], error: string | null, retry?: () => void}} the start, then the
 *   position after each step, as far as they are known. `retry` is there if a request has failed.
 */
export function useFrames(record, path) {
  const [fetched, setFetched] = useState(
    /** @type {Fetched} */ ({ keys: [], frames: [], error: null }),
  );
  const keys = useMemo(
    () => path.map(({ step }) => moveKey(step) + JSON.stringify(step.sgf)),
    [path],
  );
  const differs = keys.findIndex((key, index) => key !== fetched.keys[index]);
  const frames = fetched.frames.slice(0, (differs < 0 ? keys.length : differs) + 1);
  const lacking = frames.length <= keys.length;
  const error = differs < 0 && lacking ? fetched.error : null;

  // A new move aborts no request, or on a slow connection fast play would never get an answer.
  const inFlight = useRef(/** @type {AbortController | null} */ (null));
  useEffect(() => () => inFlight.current?.abort(), []);
  useEffect(() => {
    if (!lacking || error || inFlight.current) return;
    inFlight.current = new AbortController();
    fetchRest(bareRecord(record, path), frames, inFlight.current.signal).then((found) => {
      inFlight.current = null;
      setFetched({ keys, ...found });
    });
  });

  const retry = () => setFetched({ ...fetched, error: null });
  return { frames, error, retry: error && fetched.failed ? retry : undefined };
}

/**
 * @param {GameRecord} record
 * @param {StudyFrame[]} known
 * @param {AbortSignal} signal
 */
async function fetchRest(record, known, signal) {
  const frames = [...known];
  try {
    const answer = await query(`/page/study/frames?known=${known.length}`, { record }, { signal });
    for (const { view, marks, ...changes } of answer.frames) {
      const position = changed(frames.at(-1)?.position ?? NO_POSITION, changes);
      frames.push({ view, position, annotations: marks });
    }
    return { frames, error: answer.fault && say(answer.fault) };
  } catch (error) {
    return { frames, error: explain(error), failed: true };
  }
}
