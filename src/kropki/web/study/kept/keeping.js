// Putting a study on the board, and seeing that no edit is lost while it is there or afterwards.
//
// Each change goes at once into the browser's storage, as a draft, and soon after to the host. A
// draft that outlives its tab is sent by the next one. It may be sent twice, which is harmless.

import { explain, query, Refusal, retryReasons } from "../../lib/api.js";
import { renameRoute, route } from "../../lib/router.js";
import { t } from "../../lib/words.js";
import { notice } from "../../ui/notices.js";
import { carriedOut, openTurn, studied, update } from "../current.js";
import { applied } from "../inputs.js";
import { continuations, moveKey, pathOf } from "../tree.js";
import { difference } from "./patch.js";
import { NOT_KEPT, Saver } from "./saver.js";
import * as storage from "./storage.js";

/**
 * @import { Study } from "../current.js"
 * @import { Input } from "../inputs.js"
 * @import { Kept } from "./saver.js"
 * @import { Draft, WholeDraft } from "./storage.js"
 * @import { Place } from "../tree.js"
 */

/**
 * The record that the board's drafts start from. It has a key once it is in the browser's storage.
 * @type {{record: GameRecord, key?: IDBValidKey}}
 */
let opened;
/** The saving of studies that are not on the board. @type {Promise<unknown>} */
let background = Promise.resolve();

/** Call this once, when the host knows the visitor. */
export async function startKeeping() {
  studied.subscribe(store);
  const flush = () => studied.value?.saver.flush();
  route.subscribe(flush);
  addEventListener("blur", flush);
  document.addEventListener("visibilitychange", flush);
  addEventListener("beforeunload", (event) => {
    const study = studied.value;
    if (!study || !hasEdits(study)) return;
    flush();
    const stuck = study.saver.value.refusal || study.storageFailed || retryReasons.value.length;
    if (stuck) event.preventDefault();
  });

  const own = await storage.ownDraft().catch(() => null);
  const drafts = await storage.allDrafts().catch(() => []);
  // A file may have been opened meanwhile.
  const resumed = studied.value ? null : own;
  const others = drafts.filter(({ writer }) => writer !== resumed?.writer);
  background = Promise.all([background, ...others.map(sendDraft)]).then(storage.removeOldRecords);
  if (resumed) {
    begin(resumed.record, resumed);
    storage.removeDraft(resumed.writer);
  } else if (!studied.value) studied.set(null);
}

/**
 * @param {GameRecord} record
 * @param {Partial<Draft>} start by default at its end, and as no study
 */
export function begin(record, start) {
  const { kept = NOT_KEPT, warnings = [], seats = [], waiting = [], line = 0 } = start;
  leave();
  const saver = new Saver(record, kept);
  opened = { record };
  let { id } = kept;
  saver.subscribe((now) => {
    if (studied.value?.saver !== saver) return;
    const [screen, shown = ""] = route.value;
    if (screen === "study" && shown === id && id !== now.id) renameRoute(studyPath(now.id));
    id = now.id;
    store(studied.value);
  });
  const depth = start.depth ?? Infinity;
  const place = applied({ record, line: 0, depth: 0 }, { kind: "go", line, depth });
  const review = start.review && start.review.length <= record.moves.length ? start.review : null;
  update({ id: Date.now(), place, waiting, warnings, seats, review, saver, storageFailed: false });
}

/** @param {string} id */
export const studyPath = (id) => (id ? `study/${id}` : "study");

/**
 * Put one of the host's studies on the board, where one last was in it.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function load(id, signal) {
  await background;
  const { record, name, mine, version } = await query(`/page/studies/${id}`, undefined, { signal });
  const kept = { id, name, mine, base: version, version };
  begin(record, { ...storage.loadView(id), kept });
}

/**
 * Take what another tab, device or the owner has made of the study, unless one is editing it here.
 * @param {Saver} saver
 * @param {AbortSignal} [signal]
 */
