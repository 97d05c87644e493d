import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../lib/hooks.js";
import { div, p } from "../lib/html.js";
import { pointName, samePoint } from "../lib/points.js";
import { go } from "../lib/router.js";
import { t } from "../lib/words.js";
import { choose, startAgainst } from "../screens/choices.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { Exercise } from "./exercise.js";
import { markSolved } from "./progress.js";

/**
 * @typedef {{play?: Point, shown?: boolean, reply?: Point, action?: string}} Stage
 * @typedef {{id: string, rules: string, diagram: string[], steps: Stage[]}} Lesson
 */

/** @returns {{data?: Lesson[], fault?: string}} */
export const useLessons = () => useAnswer("/web/learn/lessons.json");

/** @param {{id: string}} props */
export function LessonScreen({ id }) {
  const { data: lessons, fault } = useLessons();
  if (!lessons) return fault ? h(Message, { text: fault }) : null;
  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index < 0) return h(Message, { text: t("no_page") });
  return h(Teaching, { key: id, lesson: lessons[index], next: lessons[index + 1] });
}

/** @param {{lesson: Lesson, next?: Lesson}} props */
function Teaching({ lesson, next }) {
  const record = useMemo(() => recordOf(lesson), [lesson]);
  const [done, setDone] = useState(0);
  const [missedAt, setMissedAt] = useState(-1);
  const stage = lesson.steps.at(done);
  const added = lesson.steps
    .slice(0, done)
    .flatMap(({ play, reply, action }) => [
      { point: play, action },
      ...(reply ? [{ point: reply }] : []),
    ]);

  function advance() {
    setDone(done + 1);
    if (done + 1 === lesson.steps.length) markSolved(`lesson:${lesson.id}`);
  }

  /** @param {Point} point */
  function onPick(point) {
    if (samePoint(point, stage?.play)) return advance();
    setMissedAt(done);
    return t("lesson.not_there");
  }

  const target = (stage?.shown || missedAt === done) && stage?.play;
  const playLevelOne = () => {
    choose({ level: 1 });
    startAgainst("computer");
  };
  const prompt = () =>
    stage
      ? [
          p(null, t(`lesson.${lesson.id}.${done + 1}`)),
          target &&
            p({ class: "note" }, t("lesson.marked", { point: pointName(target, record.height) })),
          stage.action && mainAction(t(stage.action), advance),
        ]
      : [
          p(null, t(`lesson.${lesson.id}.end`)),
          div(
            { class: "row" },
            next
              ? mainAction(t("lesson.next"), () => go(`lesson/${next.id}`))
              : mainAction(t("puzzles"), () => go("puzzle")),
            action(t("home.computer"), playLevelOne),
          ),
        ];
  return h(Exercise, {
    title: t(`lesson.${lesson.id}`),
    record,
    added,
    marks: { targets: target ? [target] : [] },
    onPick: stage?.play ? onPick : null,
    prompt,
  });
}

/**
 * In a diagram, A is the learner's dot, B the rival's, and a the learner's captive one.
 * @param {Lesson} lesson
 */
function recordOf({ rules, diagram }) {
  const rows = diagram.map((row) => row.split(" "));
  const dots = rows.flatMap((row, y) => row.map((symbol, x) => ({ symbol, point: [x, y] })));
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
