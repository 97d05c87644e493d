// A costly move from one's own game, as a puzzle. The engine judges any answer but its own.

import { h } from "preact";
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useAnswer } from "../lib/hooks.js";
import { div, p, strong } from "../lib/html.js";
import { pointName, samePoint } from "../lib/points.js";
import { go } from "../lib/router.js";
import { decimal, t } from "../lib/words.js";
import { Message } from "../screens/message.js";
import { action, mainAction } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { Exercise } from "./exercise.js";
import { markSolved, useProgress } from "./progress.js";

/** @param {{review: string, depth: string}} props */
export function MistakeScreen({ review, depth }) {
  const path = `/page/reviews/${encodeURIComponent(review)}/${encodeURIComponent(depth)}`;
  const name = `mistake:${review}:${depth}`;
  const { data: record, fault } = useAnswer(path);
  const { loaded, mistakes } = useProgress();
  const [tried, setTried] = useState(/** @type {{point: Point, good?: boolean} | null} */ (null));
  const [hinted, setHinted] = useState(false);
  const about = mistakes.find((mistake) => mistake.name === name)?.about;
  if (fault || (loaded && !about)) return h(Message, { text: t("no_page") });
  if (!record || !about) return null;

  /** @param {Point} point */
  const judge = async (point) => {
    setTried({ point });
    const known = [about.best, about.move].some((other) => samePoint(point, other));
    const verdict = known
      ? { good: samePoint(point, about.best) }
      : await attempt(call(path, { point }));
    setTried(verdict ? { point, good: verdict.good } : null);
    if (verdict?.good) markSolved(name);
  };

  const played = about.move ? pointName(about.move, record.height) : "–";
  const prompt = () => [
    p(null, t("mistake.task", { point: played, loss: decimal(about.loss) })),
    tried && tried.good === undefined && p(null, t("player.thinking")),
    tried?.good && strong(null, t("puzzle.solved")),
    tried?.good === false && strong({ class: "fault" }, t("mistake.wrong")),
    hinted &&
      !tried &&
      p({ class: "note" }, t("said.hint", { point: pointName(about.best, record.height) })),
    div(
      { class: "row" },
      !tried && action(t("hint"), () => setHinted(true)),
      tried?.good === false && mainAction(t("puzzle.again"), () => setTried(null)),
      tried?.good && mainAction(t("mistake.more"), () => go("learn")),
    ),
  ];
  return h(Exercise, {
    title: t("mistake.title", { number: about.number }),
    record,
    added: tried ? [{ point: tried.point }] : [],
    marks: tried
      ? {}
      : { crosses: about.move ? [about.move] : [], targets: hinted ? [about.best] : [] },
    onPick: tried ? null : (point) => void judge(point),
    prompt,
  });
}
