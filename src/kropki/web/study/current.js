// The study of this tab. Every input passes through here, and takes effect in order and once.
//
// A dot needs the referee's answer. Until that comes, the dot and all later inputs wait, and the
// board shows what they are expected to do.

import { explain, query, Refusal } from "../lib/api.js";
import { Store } from "../lib/store.js";
import { notice } from "../ui/notices.js";
import { checked } from "./edit/checking.js";
import { appended, applied, needsReferee, textOf } from "./inputs.js";
import { loadStudy, storeProgress, storeRecord } from "./storage.js";
import { bareRecord, nextMover, pathOf, startAlike } from "./tree.js";

/**
 * @import { Dot, Input } from "./inputs.js"
 * @import { Place } from "./tree.js"
 *
 * @typedef {object} Progress all of a study but its record
 * @property {number} id
 * @property {(Message | string)[]} warnings about its file
 * @property {number[]} seats the visitor's own, if the game was theirs
 * @property {{length: number, going: boolean} | null} review of the main line's first steps
 * @property {boolean} unsaved
 * @property {Input[]} done since the record was opened
 * @property {Input[]} waiting not carried out yet; the first is a dot that the referee must judge
 *
 * @typedef {Progress & {place: Place, storageFailed?: boolean}} Study
 *   `place` is the result of `done`; `storageFailed` says that the browser has refused to store it
 */

/** Undefined until the browser's storage has answered. */
export const studied = new Store(/** @type {Study | null | undefined} */ (undefined));
/** The referee's latest refusal of a circuit of the open turn. */
export const refusedCircuit = new Store(
  /** @type {{error: unknown, point: Point} | null} */ (null),
);

let judging = false;

loadStudy()
  .catch(() => null)
  .then((stored) => {
    if (studied.value) return;
    if (!stored) return studied.set(null);
    const { record, progress } = stored;
    update({ ...progress, place: progress.done.reduce(applied, endOf(record)) });
  });

export const hasUnsavedWork = () => !!(studied.value?.unsaved || studied.value?.waiting.length);

addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});

/** @param {GameRecord} record */
const endOf = (record) => ({ record, line: 0, depth: record.moves.length });

/**
 * @param {GameRecord} record
 * @param {Pick<Progress, "warnings" | "seats" | "review">} origin
 */
export function begin(record, origin) {
  const id = Date.now();
  const empty = { done: [], waiting: [], unsaved: false, storageFailed: false };
  update({ id, place: endOf(record), ...empty, ...origin });
  storeRecord(id, record).catch(warnOfStorage);
}

/** @param {Partial<Study>} change */
export function update(change) {
  const study = /** @type {Study} */ ({ ...studied.value, ...change });
  studied.set(study);
  const { place: _, storageFailed: __, ...progress } = study;
  storeProgress(progress).catch(warnOfStorage);
  judgeDots();
}

function warnOfStorage() {
  if (studied.value) studied.set({ ...studied.value, storageFailed: true });
}

/**
 * The dot whose player may still draw circuits.
 * @param {Study} study
 */
export function openTurn({ waiting: [first] }) {
  return first?.kind === "dot" && first.draft && !first.ended ? first : null;
}

/**
 * The inputs that the board shows, and those that it cannot show before an open turn has ended.
 * @param {Study} study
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
  let { place, done, review } = study;
  const waiting = [...inputs];
  for (; waiting.length && !needsReferee(place, waiting[0]); waiting.shift()) {
    let input = /** @type {Input} */ (waiting[0]);
    if (input.kind === "comment") input = { kind: "comment", text: textOf(place, input) };
    place = applied(place, input);
    done = appended(done, input);
  }
  if (review && !startAlike(place.record, study.place.record, review.length)) review = null;
  const unsaved = study.unsaved || place.record !== study.place.record;
  update({ place, done, waiting, review, unsaved });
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
  if (study.waiting[0] !== dot) return judgeDots();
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
