// A costly move from one's own game, as a puzzle. The engine judges any answer but its own.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, explain } from "../lib/api.js";
import { useRequest } from "../lib/hooks.js";
import { div, p, strong } from "../lib/html.js";
import { pointName, samePoint } from "../lib/points.js";
import { go } from "../lib/router.js";
import { decimal, listOf, t } from "../lib/words.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { Exercise } from "./exercise.js";
import { Failure } from "./failure.js";
import { markSolved, useAnswers, useProgress } from "./progress.js";

/**
 * @import { Mistake } from "./progress.js"
 *
 * @typedef {object} Verdict
 * @property {boolean} good
 * @property {Move} [move] the try, with the circuits that it allows
 * @property {number} [loss]
 * @property {{kind: string, dots: number, moves: number, points: Point[]} | null} [reason]
 * @property {Move[]} [line] what would follow
 */

/** @param {{review: string, depth: string}} props */
export function MistakeScreen({ review, depth }) {
  const path = `/page/reviews/${encodeURIComponent(review)}/${encodeURIComponent(depth)}`;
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
  const answer = useVerdict(path, tried, record.height);
  /** @type {Verdict | undefined} */
  const verdict = answer.verdict ?? (samePoint(tried, about.best) ? { good: true } : undefined);
  const solved = !!verdict?.good;
  useEffect(() => {
    if (solved) markSolved(name);
  }, [solved, name]);

  /** @param {Point | null | undefined} point */
  const named = (point) => (point ? pointName(point, record.height) : "–");
  const { reason, line = [], loss = 0 } = verdict ?? {};
  const because =
    reason &&
    t(`review.${reason.kind}`, {
      count: reason.dots,
      within: t("within", { count: reason.moves }),
    });
  const prompt = () => [
    p(null, t("mistake.task", { point: named(about.move), loss: decimal(about.loss) })),
    tried &&
      !verdict &&
      p({ class: answer.error && "error" }, answer.error ?? t("player.thinking")),
    solved && strong(null, t("puzzle.solved")),
    verdict?.good === false && [
      strong({ class: "error" }, t("mistake.wrong")),
      p(null, because && `${because} `, t("review.loss", { loss: decimal(loss) })),
    ],
    hinted && !tried && p({ class: "note" }, t("said.hint", { point: named(about.best) })),
    div(
      { class: "row" },
      !tried && action(t("hint"), () => setHinted(true)),
      tried && !solved && mainAction(t("puzzle.again"), () => setTries([])),
      solved && mainAction(t("mistake.more"), () => go("learn")),
    ),
    line.length > 0 &&
      p(
        { class: "note" },
        t("mistake.line", { points: listOf(line.map((move) => named(move.point))) }),
      ),
  ];
  return h(Exercise, {
    title: t("mistake.title", { number: about.number }),
    record,
    learner: about.player,
    added: tried ? [verdict?.move ?? { point: tried, player: about.player }] : [],
    marks: tried
      ? { line, dangers: reason?.points.map((point) => ({ point, moves: 1 })) }
      : { crosses: about.move ? [about.move] : [], targets: hinted ? [about.best] : [] },
    onPick: tried ? null : (point) => setTries([point]),
    prompt,
  });
}

/**
 * @param {string} path
 * @param {Point | null | undefined} point
 * @param {number} height
 * @returns {{verdict?: Verdict, error?: string}}
 */
function useVerdict(path, point, height) {
  const [found, setFound] = useState({ point });
  useEffect(() => {
    if (!point) return;
    const request = new AbortController();
    call(path, { point }, { signal: request.signal })
      .then(
        (verdict) => ({ verdict }),
        (error) => ({ error: explain(error, height) }),
      )
      .then((answer) => setFound({ point, ...answer }));
    return () => request.abort();
  }, [path, point, height]);
  return found.point === point ? /** @type {{}} */ (found) : {};
}
