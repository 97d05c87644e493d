import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useRequest } from "../lib/hooks.js";
import { note, p, row } from "../lib/html.js";
import { pointName, samePoint } from "../lib/points.js";
import { go } from "../lib/router.js";
import { t } from "../lib/words.js";
import { startFirstGame } from "../new-game/choices.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { Exercise, Failure } from "./exercise.js";
import { markSolved, useAnswers } from "./progress.js";

/**
 * @typedef {object} Stage
 * @property {Point} [play] the right answer on which the later stages build
 * @property {Point[]} [also] the other right answers
 * @property {boolean} [keep] whether the later stages hold after those too
 * @property {boolean} [shown] whether `play` is marked from the start
 * @property {Point} [reply]
 * @property {string} [action] a button in place of a dot
 *
 * @typedef {{id: string, rules: string, diagram: string[], steps: Stage[]}} Lesson
 */

/** @returns {{data?: Lesson[], error?: string, reload: () => void}} */
export const useLessons = () => useRequest("learn/lessons.json");

/** @param {{id: string}} props */
export function LessonScreen({ id }) {
  const { data: lessons, error, reload } = useLessons();
  if (!lessons) return error ? h(Failure, { error, onRetry: reload }) : null;
  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index < 0) return h(Message, { text: t("no_page") });
  return h(Teaching, { key: id, lesson: lessons[index], next: lessons[index + 1] });
}

/** @param {{lesson: Lesson, next?: Lesson}} props */
function Teaching({ lesson, next }) {
  const record = useMemo(() => recordOf(lesson), [lesson]);
  const { steps } = lesson;
  const name = `lesson:${lesson.id}`;
  const [answers, setAnswers] = useAnswers(name, (given) => given.length >= steps.length);
  const done = Math.min(answers.length, steps.length);
  const stage = steps.at(done);
  const [missedAt, setMissedAt] = useState(-1);
  // A right answer that the later stages do not fit. It is shown, and then replaced by `play`.
  const [alternative, setAlternative] = useState(/** @type {Point | null} */ (null));
  const added = steps
    .slice(0, done)
    .flatMap(({ reply, action }, index) => [
      { point: answers[index] ?? undefined, action },
      ...(reply ? [{ point: reply }] : []),
    ]);

  /** @param {Point | null} answer */
  function advance(answer) {
    setAlternative(null);
    setAnswers([...answers, answer]);
    if (done + 1 === steps.length) markSolved(name);
  }

  /** @param {Point} point */
  function onPick(point) {
    const isOther = stage?.also?.some((other) => samePoint(point, other));
    if (samePoint(point, stage?.play) || (isOther && stage?.keep)) return advance(point);
    if (isOther) return setAlternative(point);
    setMissedAt(done);
    return t("lesson.not_there");
  }

  function restart() {
    setAlternative(null);
    setMissedAt(-1);
    setAnswers([]);
  }

  const target = (stage?.shown || missedAt === done || alternative) && stage?.play;
  const marked = { point: target && pointName(target, record.height) };
  function prompt() {
    if (!stage) {
      const onwards = next
        ? mainAction(t("lesson.next"), () => go(`lesson/${next.id}`))
        : mainAction(t("puzzles"), () => go("puzzle"));
      return [
        p(null, t(`lesson.${lesson.id}.end`)),
        row(onwards, action(t("home.computer"), startFirstGame)),
      ];
    }
    if (alternative && target) {
      return [
        p(null, t("lesson.also_right", marked)),
        mainAction(t("lesson.go_on"), () => advance(target)),
      ];
    }
    return [
      p(null, t(`lesson.${lesson.id}.${done + 1}`)),
      target && note(t("lesson.marked", marked)),
      stage.action && mainAction(t(stage.action), () => advance(null)),
    ];
  }
  return h(Exercise, {
    title: t(`lesson.${lesson.id}`),
    record,
    added: alternative ? [...added, { point: alternative }] : added,
    marks: { targets: target ? [target] : [] },
    onPick: stage?.play && !alternative ? onPick : null,
    prompt,
    exit: done > 0 && action(t("lesson.restart"), restart),
  });
}

/**
 * In a diagram, A is the learner's dot, B the rival's, and a the learner's captive one.
 * @param {Lesson} lesson
 */
function recordOf({ rules, diagram }) {
  const rows = diagram.map((row) => row.split(" "));
  const dots = rows.flatMap((row, y) =>
    row.map((symbol, x) => ({ symbol, point: /** @type {Point} */ ([x, y]) })),
  );
  // Start dots enclose as they are laid, so a captive comes before its ring.
  const setup = [..."aBA"].flatMap((wanted) =>
    dots
      .filter(({ symbol }) => symbol === wanted)
      .map(({ point }) => ({ player: Number(wanted === "B"), point })),
  );
  const players = [{ name: "" }, { name: "" }];
  const size = { width: rows[0].length, height: rows.length };
  return { format: "kropki", version: 1, ...size, rules, players, setup, moves: [] };
}
