import assert from "node:assert/strict";
import { test } from "node:test";
import { findPosition, positionKey } from "web/study/kept/link.js";
import {
  addressOf,
  bareRecord,
  commentAt,
  continuations,
  isNumbered,
  nextMover,
  pathOf,
  promoted,
  recordOf,
  withComment,
  withMove,
  withoutStep,
} from "web/study/tree.js";
import { record, shape, shown, step } from "./support/records.js";

// a - b - c - d      line 0
//  \   \- x          line 3
//   \- m - n - o     line 1
//       \- p - q     line 2
const TREE = record("abcd", [0, 1, "mno"], [1, 1, "pq"], [0, 2, "x"]);
const at = (line, depth, tree = TREE) => ({ record: tree, line, depth });

test("a path runs from the start through each fork to the end of its line", () => {
  assert.deepEqual(
    [0, 1, 2, 3].map((line) => shown(at(line, 0))),
    ["|abcd", "|amno", "|ampq", "|abx"],
  );
});

test("a position's address is in the line that holds its last step", () => {
  const addresses = [0, 1, 2, 4].map((depth) => Object.values(addressOf(pathOf(TREE, 2), depth)));
  assert.deepEqual(addresses, [
    [0, 0],
    [0, 1],
    [1, 1],
    [2, 2],
  ]);
});

test("a line's own step comes before the variations that fork there", () => {
  const lines = (line, after) => continuations(TREE, { line, after }).map((node) => node.line);
  assert.deepEqual([lines(0, 0), lines(0, 1), lines(1, 1), lines(0, 4)], [[0], [0, 1], [1, 2], []]);
});

test("a move that the record has is followed, and keeps the chosen line if it can", () => {
  assert.deepEqual(withMove(at(2, 1), step("m")), at(2, 2));
  assert.deepEqual(withMove(at(2, 1), step("b")), at(0, 2));
  assert.deepEqual(withMove(at(0, 2), step("x")), at(3, 3));
});

test("a new move extends a line at its end, and elsewhere starts a variation", () => {
  const extended = withMove(at(2, 4), step("z"));
  assert.equal(shown(extended), "ampqz|");
  assert.deepEqual(shape(extended.record), ["abcd", [0, 1, "mno"], [1, 1, "pqz"], [0, 2, "x"]]);
  const forked = withMove(at(2, 2), step("z"));
  assert.equal(shown(forked), "amz|");
  assert.deepEqual(shape(forked.record), [...shape(TREE), [1, 1, "z"]]);
});

test("the same dot by another player, or with other circuits, is another move", () => {
  for (const other of [{ player: 1 }, { circuits: [[[0, 0]]] }]) {
    assert.equal(withMove(at(0, 1), { ...step("b"), ...other }).line, 4);
  }
});

test("deleting a step takes all that follows from it, and renumbers the other lines", () => {
  const after = (line, depth) => {
    const place = withoutStep(at(line, depth));
    return [shown(place), ...shape(place.record)];
  };
  assert.deepEqual(after(2, 2), ["a|bcd", "abcd", [0, 2, "x"]]);
  assert.deepEqual(after(0, 2), ["a|", "a", [0, 1, "mno"], [1, 1, "pq"]]);
  assert.deepEqual(after(2, 3), ["am|no", "abcd", [0, 1, "mno"], [0, 2, "x"]]);
  assert.deepEqual(after(0, 1), ["|", ""]);
  const later = withoutStep(at(1, 2, record("ab", [0, 1, "x"], [0, 1, "mn"], [2, 1, "p"])));
  assert.deepEqual(shape(later.record), ["ab", [0, 1, "mn"], [1, 1, "p"]]);
});

test("a comment belongs to its step on every path through it, or at the start to the game", () => {
  const noted = withComment(at(2, 2), "on m");
  const comments = [
    [1, 2],
    [2, 2],
    [0, 2],
    [2, 3],
    [2, 0],
  ].map(([line, depth]) => commentAt(at(line, depth, noted)));
  assert.deepEqual(comments, ["on m", "on m", "", "", ""]);
  assert.equal(commentAt(at(0, 0, withComment(at(3, 0), "on the game"))), "on the game");
});

test("the file's result is dropped only when the main line changes length", () => {
  const won = { ...TREE, sgf: { RE: ["B+R"], EV: ["Cup"] } };
  assert.deepEqual(withMove(at(0, 4, won), step("e")).record.sgf, { EV: ["Cup"] });
  assert.deepEqual(withoutStep(at(0, 4, won)).record.sgf, { EV: ["Cup"] });
  assert.deepEqual(withMove(at(1, 4, won), step("e")).record.sgf, won.sgf);
  assert.deepEqual(withComment(at(0, 4, won), "end").sgf, won.sgf);
});

test("a path makes a record of its own, with or without its comments", () => {
  const noted = { ...withComment(at(2, 2), "secret"), comment: "secret" };
  const [whole, bare] = [recordOf, bareRecord].map((make) => make(noted, pathOf(noted, 2)));
  assert.deepEqual([shape(whole), shape(bare)], [["ampq"], ["ampq"]]);
  assert.equal(whole.moves[1].comment, "secret");
  assert.doesNotMatch(JSON.stringify(bare), /secret/);
});

test("only what players count as a move is numbered", () => {
  const counted = [{}, { action: "pass" }, { action: "ground" }, { action: "lines" }];
  const others = [{ action: "resign" }, { joined: true }, { implied: true }, { player: undefined }];
  assert.ok(counted.every((more) => isNumbered({ player: 0, ...more })));
  assert.ok(!others.some((more) => isNumbered({ player: 0, ...more })));
});

test("the next mover is that of the next turn, past notes, and not one who resigns", () => {
  const moves = [
    { player: 1 },
    { comment: "a note" },
    { player: 0, joined: true },
    { player: 1, action: "resign" },
  ];
  const movers = [0, 1, 3, 4].map((depth) => nextMover(pathOf({ moves }, 0), depth));
  assert.deepEqual(movers, [1, 0, undefined, undefined]);
});

test("a link leads to the same moves after a promotion or a deletion, or else to nothing", () => {
  const keys = [at(0, 0), at(0, 3), at(1, 2), at(2, 4), at(3, 3)].map(positionKey);
  const reached = ({ record }) =>
    keys.map((key) => {
      const found = findPosition(record, key);
      return found && shown({ record, ...found }).split("|")[0];
    });

  assert.deepEqual(reached(promoted(at(1, 2))), ["", "abc", "am", "ampq", "abx"]);
  assert.deepEqual(reached(withoutStep(at(1, 2))), ["", "abc", null, null, "abx"]);
});
