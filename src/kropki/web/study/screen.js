// The study board: step through a record, try other moves, comment and save.

import { h } from "preact";
import { obstacleAt } from "../board/position.js";
import { useAnalysis } from "../coach/analysis.js";
import { useOverlays } from "../coach/overlays.js";
import { useReview } from "../coach/review.js";
import { useShapeSearch } from "../collection/shape-search.js";
import { query, Refusal } from "../lib/api.js";
import { card, div, p, page, row } from "../lib/html.js";
import { samePoint } from "../lib/points.js";
import { say, t } from "../lib/words.js";
import { PlayLayout } from "../play/layout.js";
import { isolated, playerCards, resultText, rulesNote } from "../play/players.js";
import { useTooltip } from "../play/tooltip.js";
import { poolMarks } from "../table/counting.js";
import { action, errorLine } from "../ui/controls.js";
import { Branches, stepText } from "./branches.js";
import { studyButtons } from "./buttons.js";
import { Comment } from "./comment.js";
import { enter } from "./current.js";
import { Details } from "./edit/details.js";
import { editButton, editPanel, useUndoKeys } from "./edit/panel.js";
import { useTool } from "./edit/tools.js";
import { ReaderCard, StudyNews, StudyStatus } from "./kept/status.js";
import { useShown } from "./shown.js";
import { goTo, Stepper, useSteppingKeys } from "./stepping.js";
import { bareRecord, isNumbered, setUpDepth } from "./tree.js";
import { useWaitingTurn } from "./waiting-turn.js";

/**
 * @import { Study } from "./current.js"
 * @import { Shown } from "./shown.js"
 */

/** @param {{study: Study}} props */
export function StudyScreen({ study }) {
  const { shown, error, retry } = useShown(study);
  if (shown) return h(Studying, { study, shown, error, retry });
  return error ? page(errorCard(error, retry)) : null;
}

/**
 * @param {string} text
 * @param {() => void} [retry]
 */
const errorCard = (text, retry) => card(errorLine(text), retry && action(t("study.retry"), retry));

/** @param {{study: Study, shown: Shown, error: string | null, retry?: () => void}} props */
function Studying({ study, shown, error, retry }) {
  const { place, path, frames, open, known, ready, position, annotations, ahead, view, names } =
    shown;
  const { record, depth } = place;
  const node = depth ? path[depth - 1] : undefined;

  const { tooltip, refuse } = useTooltip(position);
  const turn = useWaitingTurn(open, position, refuse);
  const review = useReview(study, shown);
  const overlays = useOverlays(position, names, (question) =>
    query(`/page/study/${question}`, { record: bareRecord(record, path.slice(0, known)) }),
  );
  const editing = useTool(study, shown);
  const analysis = useAnalysis(shown, put, review.marks.line);
  const shapes = useShapeSearch(shown);
  useSteppingKeys();
  useUndoKeys();

  /** @param {Point} point */
  function put(point) {
    const taken = ahead.some((step) => samePoint(step.point, point));
    const code = view.over ? "game_over" : taken ? "taken" : obstacleAt(position, point);
    if (code) return refuse(new Refusal({ code, point }), point);
    enter({ kind: "dot", point, circuits: [], player: view.turn, ended: !view.traits.by_hand });
  }

  const number = path.slice(0, depth).filter(({ step }) => isNumbered(step)).length;
  const move = node && depth > setUpDepth(record) && stepText(node.step, names, view.height);
  const words = move ? t("study.move", { number, move }) : t("study.start");

  const { added, erased } = shown.setupChanges;
  const pools = node?.step.action === "finish" ? node.step.circuits : null;
  /** @type {Marks} */
  const marks = ready
    ? {
        outlines: poolMarks(position, pools ?? []),
        ...overlays.marks,
        ...review.marks,
        ...analysis.marks,
        crosses: review.marks.crosses ?? view.given_up,
        dangers: [...(overlays.marks.dangers ?? []), ...(review.marks.dangers ?? [])],
      }
    : { unconfirmed: [...added, ...(error && !retry ? [] : ahead)], crosses: erased };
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
    marks: { ...marks, ...shapes.marks, annotations: [...annotations, ...editing.unfinished] },
    ...editing.board,
    ...overlays.board,
    ...shapes.board,
    ...turn.board,
    ...(previewed && { position: previewed.position, marks: preview.marks }),
  };
  const warnings = study.warnings.map(say).map(isolated);
  return h(
    PlayLayout,
    {
      title: t("study.title"),
      board,
      players: playerCards(view, names),
      prompt: turn.prompt ??
        shapes.prompt ??
        overlays.prompt ?? [
          h(Stepper, { place, length: path.length, words }),
          p(
            { class: "note", role: "status" },
            words,
            view.over && ` · ${resultText(view.winners, names)}`,
          ),
        ],
      tools: [
        warnings.length > 0 &&
          div(
            { class: "card stack error warnings", role: "alert", tabIndex: 0 },
            warnings.map((text) => p(null, text)),
          ),
        h(Comment, { place, path }),
        h(StudyNews, { study }),
        row(analysis.toggle, editButton(editing)),
        editPanel(study, shown, editing),
        analysis.panel,
        shapes.panel,
        h(ReaderCard, { study }),
        !ready && error && errorCard(error, retry),
      ],
    },
    review.panel,
    h(Branches, { place, path, names, onGo: goTo }),
    row(studyButtons(study, shown)),
    h(StudyStatus, { study }),
    h(Details, { study, shown }),
    shapes.button,
    overlays.panel,
    rulesNote(view),
  );
}
