// The lessons and the puzzles, and which of them this visitor has solved.

import { call } from "../lib/api.js";
import { useAnswer } from "../lib/hooks.js";
import { attempt } from "../ui/notices.js";

/**
 * @typedef {{number: number, move: Point | null, best: Point, loss: number}} Mistake
 * @typedef {{name: string, solved: boolean, about: Mistake | null, added: number}} Exercise
 */

export function useProgress() {
  /** @type {{data?: Exercise[], fault?: string}} */
  const { data, fault } = useAnswer("/page/progress");
  const solved = new Set(data?.filter((exercise) => exercise.solved).map(({ name }) => name));
  const mistakes = data?.filter((exercise) => exercise.about) ?? [];
  return { loaded: data !== undefined, fault, solved, mistakes };
}

/** @param {string} name */
export const markSolved = (name) => attempt(call(`/page/progress/${name}`, {}));
