// The study of this tab. Every input passes through here, and takes effect in order and once.
//
// A dot needs the referee's answer. Until that comes, the dot and all later inputs wait, and the
// board shows what they are expected to do. kept/keeping.js puts a study here, and saves it.

import { explain, query, Refusal } from "../lib/api.js";
import { Store } from "../lib/store.js";
import { notice } from "../ui/notices.js";
import { checked } from "./edit/checking.js";
import { appended, applied, needsReferee, textOf } from "./inputs.js";
import { bareRecord, nextMover, pathOf, startAlike } from "./tree.js";

/**
 * @import { Dot, Input } from "./inputs.js"
 * @import { Place } from "./tree.js"
 *
 * @typedef {object} Study
 * @property {number} id of this opening of it; its saver has the host's id
 * @property {Place} place
 * @property {(Message | string)[]} warnings about its file
 * @property {number[]} seats the visitor's own, if the game was theirs
 * @property {{length: number, going: boolean} | null} review of the main line's first steps
 * @property {Input[]} waiting not carried out yet; the first is a dot that the referee must judge
 * @property {import("./kept/saver.js").Saver} saver
 * @property {boolean} storageFailed the browser has refused to store its draft
 */

/** Undefined until the browser's storage has answered. */
export const studied = new Store(/** @type {Study | null | undefined} */ (undefined));
/** The referee's latest refusal of a circuit of the open turn. */
export const refusedCircuit = new Store(
  /** @type {{error: unknown, point: Point} | null} */ (null),
);

let judging = false;

/** @param {Partial<Study>} change */
export function update(change) {
  studied.set(/** @type {Study} */ ({ ...studied.value, ...change }));
  judgeDots();
}

/**
 * The dot whose player may still draw circuits.
 * @param {Pick<Study, "waiting">} study
 */
export function openTurn({ waiting: [first] }) {
  return first?.kind === "dot" && first.draft && !first.ended ? first : null;
}

/**
 * The inputs that the board shows, and those that it cannot show before an open turn has ended.
 * @param {Pick<Study, "waiting">} study
 */
function split(study) {
  const { waiting } = study;
  const count = !openTurn(study) ? waiting.length : waiting[1]?.kind === "comment" ? 2 : 1;
  return [waiting.slice(0, count), waiting.slice(count)];
}

/** @param {Study} study */
export const shownPlace = (study) => split(study)[0].reduce(applied, study.place);

const unfinishedTurn = () => new Refusal({ code: "unfinished_turn" });

/** Whether a button may act. If an open turn is in its way, the person is told. */
export function mayAct() {
  const open = studied.value && openTurn(studied.value);
  if (open) notice.set(explain(unfinishedTurn()));
  return !open;
}

/** The place once the referee has answered every dot. It is refused if a turn stays open. */
export async function settledPlace() {
  const study = await studied.until((now) => now && (!now.waiting.length || openTurn(now)));
  if (!study || openTurn(study)) throw unfinishedTurn();
  return study.place;
}

/** @param {Input} input */
export function enter(input) {
  const study = studied.value;
  if (!study || (input.kind !== "comment" && !mayAct())) return;
  const [shown, later] = split(study);
  advance(study, [...appended(shown, input), ...later]);
}

/**
 * Change the open turn, or cancel it with its comment.
 * @param {((dot: Dot) => Dot) | null} revise
 */
export function reviseTurn(revise) {
  const study = studied.value;
  const dot = study && openTurn(study);
  if (!dot) return;
  if (notice.value === explain(unfinishedTurn())) notice.set("");
  advance(study, revise ? study.waiting.with(0, revise(dot)) : split(study)[1]);
}

/**
 * Carry out inputs up to the first that the referee must see. That one and the rest become `waiting`.
 * @param {Study} study
 * @param {Input[]} inputs
 */
function advance(study, inputs) {
  let { place, review } = study;
  const waiting = [...inputs];
  for (; waiting.length && !needsReferee(place, waiting[0]); waiting.shift()) {
    let input = /** @type {Input} */ (waiting[0]);
    if (input.kind === "comment") input = { kind: "comment", text: textOf(place, input) };
    place = applied(place, input);
  }
  if (review && !startAlike(place.record, study.place.record, review.length)) review = null;
  update({ place, waiting, review });
}

async function judgeDots() {
  const [dot] = studied.value?.waiting ?? [];
  if (judging || !studied.value || !dot) return;
  const isDot = dot.kind === "dot";
  if (isDot && !dot.ended && dot.draft?.circuits.length === dot.circuits.length) return;
  judging = true;
  const { place } = studied.value;
  const answer = await (isDot ? judged(place, dot) : checked(place, dot)).catch(
    (/** @type {Error} */ error) => error,
  );
  judging = false;
  const study = studied.value;
  // Meanwhile the turn may have been cancelled, or gained a circuit.
  if (study?.waiting[0] !== dot) return judgeDots();
  const later = study.waiting.slice(1);
  if (!(answer instanceof Error)) return advance(study, [answer, ...later]);
  if (isDot && dot.draft) {
    refusedCircuit.set({ error: answer, point: dot.point });
    advance(study, [{ ...dot, circuits: dot.draft.circuits, ended: false }, ...later]);
  } else {
    notice.set(explain(answer, place.record.height));
    advance(study, later);
  }
}

/**
 * The move that a dot becomes, or the dot with its draft if more could be enclosed.
 * @param {Place} place
 * @param {Dot} dot
 * @returns {Promise<Input>}
 */
async function judged({ record, line, depth }, dot) {
  const { point, circuits } = dot;
  const path = pathOf(record, line);
  const question = {
    record: bareRecord(record, path.slice(0, depth)),
    player: nextMover(path, depth),
    turn: { point, circuits },
  };
  const draft = dot.ended ? null : await query("/page/study/draft", question);
  if (draft?.suggested.length) return { ...dot, draft: { ...draft, circuits } };
  return { kind: "move", step: await query("/page/study/move", question) };
}

/**
 * The result of the inputs that were waiting when a study left the board. Nobody is there to end a
 * turn, so one that was open is dropped, and later ones end with their dot.
 * @param {Place} start
 * @param {Input[]} waiting
 */
export async function carriedOut(start, waiting) {
  let place = start;
  for (const input of openTurn({ waiting }) ? split({ waiting })[1] : waiting) {
    /** @type {Input | null} */
    let answer = input;
    if (needsReferee(place, input)) {
      const asked =
        input.kind === "dot" ? judged(place, { ...input, ended: true }) : checked(place, input);
      answer = await asked.catch(() => null);
    }
    if (answer) place = applied(place, answer);
  }
  return place;
}
