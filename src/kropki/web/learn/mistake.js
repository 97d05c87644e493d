// A costly move from one's own game, as a puzzle. Any try but the best move goes to the engine.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { dangerMarks, reasonText } from "../coach/reasons.js";
import { call, explain } from "../lib/api.js";
import { useAnswerTo, useRequest } from "../lib/hooks.js";
import { note, p, row, strong } from "../lib/html.js";
import { pointName, samePoint } from "../lib/points.js";
import { go } from "../lib/router.js";
import { decimal, listOf, t } from "../lib/words.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { Exercise, Failure } from "./exercise.js";
import { markSolved, useAnswers, useProgress } from "./progress.js";

/**
 * @import { Mistake } from "./progress.js"
 *
 * @typedef {object} Verdict
 * @property {boolean} good
 * @property {Move} [move] the try, with the circuits that it allows
 * @property {number} [loss]
 * @property {import("../coach/reasons.js").Reason | null} [reason]
 * @property {Move[]} [line] what would follow
 */

/** @param {{review: string, depth: string}} props */
export function MistakeScreen({ review, depth }) {
  const path = `/page/reviews/${review}/${depth}`;
  const name = `mistake:${review}:${depth}`;
  const position = useRequest(path);
  const progress = useProgress();
  const about = progress.mistakes.find((mistake) => mistake.name === name)?.about;
  if (about && position.data) return h(Solving, { path, name, about, record: position.data });
  if (progress.loaded && !about) return h(Message, { text: t("no_page") });
  const { error, reload } = progress.error ? progress : position;
  return error ? h(Failure, { error, onRetry: reload }) : null;
}

/** @param {{path: string, name: string, about: Mistake, record: GameRecord}} props */
function Solving({ path, name, about, record }) {
  const [[tried], setTries] = useAnswers(name, () => true);
  const [hinted, setHinted] = useState(false);
  /** @type {{verdict?: Verdict, error?: string} | undefined} */
  const answer = useAnswerTo(tried && { point: tried }, (question, signal) =>
    call(path, question, { signal }).then(
      (verdict) => ({ verdict }),
      (error) => ({ error: explain(error, record.height) }),
    ),
  );
  /** @type {Verdict | undefined} */
  const verdict = answer?.verdict ?? (samePoint(tried, about.best) ? { good: true } : undefined);
  const solved = !!verdict?.good;
  useEffect(() => {
    if (solved) markSolved(name);
  }, [solved, name]);

  const { height } = record;
  const { reason, line = [], loss = 0 } = verdict ?? {};
  const points = listOf(line.map(({ point }) => pointName(point, height)));
  const prompt = () => [
    p(null, t("mistake.task", { point: pointName(about.move, height), loss: decimal(about.loss) })),
    tried &&
      !verdict &&
      p({ class: answer?.error && "error" }, answer?.error ?? t("player.thinking")),
    solved && strong(null, t("puzzle.solved")),
    verdict?.good === false && [
      strong({ class: "error" }, t("mistake.wrong")),
      p(null, reason && `${reasonText(reason)} `, t("review.loss", { loss: decimal(loss) })),
    ],
    hinted && !tried && note(t("said.hint", { point: pointName(about.best, height) })),
    row(
      !tried && action(t("hint"), () => setHinted(true)),
      tried && !solved && mainAction(t("puzzle.again"), () => setTries([])),
      solved && mainAction(t("mistake.more"), () => go("learn")),
    ),
    points && note(t("mistake.line", { points })),
  ];
  return h(Exercise, {
    title: t("mistake.title", { number: about.number }),
    record,
    learner: about.player,
    added: tried ? [verdict?.move ?? { point: tried, player: about.player }] : [],
    marks: tried
      ? { line, dangers: dangerMarks(reason?.points) }
      : { crosses: about.move ? [about.move] : [], targets: hinted ? [about.best] : [] },
    onPick: tried ? null : (point) => setTries([point]),
    prompt,
  });
}
