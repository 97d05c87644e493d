// The study board: step through a record, try other moves, comment and save.

import { h } from "preact";
import { useMemo } from "preact/hooks";
import { obstacleAt } from "../board/position.js";
import { useOverlays } from "../coach/overlays.js";
import { useReview } from "../coach/review.js";
import { query, Refusal, requestFile } from "../lib/api.js";
import { useTitle } from "../lib/hooks.js";
import { card, div, p, page, row, textarea } from "../lib/html.js";
import { samePoint } from "../lib/points.js";
import { useStore } from "../lib/store.js";
import { say, t } from "../lib/words.js";
import { PlayLayout } from "../play/layout.js";
import { isolated, playerCards, playerNames, resultText, rulesNote } from "../play/players.js";
import { useTooltip } from "../play/tooltip.js";
import { Message } from "../screens/message.js";
import { poolMarks } from "../table/counting.js";
import { action, errorLine, field } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { offerToSave } from "../ui/saving.js";
import { Branches, stepText } from "./branches.js";
import { enter, mayAct, openTurn, settledPlace, shownPlace, studied, update } from "./current.js";
import { useFrames } from "./frames.js";
import { offerToOpen } from "./opening.js";
import { offerToPlayOn } from "./play-on.js";
import { goTo, Stepper, useSteppingKeys } from "./stepping.js";
import {
  addressOf,
  bareRecord,
  commentAt,
  isNumbered,
  nextMover,
  pathOf,
  recordOf,
} from "./tree.js";
import { useWaitingTurn } from "./waiting-turn.js";

/**
 * @import { Study } from "./current.js"
 * @import { Node, Place } from "./tree.js"
 */

export function StudyScreen() {
  const study = useStore(studied);
  useTitle(t("study.title"));
  if (study === null)
    return h(Message, { text: t("study.empty") }, div(null, action(t("nav.open"), offerToOpen)));
  return study ? h(Loading, { study, key: study.id }) : null;
}

/** @param {{study: Study}} props */
function Loading({ study }) {
  const place = useMemo(() => shownPlace(study), [study]);
  const path = useMemo(() => pathOf(place.record, place.line), [place.record, place.line]);
  const accepted = useMemo(() => path.filter(({ step }) => !step.pending), [path]);
  const found = useFrames(place.record, accepted);
  if (found.frames.length) return h(Studying, { study, place, path, ...found });
  return found.error ? page(errorCard(found.error, found.retry)) : null;
}

/**
 * @param {string} text
 * @param {() => void} [retry]
 */
const errorCard = (text, retry) => card(errorLine(text), retry && action(t("study.retry"), retry));

