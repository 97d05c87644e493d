// The board of a lesson or a puzzle: a record, and the moves that the learner and the rival add.

import { h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { obstacleAt } from "../board/position.js";
import { Refusal } from "../lib/api.js";
import { useTitle } from "../lib/hooks.js";
import { a, div, h2 } from "../lib/html.js";
import { sound } from "../lib/sounds.js";
import { t } from "../lib/words.js";
import { PlayLayout } from "../play/layout.js";
import { moveText, playerCards, playerNames, rulesNote } from "../play/players.js";
import { useTooltip } from "../play/tooltip.js";
import { Message } from "../screens/message.js";
import { useFrames } from "../study/frames.js";
import { pathOf } from "../study/tree.js";
import { mainAction } from "../ui/controls.js";
import { announce } from "../ui/notices.js";

/**
 * @import { ComponentChildren } from "preact"
 *
 * @typedef {object} ExerciseProps
 * @property {string} title
 * @property {GameRecord} record
 * @property {Move[]} added
 * @property {number} [learner] by default, the player on turn in the record
 * @property {Marks} marks
 * @property {((point: Point) => string | void) | null} onPick returns a text to refuse the point
 * @property {(view: GameState) => ComponentChildren} prompt
 * @property {ComponentChildren} [exit] beside the way back to the list
 */

const REPLY_MS = 650;

const backLink = () => a({ href: "#/learn" }, t("learn.back"));

/**
 * The screen for an exercise that could not be loaded.
 * @param {{error: string, onRetry?: () => void}} props
 */
export function Failure({ error, onRetry }) {
  useTitle(t("nav.learn"));
  return h(Message, { text: error }, onRetry && mainAction(t("puzzle.again"), onRetry), backLink());
}

/** @param {ExerciseProps} props */
export function Exercise(props) {
  const { record, added } = props;
  useTitle(props.title);
  const moves = JSON.stringify(added);
  const path = useMemo(
    () => pathOf({ ...record, moves: [...record.moves, ...JSON.parse(moves)] }, 0),
    [record, moves],
  );
  const { frames, error, retry } = useFrames(record, path);
  // Moves that are added together appear one after the other.
  const [reached, setReached] = useState(added.length);
  const first = record.moves.length;
  const known = frames.length - first - 1;
  const count = Math.min(reached, added.length, known);
  const settled = count === added.length;
  const settledAt = useRef(count);
  if (settled) settledAt.current = count;
  const justPicked = !settled && count === settledAt.current && count % 2 === 0;
  const nextIsReady = count < Math.min(added.length, known);
  useEffect(() => {
    if (count >= 0 && reached > count) setReached(count);
    if (!nextIsReady) return;
    const show = () => {
      setReached(count + 1);
      sound("dot");
    };
    const timer = setTimeout(show, justPicked ? 0 : REPLY_MS);
    return () => clearTimeout(timer);
  }, [reached, count, nextIsReady, justPicked]);

  if (error) return h(Failure, { error, onRetry: retry });
  if (count < 0) return null;
  const learner = props.learner ?? frames[first].view.turn;
  const point = justPicked && added[count].point;
  const marks = settled ? props.marks : point ? { pending: { point, player: learner } } : {};
  return h(Shown, { ...props, frame: frames[first + count], learner, marks, settled });
}

/** @param {ExerciseProps & {frame: Frame, learner: number, settled: boolean}} props */
function Shown({ title, record, marks, onPick, prompt, exit, frame, learner, settled }) {
  const { view, position } = frame;
  const { tooltip, refuse } = useTooltip(position);
  const names = playerNames(record);
  // The next instruction waits for the moves that it speaks of.
  const words = useRef(/** @type {ComponentChildren} */ (null));
  if (settled) words.current = prompt(view);

  const last = position.moves.at(-1);
  const said = last && moveText(last, names, view.height);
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

  const mover = settled && onPick ? learner : null;
  return h(PlayLayout, {
    title,
    board: { position, names, tooltip, mover, onPick: pick, marks },
    players: playerCards({ ...view, turn: mover ?? view.turn }, names, (player) => ({
      state: player === learner ? t("you") : "",
    })),
    prompt: div({ class: "card stack", "aria-live": "polite" }, h2(null, title), words.current),
    tools: rulesNote(view),
    exits: [exit, backLink()],
  });
}
