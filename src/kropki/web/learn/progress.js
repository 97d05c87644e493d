// Which lessons and puzzles this visitor has solved, and how far they are in an unfinished one.

import { useEffect } from "preact/hooks";
import { explain, Refusal } from "../lib/api.js";
import { useLatest, useRequest } from "../lib/hooks.js";
import { deliver, outbox } from "../lib/outbox.js";
import { rememberedInTab, useStore } from "../lib/store.js";
import { notice } from "../ui/notices.js";

/**
 * @typedef {{number: number, player?: number, move: Point | null, best: Point, loss: number}} Mistake
 * @typedef {{name: string, solved: boolean, about: Mistake | null, added: number}} Exercise
 */

const PATH = "/page/progress";
const REFRESH_MS = 3000;
const RESEND_MS = 3000;

/** What this page has sent as solved. The server's list may not have it yet. */
const reported = new Set();
outbox.subscribe((entries) => {
  for (const { path } of entries) {
    if (path.startsWith(`${PATH}/`)) reported.add(path.slice(PATH.length + 1));
  }
});

export function useProgress() {
  /** @type {{data?: Exercise[], error?: string, reload: () => void}} */
  const { data, error, reload } = useRequest(PATH);
  const stored = data?.filter((exercise) => exercise.solved).map(({ name }) => name);
  const solved = new Set([...(stored ?? []), ...reported]);
  const mistakes = data?.filter(({ name, about }) => about && name.startsWith("mistake:")) ?? [];
  const reviewing = !!data?.some(({ name, about }) => about && name.startsWith("review:"));
  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer starts a new wait.
  useEffect(() => {
    if (!reviewing) return;
    const timer = setTimeout(reload, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [data]);
  return { loaded: data !== undefined, error, reload, solved, mistakes, reviewing };
}

/** @param {string} name */
export function markSolved(name) {
  deliver(`${PATH}/${name}`, {}).catch((error) => {
    // A bare error page, as from a proxy, is not the server's refusal, so try again later.
    const isErrorPage = error instanceof Refusal && error.body.code === "status";
    if (isErrorPage) setTimeout(() => markSolved(name), RESEND_MS);
    else notice.set(explain(error));
  });
}

/** For each exercise that is open or unfinished, the learner's points, with null for a button. */
const begun = rememberedInTab("exercises", /** @type {Record<string, (Point | null)[]>} */ ({}));

/**
 * The answers given so far, which outlast a reload and a visit to another screen.
 * @param {string} name
 * @param {(answers: (Point | null)[]) => boolean} isOver whether the next visit should start afresh
 * @returns {[(Point | null)[], (answers: (Point | null)[]) => void]}
 */
export function useAnswers(name, isOver) {
  const answers = useStore(begun)[name] ?? [];
  const over = useLatest(isOver(answers));
  useEffect(
    () => () => {
      const { [name]: _, ...others } = begun.value;
      if (over.current) begun.set(others);
    },
    [name],
  );
  return [answers, (next) => begun.set({ ...begun.value, [name]: next })];
}
