// Undo and redo. Records share their unchanged parts, so an edit keeps the whole of both.

/**
 * @import { Place } from "../tree.js"
 *
 * @typedef {{before: Place, after: Place, field?: string}} Edit `field` is where it was typed
 * @typedef {{done: Edit[], undone: Edit[]}} History the latest last
 */

const MAX_EDITS = 200;

/** @param {Place} place */
const bare = ({ record, line, depth }) => ({ record, line, depth });

/**
 * The place that an input led to, with the history. Typing on in one field is a single edit.
 * @param {Place} before
 * @param {Place} after
 * @param {string} [field]
 * @returns {Place}
 */
export function withHistory(before, after, field) {
  const { history } = before;
  if (after.record === before.record) return history ? { ...after, history } : after;
  const done = [...(history?.done ?? [])];
  const goesOn = field && done.at(-1)?.field === field && !history?.undone.length;
  done.push({ before: (goesOn && done.pop()?.before) || bare(before), after: bare(after), field });
  return { ...after, history: { done: done.slice(-MAX_EDITS), undone: [] } };
}

/**
 * Back to where the last edit was made, so that the person sees what has changed.
 * @param {Place} place
 * @returns {Place}
 */
export function undo(place) {
  const { done = [], undone = [] } = place.history ?? {};
  const edit = done.at(-1);
  if (!edit) return place;
  return { ...edit.before, history: { done: done.slice(0, -1), undone: [...undone, edit] } };
}

/**
 * @param {Place} place
 * @returns {Place}
 */
export function redo(place) {
  const { done = [], undone = [] } = place.history ?? {};
  const edit = undone.at(-1);
  if (!edit) return place;
  return { ...edit.after, history: { done: [...done, edit], undone: undone.slice(0, -1) } };
}
