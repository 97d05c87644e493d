// The study board: step through a record, try other moves, comment and save.

import { h } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { useOverlays } from "../coach/overlays.js";
import { useReview } from "../coach/review.js";
import { call, request } from "../lib/api.js";
import { useTitle } from "../lib/hooks.js";
import { div, p, textarea } from "../lib/html.js";
import { translated } from "../lib/messages.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { PlayLayout } from "../play/layout.js";
import { nameOrColour, playerCards, resultWords, rulesNote } from "../play/players.js";
import { useRemark } from "../play/remark.js";
import { useTurn } from "../play/turn.js";
import { Message } from "../screens/message.js";
import { poolMarks } from "../table/counting.js";
import { action, field } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { offerToSave } from "../ui/saving.js";
import { Branches, stepWords } from "./branches.js";
import { useFrames } from "./frames.js";
import { studied } from "./opening.js";
import { offerToPlayOn } from "./play-on.js";
import { Stepper } from "./stepping.js";
import {
  addressOf,
  isNumbered,
  pathOf,
  recordOf,
  withComment,
  withMove,
  withoutStep,
} from "./tree.js";

/**
 * @import { Study } from "./opening.js"
 * @import { Node } from "./tree.js"
 */

/** @param {Partial<Study>} change */
function update(change) {
  const old = studied.value;
  if (!old) return;
  const edited = change.record !== undefined && change.record !== old.record;
  studied.set({ ...old, unsaved: old.unsaved || edited, ...change });
}

export function StudyScreen() {
  const place = useStore(studied);
  useTitle(t("study.title"));
  return place ? h(Loading, { place, key: place.id }) : h(Message, { text: t("study.empty") });
}

/** @param {{place: Study}} props */
function Loading({ place }) {
  const path = useMemo(() => pathOf(place.record, place.line), [place.record, place.line]);
  const { frames, fault } = useFrames(place.record, path);
  // The last position stays on the board until the next has come.
  const shown = useRef(/** @type {Frame | undefined} */ (undefined));
  shown.current = frames[place.depth] ?? (fault ? frames.at(-1) : shown.current);
  if (!shown.current) return fault ? h(Message, { text: fault }) : null;
  return h(Studying, {
    place,
    path,
    frames,
    frame: shown.current,
    fault: place.depth < frames.length ? null : fault,
  });
}

/** @param {{place: Study, path: Node[], frames: Frame[], frame: Frame, fault: string | null}} props */
function Studying({ place, path, frames, frame, fault }) {
  const { record, depth } = place;
  const ready = depth < frames.length;
  const { view, position } = frame;
  const names = record.players.map(({ name }, player) => nameOrColour(name, player));
  const node = depth ? path[depth - 1] : undefined;
  const soFar = () => recordOf(record, path.slice(0, depth));
  const { remark, refuse } = useRemark(position);
  const turn = useTurn(frame, {
    tryOut: (turn) => call("/page/study/draft", { record: soFar(), turn }),
    submit: (turn) =>
      call("/page/study/move", { record: soFar(), turn }).then(
        (step) => studied.value === place && update(withMove(place, step)),
        (error) => refuse(error, turn.point),
      ),
    refuse,
  });

  const review = useReview(place, names, update);
  const overlays = useOverlays(position, names, (question) =>
    call(`/page/study/${question}`, { record: soFar() }),
  );
  // A mistake under the pointer shows its own position.
  const preview =
    place.line === 0 && review.previewDepth !== undefined && frames[review.previewDepth];
  const elsewhere = review.previewDepth !== undefined && !preview;

  /** @type {(line: number, depth: number) => void} */
  const onGo = (line, depth) => update({ line, depth });
  const number = path.slice(0, depth).filter(({ step }) => isNumbered(step)).length;
  const move = node && stepWords(node.step, names, view.height);
  const words = move ? t("study.move", { number, move }) : t("study.start");

  function save() {
    const { line, after } = addressOf(path, depth);
    offerToSave({
      canNumber: true,
      fetchFile: (format, numbers) =>
        request(
          `/page/study/export?format=${format}&line=${line}&depth=${after}&numbers=${numbers}`,
          { record },
        ),
      onSaved: (format) => ["json", "sgf"].includes(format) && update({ unsaved: false }),
    });
  }

  const remove = () =>
    confirmFirst(t("study.delete.question"), t("study.delete.about"), t("delete"), () =>
      update(withoutStep(place)),
    );
  const pools = ready && node?.step.action === "finish" ? node.step.circuits : null;
  const board = {
    position,
    names,
    remark,
    leavesKeys: true,
    mover: ready && !view.over ? view.turn : null,
    onPick: ready ? turn.start : () => {},
    marks: {
      outlines: poolMarks(position, pools ?? []),
      ...overlays.marks,
      ...(!elsewhere && review.marks),
    },
    ...overlays.board,
    ...turn.board,
    ...(preview && { position: preview.position, marks: review.marks }),
  };
  const playOn = () => offerToPlayOn(soFar(), view.turn, names[view.turn]);
  return h(
    PlayLayout,
    {
      title: t("study.title"),
      board,
      players: playerCards(view, names),
      prompt: turn.prompt ??
        overlays.prompt ?? [
          h(Stepper, { place, path, words, onGo }),
          p(
            { class: "note", role: "status" },
            words,
            view.over && ` · ${resultWords(view.winners, names)}`,
          ),
        ],
      exits: node && action(t("study.delete"), remove),
    },
    [fault, ...place.warnings.map(translated)].map(
      (text) => text && p({ class: "card fault" }, text),
    ),
    review.panel,
    h(Branches, { place, path, names, onGo }),
    field(
      t("study.comment"),
      textarea({
        rows: 3,
        value: (node ? node.step.comment : record.comment) ?? "",
        onInput: (event) =>
          update({ record: withComment(record, node, event.currentTarget.value) }),
      }),
    ),
    div(
      { class: "row" },
      action(t("save"), save),
      action(t("study.play_on"), playOn, { disabled: view.over || !ready }),
    ),
    overlays.panel,
    rulesNote(view),
  );
}
