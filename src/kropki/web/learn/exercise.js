// The board of a lesson or a puzzle: a record, and the moves that the learner and the rival add.

import { h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { obstacleAt } from "../board/position.js";
import { Refusal } from "../lib/api.js";
import { useTitle } from "../lib/hooks.js";
import { a, div, h2 } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { sound } from "../lib/sounds.js";
import { t } from "../lib/words.js";
import { PlayLayout } from "../play/layout.js";
import { moveWords, nameOrColour, playerCards, rulesNote } from "../play/players.js";
import { useRemark } from "../play/remark.js";
import { Message } from "../screens/message.js";
import { useFrames } from "../study/frames.js";
import { pathOf } from "../study/tree.js";
import { announce } from "../ui/notices.js";

/**
 * @import { ComponentChildren } from "preact"
 *
 * @typedef {object} ExerciseProps
 * @property {string} title
 * @property {GameRecord} record
 * @property {Move[]} added
 * @property {Marks} marks
 * @property {((point: Point) => string | void) | null} onPick may refuse with some words
 * @property {(view: Standing) => ComponentChildren} prompt
 */

const REPLY_MS = 650;

/** @param {ExerciseProps} props */
export function Exercise(props) {
  const { record, added } = props;
  useTitle(props.title);
  const moves = JSON.stringify(added);
  const path = useMemo(
    () => pathOf({ ...record, moves: [...record.moves, ...JSON.parse(moves)] }, 0),
    [record, moves],
  );
  const { frames, fault } = useFrames(record, path);
  // Moves that are added together appear one after the other.
  const [reached, setReached] = useState(0);
  const count = Math.min(reached, added.length);
  const first = record.moves.length;
  const nextIsReady = count < added.length && first + count + 1 < frames.length;
  useEffect(() => {
    if (reached > count) setReached(count);
    if (!nextIsReady) return;
    const show = () => {
      setReached(count + 1);
      sound("dot");
    };
    const timer = setTimeout(show, count % 2 ? REPLY_MS : 0);
    return () => clearTimeout(timer);
  }, [reached, count, nextIsReady]);

  const frame = frames[first + count];
  if (fault) return h(Message, { text: fault });
  const learner = frames[first]?.view.turn;
  return frame ? h(Shown, { ...props, frame, learner, settled: count === added.length }) : null;
}

/** @param {ExerciseProps & {frame: Frame, learner: number, settled: boolean}} props */
function Shown({ title, record, marks, onPick, prompt, frame, learner, settled }) {
  const { view, position } = frame;
  const { remark, refuse } = useRemark(position);
  const names = record.players.map(({ name }, player) => nameOrColour(name, player));
  // The next instruction waits for the moves that it speaks of.
  const words = useRef(/** @type {ComponentChildren} */ (null));
  if (settled) words.current = prompt(view);

  const last = position.moves.at(-1);
  const said = last && moveWords(last, names, last.point ? pointName(last.point, view.height) : "");
  useEffect(() => {
    if (said) announce(said);
  }, [said]);

  /** @param {Point} point */
  function pick(point) {
    if (!settled || !onPick) return;
    const code = obstacleAt(position, point);
    const detail = code ? undefined : onPick(point);
    if (code || detail)
      refuse(new Refusal({ code: code ?? "", detail: detail ?? "", point }), point);
  }

  const mover = settled && onPick ? view.turn : null;
  return h(PlayLayout, {
    title,
    board: { position, names, remark, mover, onPick: pick, marks: settled ? marks : {} },
    players: playerCards(view, names, (player) => ({ state: player === learner ? t("you") : "" })),
    prompt: div({ class: "card stack", "aria-live": "polite" }, h2(null, title), words.current),
    tools: rulesNote(view),
    exits: a({ href: "#/learn" }, t("learn.back")),
  });
}