export async function catchUp(saver, signal) {
  const isIdle = () => studied.value?.saver === saver && !studied.value.waiting.length;
  await saver.refresh(isIdle, signal, (record) => {
    const { place, review } = /** @type {Study} */ (studied.value);
    const reviewed = review && samePosition(record, { ...place, line: 0, depth: review.length });
    const stands = reviewed?.depth === review?.length && !reviewed?.line;
    opened = { record };
    update({ place: samePosition(record, place), review: stands ? review : null });
  });
}

/** Whether the board has work that would go with it: an open turn, or edits that were refused. */
export const wouldLoseWork = () =>
  !!studied.value && !!(studied.value.saver.value.refusal || openTurn(studied.value));

/**
 * Forget a study that one has deleted.
 * @param {string} id
 */
export function forget(id) {
  storage.storeView(id, null);
  if (studied.value?.saver.value.id !== id) return;
  storage.clearTab(studied.value.saver.writer);
  studied.set(null);
}

/** @param {Study} study */
const hasEdits = ({ saver, waiting }) => saver.unsaved || waiting.length > 0;

/** @param {Study | null | undefined} study */
function store(study) {
  if (!study) return;
  const { saver, place, waiting, warnings, seats, review } = study;
  // The saver reports the change, which leads back here.
  if (place.record !== saver.record) return saver.change(place.record);
  const { writer, value: kept } = saver;
  const view = { line: place.line, depth: place.depth, seats, review };
  if (kept.id) storage.storeView(kept.id, view);
  if (kept.id && !hasEdits(study)) return storage.clearTab(writer, kept.id);
  const onFailure = () => {
    const now = studied.value;
    if (now?.saver === saver && !now.storageFailed) update({ storageFailed: true });
  };
  if (!opened.key) {
    opened.key = storage.newRecordKey(writer);
    storage.storeRecord(opened.key, opened.record).catch(onFailure);
  }
  const patch = difference(opened.record, place.record);
  const draft = { ...view, writer, kept, opened: opened.key, patch, waiting, warnings };
  storage.storeDraft(draft, hasEdits(study)).catch(onFailure);
}

/** The study that leaves the board goes on being saved. */
function leave() {
  const study = studied.value;
  if (!study || !hasEdits(study)) return;
  const { saver, place, waiting } = study;
  if (saver.value.refusal) storage.removeDraft(saver.writer);
  else background = Promise.all([background, finish(saver, place, waiting, saver.writer, false)]);
}

/** @param {WholeDraft} draft */
const sendDraft = ({ record, line, depth, kept, waiting, writer }) =>
  finish(new Saver(record, kept), { record, line, depth }, waiting, writer, !!kept.refusal);

/**
 * A draft that is refused stays, so that a later visit can try again.
 * @param {Saver} saver
 * @param {Place} place
 * @param {Input[]} waiting
 * @param {string} writer of the draft
 * @param {boolean} warned whether the person saw it refused while it was on the board
 */
async function finish(saver, place, waiting, writer, warned) {
  const before = saver.value.id;
  const { record, line, depth } = await carriedOut(place, waiting);
  if (record !== saver.record) saver.change(record);
  const { refusal, news, id, name } = await saver.finish();
  if (refusal) {
    if (!warned) notice.set(t("study.earlier_refused", { cause: explain(new Refusal(refusal)) }));
    return;
  }
  if (id) storage.storeView(id, { ...storage.loadView(id), line, depth });
  await storage.removeDraft(writer);
  if (id !== before && news) notice.set(t("study.went_to_copy", { name }));
}

/**
 * The position of another record that the same moves reach, as far as it has them.
 * @param {GameRecord} record
 * @param {Place} place
 * @returns {Place}
 */
function samePosition(record, place) {
  let [address, shared] = [{ line: 0, after: 0 }, 0];
  const path = pathOf(place.record, place.line);
  for (const { step } of path) {
    const next = continuations(record, address).find((it) => moveKey(it.step) === moveKey(step));
    if (!next) break;
    [address, shared] = [{ line: next.line, after: next.index + 1 }, shared + 1];
  }
  return { record, line: address.line, depth: Math.min(place.depth, shared) };
}
