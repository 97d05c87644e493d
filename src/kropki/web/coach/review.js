// The review of the game on the study board: its graph, and its costliest moves first.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, explain } from "../lib/api.js";
import { useLatest } from "../lib/hooks.js";
import { button, div, h2, li, ol, p, progress, section, span, strong } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { decimal, listOf, t } from "../lib/words.js";
import { playOn } from "../study/play-on.js";
import { moveKey } from "../study/tree.js";
import { action, mainAction, penMark } from "../ui/controls.js";
import { Graph } from "./graph.js";

/**
 * @import { Study } from "../study/opening.js"
 *
 * @typedef {object} Mistake
 * @property {number} number
 * @property {number} depth of the position before it
 * @property {number} player
 * @property {Point | null} move
 * @property {Point | null} best
 * @property {number} loss
 * @property {Move[]} line
 * @property {{kind: string, dots: number, moves: number, points: Point[]} | null} reason
 *
 * @typedef {{done: boolean, progress: number, curve: [number, number[]][], mistakes: Mistake[]}} Report
 */

const SHOWN = 6;

/** Loading the engine takes a moment, which can pass before anyone asks for a review. */
export function useEngineAwake() {
  useEffect(() => void call("/page/engine", {}).catch(() => {}), []);
}

/**
 * @param {Study} place
 * @param {string[]} names
 * @param {(change: Partial<Study>) => void} update
 */
export function useReview(place, names, update) {
  const { record, reviewing } = place;
  const { report, fault } = useReport(place);
  const [hovered, setHovered] = useState(/** @type {Mistake | null} */ (null));
  useEngineAwake();
  const start = () => update({ reviewing: true });
  if (!record.moves.some((step) => step.point)) return { marks: {} };
  if (!reviewing && !report) return { marks: {}, panel: mainAction(t("review.start"), start) };

  // One's own mistakes come first, or a review against a weak level would be all about it.
  const isOwn = (/** @type {Mistake} */ { player }) => Number(place.seats.includes(player));
  const mistakes = (report?.mistakes ?? []).toSorted((a, b) => isOwn(b) - isOwn(a)).slice(0, SHOWN);
  const current = mistakes.find(({ depth }) => place.line === 0 && depth === place.depth);
  /** @param {number} depth */
  const goTo = (depth) => update({ line: 0, depth });
  const entries = mistakes.map((mistake) =>
    li(
      {
        key: mistake.depth,
        onPointerEnter: (event) => event.pointerType === "mouse" && setHovered(mistake),
        onPointerLeave: () => setHovered(null),
      },
      mistakeEntry(mistake, record, names, mistake === current, () => goTo(mistake.depth)),
    ),
  );
  const unfinished = !report?.done;
  const panel = section(
    { class: "card stack review" },
    h2(null, t("review.title")),
    unfinished &&
      div(
        { class: "row" },
        progress({ value: report?.progress ?? 0, "aria-label": t("review.progress") }),
        reviewing
          ? action(t("review.stop"), () => update({ reviewing: false }))
          : action(t("review.resume"), start),
      ),
    fault && p({ class: "fault", role: "alert" }, fault),
    report &&
      h(Graph, { report, names, length: record.moves.length, depth: place.depth, onGo: goTo }),
    ol({ class: "mistakes", "aria-label": t("review.costliest") }, entries),
    !unfinished && !entries.length && p(null, t("review.clean")),
  );
  const preview = hovered && mistakes.find(({ depth }) => depth === hovered.depth);
  const shown = preview || current;
  /** @type {Marks} */
  const marks = shown
    ? {
        crosses: shown.move ? [shown.move] : [],
        line: shown.line,
        dangers: shown.reason?.points.map((point) => ({ point, moves: 1 })),
      }
    : {};
  return { marks, panel, previewDepth: preview?.depth };
}

/**
 * @param {Mistake} mistake
 * @param {GameRecord} record
 * @param {string[]} names
 * @param {boolean} open
 * @param {() => void} onOpen
 */
function mistakeEntry(
  { number, depth, player, move, best, loss, line, reason },
  record,
  names,
  open,
  onOpen,
) {
  /** @param {Point | null | undefined} point */
  const name = (point) => (point ? pointName(point, record.height) : "–");
  const before = { ...record, moves: record.moves.slice(0, depth), variations: [] };
  const because =
    reason &&
    t(`review.${reason.kind}`, {
      count: reason.dots,
      within: t("within", { count: reason.moves }),
    });
  return [
    button(
      { type: "button", "aria-expanded": open, onClick: onOpen },
      penMark(player),
      span(
        null,
        t("study.move", {
          number,
          move: t("move.dot", { name: names[player], point: name(move) }),
        }),
      ),
      strong({ title: t("review.loss", { loss: decimal(loss) }) }, `−${decimal(loss)}`),
    ),
    open &&
      div(
        { class: "stack" },
        p(null, because && `${because} `, best && t("review.better", { point: name(best) })),
        line.length > 1 &&
          p(
            { class: "note" },
            t("review.line", { points: listOf(line.map((step) => name(step.point))) }),
          ),
        action(t("review.retry"), () => playOn(before, player)),
      ),
  ];
}

/**
 * Ask for one piece after another, for as long as the review is wanted.
 * @param {Study} place
 * @returns {{report?: Report, fault?: string}}
 */
function useReport(place) {
  const game = place.record.moves.map(moveKey).join();
  const [found, setFound] = useState({ game });
  const latest = useLatest(place);
  const { reviewing } = place;
  useEffect(() => {
    let wanted = reviewing;
    async function work() {
      const { record, seats } = latest.current;
      const { key } = await call("/page/study/review", { record: { ...record, variations: [] } });
      while (wanted) {
        const report = await call(`/page/reviews/${key}`, { seats });
        if (wanted) setFound((last) => ({ ...last, game, report, fault: "" }));
        if (report.done) return;
      }
    }
    if (wanted) {
      work().catch(
        (error) =>
          wanted &&
          setFound((last) => ({ ...(last.game === game && last), game, fault: explain(error) })),
      );
    }
    return () => {
      wanted = false;
    };
  }, [game, reviewing]);
  return found.game === game ? /** @type {{}} */ (found) : {};
}