/** @param {{study: Study, place: Place, path: Node[]} & ReturnType<typeof useFrames>} props */
function Studying({ study, place, path, frames, error, retry }) {
  const { record, line, depth } = place;
  const open = openTurn(study);
  // Until a position has come, the board shows the last one before it, and the dots since then.
  const known = Math.min(open ? depth - 1 : depth, frames.length - 1);
  const ready = known === depth;
  const { position, annotations, view: standing } = frames[known];
  const ahead = path.slice(known, depth).map(({ step }) => step);
  const names = playerNames(record);
  const view = { ...standing, turn: open?.player ?? expectedTurn(frames, path, known, depth) };
  const node = depth ? path[depth - 1] : undefined;

  const { tooltip, refuse } = useTooltip(position);
  const turn = useWaitingTurn(open, position, refuse);
  const review = useReview(study, place, path, names);
  const overlays = useOverlays(position, names, (question) =>
    query(`/page/study/${question}`, { record: bareRecord(record, path.slice(0, known)) }),
  );
  useSteppingKeys();

  /** @param {Point} point */
  function put(point) {
    const taken = ahead.some((step) => samePoint(step.point, point));
    const code = view.over ? "game_over" : taken ? "taken" : obstacleAt(position, point);
    if (code) return refuse(new Refusal({ code, point }), point);
    enter({ kind: "dot", point, circuits: [], player: view.turn, ended: !view.traits.by_hand });
  }

  const number = path.slice(0, depth).filter(({ step }) => isNumbered(step)).length;
  const move = node && stepText(node.step, names, view.height);
  const words = move ? t("study.move", { number, move }) : t("study.start");
  const remove = () =>
    confirmFirst(
      t("study.delete.question"),
      `${words}. ${t("study.delete.about")}`,
      t("delete"),
      () => enter({ kind: "delete" }),
    );
  const playOn = () => offerToPlayOn(recordOf(record, path.slice(0, depth)), view.turn);
  // Whether these two have a move to act on is not sure until the referee has answered.
  const unsure = study.waiting.length > 0 && !open;

  const pools = node?.step.action === "finish" ? node.step.circuits : null;
  /** @type {Marks} */
  const marks = ready
    ? {
        annotations: annotations ?? [],
        outlines: poolMarks(position, pools ?? []),
        ...overlays.marks,
        ...review.marks,
        crosses: review.marks.crosses ?? view.given_up,
        dangers: [...(overlays.marks.dangers ?? []), ...(review.marks.dangers ?? [])],
      }
    : { unconfirmed: error && !retry ? [] : ahead };
  // A mistake under the pointer shows its own position, if that lies on this path.
  const { preview } = review;
  const previewed = preview && !open && !path[preview.depth - 1]?.line && frames[preview.depth];
  const board = {
    position,
    names,
    tooltip,
    leavesKeys: true,
    mover: view.over ? null : view.turn,
    onPick: put,
    marks,
    ...overlays.board,
    ...turn.board,
    ...(previewed && { position: previewed.position, marks: preview.marks }),
  };
  const warnings = [
    study.storageFailed && t("study.not_stored"),
    !annotations && t("study.too_many_marks"),
    ...study.warnings.map(say).map(isolated),
  ].filter(Boolean);
  return h(
    PlayLayout,
    {
      title: t("study.title"),
      board,
      players: playerCards(view, names),
      prompt: turn.prompt ??
        overlays.prompt ?? [
          h(Stepper, { line, depth, length: path.length, words }),
          p(
            { class: "note", role: "status" },
            words,
            view.over && ` · ${resultText(view.winners, names)}`,
          ),
        ],
      tools: [
        !ready && error && errorCard(error, retry),
        warnings.length > 0 &&
          div(
            { class: "card stack error warnings", role: "alert", tabIndex: 0 },
            warnings.map((text) => p(null, text)),
          ),
      ],
      exits: node && action(t("study.delete"), () => mayAct() && remove(), { disabled: unsure }),
    },
    review.panel,
    h(Branches, { place, path, names, onGo: goTo }),
    field(
      t("study.comment"),
      textarea({
        rows: 3,
        value: commentAt(place),
        onInput: ({ currentTarget }) =>
          enter({ kind: "comment", text: currentTarget.value, replaces: commentAt(place) }),
      }),
    ),
    row(
      action(t("save"), () => mayAct() && save(record)),
      action(t("study.play_on"), () => mayAct() && playOn(), {
        disabled: view.over || unsure || !(ready || open),
      }),
    ),
    overlays.panel,
    rulesNote(view),
  );
}

/**
 * Whose dot comes next. Past the known positions this is a guess, which the referee corrects.
 * @param {Frame[]} frames
 * @param {Node[]} path
 * @param {number} known the depth of the last known position, up to `depth`
 * @param {number} depth
 */
function expectedTurn(frames, path, known, depth) {
  const { turn, players } = frames[known].view;
  if (known === depth) return (frames[depth + 1] && nextMover(path, depth)) ?? turn;
  return ((path[depth - 1].step.player ?? turn) + 1) % players.length;
}

/** @param {GameRecord} shown */
function save({ players }) {
  /** @type {GameRecord} */
  let saved;
  offerToSave({
    names: players.map(({ name }) => name),
    canNumber: true,
    async makeFile(format, numbers) {
      const { record, line: leaf, depth } = await settledPlace();
      const { line, after } = addressOf(pathOf(record, leaf), depth);
      saved = record;
      return requestFile(
        `/page/study/export?format=${format}&line=${line}&depth=${after}&numbers=${numbers}`,
        { record },
      );
    },
    onSaved(format) {
      const whole = ["json", "sgf"].includes(format) && studied.value?.place.record === saved;
      if (whole) update({ unsaved: false });
    },
  });
}
