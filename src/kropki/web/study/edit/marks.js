// The marks, labels and arrows of a position, which a record keeps as SGF's markup properties.
//
// records/marks.py reads them for pictures. The page reads them too, so that an edit shows at once.

import { samePoint } from "../../lib/points.js";
import { noteAt, withNote } from "../tree.js";
import { readPoint, readText, withProperties, writePoint, writeText } from "./sgf.js";

/** @import { Place } from "../tree.js" */

/**
 * M and L are the mark and the letters of SGF's first version. They come last, so are not written.
 * @type {Record<string, string>}
 */
// biome-ignore format: a table.
const SHAPES = {
  CR: "circle", SQ: "square", TR: "triangle", MA: "cross", SL: "selected",
  LB: "label", AR: "arrow", LN: "line", M: "cross", L: "label",
};
/** Of one position. A few bytes of SGF can mark the whole sheet many times over. */
const MAX_MARKS = 10_000;
export const MAX_LABEL_LENGTH = 12;

/**
 * The marks that lie on the sheet, as the board draws them.
 * @param {Place} place
 * @returns {Annotation[]}
 */
export function marksAt(place) {
  const { width, height } = place.record;
  const { sgf = {} } = noteAt(markedPlace(place));
  const onSheet = (/** @type {Point} */ [x, y]) => x < width && y < height;
  return Object.keys(SHAPES)
    .flatMap((name) => marksIn(sgf, name))
    .filter(([, point, , to]) => onSheet(point) && onSheet(to ?? point))
    .slice(0, MAX_MARKS)
    .map(([shape, point, text, to]) => [shape, point, shortened(text), to]);
}

/** @param {import("../tree.js").Note} note */
export const hasMarks = ({ sgf }) => !!sgf && Object.keys(SHAPES).some((name) => sgf[name]?.length);

/** @param {string} text */
const shortened = (text) =>
  [...text.slice(0, 200).replace(/\s+/g, " ").trim()].slice(0, MAX_LABEL_LENGTH).join("");

/**
 * Put a mark in place of whatever it would cover, or remove it if it is there already.
 * @param {Place} place
 * @param {Annotation} mark
 */
export const withMarkToggled = (place, mark) =>
  withNote(markedPlace(place), (note) => {
    /** @type {Properties} */
    const changes = {};
    /** @type {Annotation[]} */
    const rewritten = [];
    let present = false;
    for (const name of Object.keys(SHAPES)) {
      const marks = marksIn(note.sgf ?? {}, name);
      const covered = marks.filter((other) => covers(mark, other));
      if (!covered.length) continue;
      present ||= covered.some(
        ([shape, , text]) => shape === mark[0] && shortened(text) === mark[2],
      );
      changes[name] = [];
      rewritten.push(...marks.filter((other) => !covers(mark, other)));
    }
    for (const [name, value] of (present ? rewritten : [...rewritten, mark]).map(written)) {
      changes[name] ??= [...(note.sgf?.[name] ?? [])];
      changes[name].push(value);
    }
    return withProperties(note, changes);
  });

/** @param {Place} place */
export const withoutMarks = (place) =>
  withNote(markedPlace(place), (note) =>
    withProperties(note, Object.fromEntries(Object.keys(SHAPES).map((name) => [name, []]))),
  );

/**
 * The label that a point gets. With nothing typed it is the first free letter, and a typed number
 * counts on. A point that has a label gets the same again, which removes it, unless other text is typed.
 * @param {Annotation[]} marks
 * @param {Point | null} point
 * @param {string} typed
 */
export function labelFor(marks, point, typed) {
  const text = shortened(typed);
  if (!/^\d*$/.test(text)) return text;
  const labels = marks.filter(([shape]) => shape === "label");
  const present = labels.find(([, at]) => samePoint(at, point));
  if (present) return present[2];
  const used = new Set(labels.map(([, , label]) => label));
  const letter = !text && [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((free) => !used.has(free));
  let number = Number(text || 1);
  while (used.has(`${number}`)) number++;
  return letter || `${number}`;
}

/**
 * An ending that a file gives only by its result has no node, and shows the last node's marks.
 * @param {Place} place
 * @returns {Place}
 */
function markedPlace(place) {
  const { implied, point, sgf } = /** @type {Step} */ (noteAt(place));
  return implied && !point && !sgf ? { ...place, depth: place.depth - 1 } : place;
}

/**
 * A point holds one shape and one label, and two points one arrow each way.
 * @param {Annotation} mark
 * @param {Annotation} other
 */
const covers = ([shape, point, , to], [otherShape, otherPoint, , otherTo]) =>
  samePoint(point, otherPoint) &&
  (to || otherTo ? samePoint(to, otherTo) : (shape === "label") === (otherShape === "label"));

/** @param {Annotation} mark */
function written([shape, point, text, to]) {
  const [name] = Object.keys(SHAPES).filter((key) => SHAPES[key] === shape);
  const second = to ? writePoint(to) : writeText(text).replaceAll(":", "\\:");
  return [name, to || shape === "label" ? `${writePoint(point)}:${second}` : writePoint(point)];
}

/**
 * A value that makes no sense is skipped: the file's reader has warned of it.
 * @param {Properties} properties
 * @param {string} name
 */
function marksIn(properties, name) {
  const shape = SHAPES[name];
  /** @type {Annotation[]} */
  const marks = [];
  for (const [index, value] of (properties[name] ?? []).entries()) {
    if (marks.length >= MAX_MARKS) break;
    const [first, second] = value.split(/:(.*)/s);
    const from = readPoint(first);
    if (!from) continue;
    if (shape === "label") {
      const text = name === "L" ? String.fromCharCode(97 + (index % 26)) : readText(second ?? "");
      marks.push([shape, from, text, null]);
      continue;
    }
    const joins = shape === "arrow" || shape === "line";
    const to = readPoint(second ?? (joins ? "" : first));
    if (to && joins) marks.push([shape, from, "", to]);
    else if (to) for (const point of rectangle(from, to)) marks.push([shape, point, "", null]);
  }
  return marks;
}

/**
 * @param {Point} corner
 * @param {Point} opposite
 * @returns {Generator<Point>}
 */
function* rectangle([x1, y1], [x2, y2]) {
  for (let y = Math.min(y1, y2); y <= Math.max(y1, y2); y++) {
    for (let x = Math.min(x1, x2); x <= Math.max(x1, x2); x++) yield [x, y];
  }
}
