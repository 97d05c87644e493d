// A puzzle of the collection. Its tree of answers holds every right move.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../lib/hooks.js";
import { div, p, strong } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { go, replaceRoute } from "../lib/router.js";
import { halves, listOf, t } from "../lib/words.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { Exercise } from "./exercise.js";
import { markSolved, useProgress } from "./progress.js";

/**
 * @typedef {{[point: string]: {reply: Point | null, answers: Answers}}} Answers
 * @typedef {{kind: string, amount: number, moves: number, points?: Point[]}} Goal
 * @typedef {{id: string, grade: number, rules: string, record: GameRecord, goal: Goal, answers: Answers}} Puzzle
 */

/** @returns {{data?: Puzzle[], fault?: string}} */
export const usePuzzles = () => useAnswer("/web/learn/puzzles.json");

/**
 * With no id, the first that is not solved yet.
 * @param {{id: string}} props
 */
export function PuzzleScreen({ id }) {
  const { data: puzzles, fault } = usePuzzles();
  const { loaded, solved } = useProgress();
  const open = puzzles?.filter((puzzle) => !solved.has(`puzzle:${puzzle.id}`));
  const first = !id && loaded && puzzles && (open?.[0] ?? puzzles[0]).id;
  useEffect(() => {
    if (first) replaceRoute(`puzzle/${first}`);
  }, [first]);
  if (!puzzles || !id) return fault ? h(Message, { text: fault }) : null;
  const index = puzzles.findIndex((puzzle) => puzzle.id === id);
  if (index < 0) return h(Message, { text: t("no_page") });
  const next = open?.find((puzzle) => puzzles.indexOf(puzzle) > index);
  return h(Solving, { key: id, puzzle: puzzles[index], number: index + 1, next });
}

/** @param {{puzzle: Puzzle, number: number, next?: Puzzle}} props */
function Solving({ puzzle, number, next }) {
  const { goal, record } = puzzle;
  const start = {
    added: /** @type {Move[]} */ ([]),
    answers: puzzle.answers,
    wrong: false,
    hinted: false,
  };
  const [{ added, answers, wrong, hinted }, setState] = useState(start);
  const solved = !wrong && !Object.keys(answers).length;

  /** @param {Point} point */
  function onPick(point) {
    const right = answers[point.join()];
    const reply = right?.reply ? [{ point: right.reply }] : [];
    setState({
      added: [...added, { point }, ...reply],
      answers: right?.answers ?? {},
      wrong: !right,
      hinted: false,
    });
    if (right && !Object.keys(right.answers).length) markSolved(`puzzle:${puzzle.id}`);
  }

  const hint = hinted
    ? [/** @type {Point} */ (Object.keys(answers)[0].split(",").map(Number))]
    : [];
  const guarded = goal.kind === "save" ? (goal.points ?? []) : [];
  /** @param {Point[]} points */
  const named = (points) => listOf(points.map((point) => pointName(point, record.height)));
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
    wrong && strong({ class: "fault" }, t("puzzle.wrong")),
    !solved && !wrong && added.length > 0 && strong(null, t("puzzle.go_on")),
    hinted && p({ class: "note" }, t("said.hint", { point: named(hint) })),
    div(
      { class: "row" },
      wrong && mainAction(t("puzzle.again"), () => setState(start)),
      !wrong &&
        !solved &&
        action(t("hint"), () => setState({ added, answers, wrong, hinted: true })),
      (solved ? mainAction : action)(t("puzzle.next"), goOn),
    ),
  ];
  return h(Exercise, {
    title: t("puzzle.title", { number, grade: puzzle.grade }),
    record,
    added,
    marks: { targets: hint, dangers: guarded.map((point) => ({ point, moves: 1 })) },
    onPick: solved || wrong ? null : onPick,
    prompt,
  });
}
