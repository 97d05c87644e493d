// The positions along a path, fetched once, so that stepping through them is instant.

import { useEffect, useMemo, useState } from "preact/hooks";
import { changed, NO_POSITION } from "../board/position.js";
import { call, explain } from "../lib/api.js";
import { translated } from "../lib/messages.js";
import { moveKey, recordOf } from "./tree.js";

/**
 * @import { Node } from "./tree.js"
 * @typedef {{keys: string[], frames: Frame[], fault: string | null}} Fetched
 */

/**
 * @param {GameRecord} record
 * @param {Node[]} path
 * @returns {{frames: Frame[], fault: string | null}}
 *   the start, then the position after each step, as far as they are known
 */
export function useFrames(record, path) {
  const [fetched, setFetched] = useState(
    /** @type {Fetched} */ ({ keys: [], frames: [], fault: null }),
  );
  const keys = useMemo(() => path.map((node) => moveKey(node.step)), [path]);
  const differs = keys.findIndex((key, index) => key !== fetched.keys[index]);
  const frames = fetched.frames.slice(0, (differs < 0 ? keys.length : differs) + 1);
  const wanted = keys.join();

  // biome-ignore lint/correctness/useExhaustiveDependencies: only other moves need other frames.
  useEffect(() => {
    if (frames.length > keys.length) return;
    let current = true;
    call(`/page/study/frames?known=${frames.length}`, { record: recordOf(record, path) }).then(
      (answer) => {
        const all = [...frames];
        for (const { view, ...changes } of answer.frames) {
          all.push({ view, position: changed(all.at(-1)?.position ?? NO_POSITION, changes) });
        }
        const fault = answer.fault && translated(answer.fault);
        if (current) setFetched({ keys, frames: all, fault });
      },
      (error) => current && setFetched({ keys, frames, fault: explain(error) }),
    );
    return () => {
      current = false;
    };
  }, [wanted]);

  return { frames, fault: differs < 0 && frames.length <= keys.length ? fetched.fault : null };
}
