// Records in which a step is written as a letter. The letter is its point's x, from "a".

import { pathOf } from "web/study/tree.js";

export const step = (letter) => ({ player: 0, point: [letter.charCodeAt(0) - 97, 0] });
const letters = (steps) => steps.map(({ point }) => String.fromCharCode(97 + point[0])).join("");

/** Each variation is `[line, after, letters]`. It is frozen, so that an edit in place throws. */
export function record(main, ...variations) {
  const steps = (text) => Object.freeze([...text].map((letter) => Object.freeze(step(letter))));
  const branches = variations.map(([line, after, text]) => ({ line, after, moves: steps(text) }));
  return Object.freeze({
    width: 26,
    height: 3,
    moves: steps(main),
    variations: Object.freeze(branches.map(Object.freeze)),
  });
}

/** The arguments from which `record` would make this one. */
export const shape = ({ moves, variations }) => [
  letters(moves),
  ...variations.map(({ line, after, moves }) => [line, after, letters(moves)]),
];

/** A place's path, with a bar at its position: "ab|cd". */
export function shown({ record, line, depth }) {
  const path = letters(pathOf(record, line).map((node) => node.step));
  return `${path.slice(0, depth)}|${path.slice(depth)}`;
}
