// A puzzle of the collection. Its tree of answers holds every right move.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { dangerMarks } from "../coach/reasons.js";
import { call } from "../lib/api.js";
import { useAnswerTo, useRequest } from "../lib/hooks.js";
import { note, p, row, strong } from "../lib/html.js";
import { go, replaceRoute } from "../lib/router.js";
import { halves, pointList, t } from "../lib/words.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { Exercise, Failure } from "./exercise.js";
import { markSolved, useAnswers, useProgress } from "./progress.js";

/**
 * @typedef {{[point: string]: {reply: Point | null, answers: Answers}}} Answers
 * @typedef {{kind: string, amount: number, moves: number, points?: Point[]}} Goal
 * @typedef {{id: string, grade: number, rules: string, record: GameRecord, goal: Goal, answers: Answers}} Puzzle
 * @typedef {{line: Point[], gain: number, moves_left: number}} Refutation
 */

/** @returns {{data?: Puzzle[], error?: string, reload: () => void}} */
export const usePuzzles = () => useRequest("learn/puzzles.json");

/**
 * With no id, the first that is not solved yet.
 * @param {{id: string}} props
 */
export function PuzzleScreen({ id }) {
  const { data: puzzles, error, reload } = usePuzzles();
  const { loaded, solved, error: noProgress, reload: reloadProgress } = useProgress();
  const open = puzzles?.filter((puzzle) => !solved.has(`puzzle:${puzzle.id}`));
  const first = !id && loaded && puzzles && (open?.[0] ?? puzzles[0]).id;
  useEffect(() => {
    if (first) replaceRoute(`puzzle/${first}`);
  }, [first]);
  if (!puzzles) return error ? h(Failure, { error, onRetry: reload }) : null;
  if (!id) return noProgress ? h(Failure, { error: noProgress, onRetry: reloadProgress }) : null;
  const index = puzzles.findIndex((puzzle) => puzzle.id === id);
  if (index < 0) return h(Message, { text: t("no_page") });
  const next = open?.find((puzzle) => puzzles.indexOf(puzzle) > index);
  return h(Solving, { key: id, puzzle: puzzles[index], number: index + 1, next });
}

/** @param {{puzzle: Puzzle, number: number, next?: Puzzle}} props */
function Solving({ puzzle, number, next }) {
  const { goal, record } = puzzle;
  const name = `puzzle:${puzzle.id}`;
  const [tries, setTries] = useAnswers(name, (given) => follow(puzzle, given).over);
  const { points, answers, wrong, over } = follow(puzzle, tries);
  const solved = over && !wrong;
  /** @type {Refutation | undefined} */
  const refutation = useAnswerTo(wrong ? { points } : null, (question, signal) =>
    attempt(call(`/page/puzzles/${puzzle.id}/refutation`, question, { signal })),
  );
  const [hintedAt, setHintedAt] = useState(-1);
  const hinted = hintedAt === tries.length && !over;

  /** @param {Point} point */
  function onPick(point) {
    setTries([...tries, point]);
    const outcome = follow(puzzle, [...tries, point]);
    if (outcome.over && !outcome.wrong) markSolved(name);
  }

  function restart() {
    setHintedAt(-1);
    setTries([]);
  }

  const hint = hinted
    ? [/** @type {Point} */ (Object.keys(answers)[0].split(",").map(Number))]
    : [];
  const guarded = goal.kind === "save" ? (goal.points ?? []) : [];
  /** @param {Point[]} points */
  const named = (points) => pointList(points, record.height);
  const task = t(`puzzle.goal.${goal.kind}`, {
    count: goal.kind === "save" ? guarded.length : goal.amount,
    amount: halves(goal.amount),
    points: named(guarded),
    within: t("within", { count: goal.moves }),
  });
  const goOn = () => go(next ? `puzzle/${next.id}` : "learn");
  const prompt = () => [
    p(null, task),
    solved && strong(null, t("puzzle.solved")),
    wrong && strong({ class: "error" }, t("puzzle.wrong")),
    refutation && p(null, refutationText(goal, refutation, named(refutation.line))),
    !over && tries.length > 0 && strong(null, t("puzzle.go_on")),
    hinted && note(t("said.hint", { point: named(hint) })),
    row(
      wrong && mainAction(t("puzzle.again"), restart),
      !over && action(t("hint"), () => setHintedAt(tries.length)),
      (solved ? mainAction : action)(t("puzzle.next"), goOn),
    ),
  ];
  return h(Exercise, {
    title: t("puzzle.title", { number, grade: puzzle.grade }),
    record,
    added: [...points, ...(refutation?.line ?? [])].map((point) => ({ point })),
    marks: {
      targets: refutation ? refutation.line.slice(-1) : hint,
      dangers: dangerMarks(guarded),
    },
    onPick: over ? null : onPick,
    prompt,
  });
}

/**
 * The solver's tries with the replies between them, and the right answers after that.
 * @param {Puzzle} puzzle
 * @param {(Point | null)[]} tries
 */
function follow({ answers }, tries) {
  const points = [];
  for (const point of tries.filter((tried) => tried !== null)) {
    const right = answers[point.join()];
    points.push(point);
    if (!right) return { points, answers, wrong: true, over: true };
    if (right.reply) points.push(right.reply);
    answers = right.answers;
  }
  return { points, answers, wrong: false, over: !Object.keys(answers).length };
}

/**
 * @param {Goal} goal
 * @param {Refutation} refutation
 * @param {string} points the names of its line
 */
function refutationText(goal, { line, gain, moves_left }, points) {
  if (goal.kind === "save") return t("puzzle.captured", { points });
  if (moves_left) return t("puzzle.defended", { point: points });
  const short = t("puzzle.short", { gain: halves(gain), amount: halves(goal.amount) });
  return line.length ? `${short} ${t("puzzle.answered", { point: points })}` : short;
}
