// Edits to what a record says of the game as a whole: its start, its details and its result.

import { samePoint } from "../../lib/points.js";
import { setUpDepth, withoutResult } from "../tree.js";
import { readText, withProperties, writeText } from "./sgf.js";

/**
 * Put a start dot in place of any other, or erase it if it is there already or `player` is null.
 * A ring of the set-up goes with any of its dots.
 * @param {GameRecord} record
 * @param {{point: Point, player: number | null}} dot
 * @returns {GameRecord}
 */
export function withStartDotToggled(record, { point, player }) {
  const { setup = [] } = record;
  const present = setup.find((dot) => samePoint(dot.point, point));
  if (!present && player === null) return record;
  const others = setup.filter((dot) => dot !== present);
  const erases = player === null || present?.player === player;
  const moves = record.moves.map((step, index) => {
    if (index >= setUpDepth(record)) return step;
    const circuits = step.circuits?.filter((ring) => !ring.some((dot) => samePoint(dot, point)));
    return { ...step, circuits };
  });
  return { ...record, moves, setup: erases ? others : [...others, { player, point }] };
}

/**
 * @param {GameRecord} record with no numbered move
 * @param {number} first
 * @returns {GameRecord}
 */
export const withFirst = (record, first) => ({
  ...record,
  first,
  // The step that draws a set-up's rings is a turn of the rival's.
  moves: record.moves.map((step) =>
    step.action === "lines" ? { ...step, player: 1 - first } : step,
  ),
});

/**
 * @param {GameRecord} record
 * @param {string} name of an SGF property, such as DT for the date
 */
export const detailOf = ({ sgf }, name) => (sgf?.[name] ?? []).map(readText).join(", ");

/**
 * @param {GameRecord} record
 * @param {string} name
 * @param {string} text
 */
export const withDetail = (record, name, text) =>
  withProperties(record, { [name]: text ? [writeText(text)] : [] });

/**
 * @param {GameRecord} record
 * @param {number} player
 * @param {string} name
 * @returns {GameRecord}
 */
export function withName(record, player, name) {
  const renamed = { ...record, players: record.players.with(player, { name }) };
  // A result such as "Ann wins" would now name the wrong player, and the last step says the same.
  const inWords = record.moves.at(-1)?.implied && !/^[BW]\+/.test(detailOf(record, "RE"));
  return inWords ? withoutResult(renamed) : renamed;
}

/**
 * A result is the main line's ending, so that the two cannot disagree. Notes on the old one stay.
 * @param {GameRecord} record
 * @param {number} at the index of the present ending, or else the main line's length
 * @param {Move | null} ending
 * @returns {GameRecord}
 */
export function withEnding(record, at, ending) {
  const { comment, sgf } = record.moves[at] ?? {};
  const step = { ...ending, ...(comment && { comment }), ...(sgf && { sgf }) };
  const forks = record.variations?.some(({ line, after }) => !line && after > at);
  const steps = Object.keys(step).length || forks ? [step] : [];
  return withoutResult({ ...record, moves: record.moves.toSpliced(at, 1, ...steps) });
}
