import assert from "node:assert/strict";
import { test } from "node:test";
import {
  changed,
  changedRows,
  dotAt,
  holderAt,
  latestDots,
  NO_POSITION,
  obstacleAt,
  sizeOf,
} from "web/board/position.js";
import { points, position } from "./support/positions.js";

const CAPTURE = position(`
  . A A . B
  A b , A .
  . A A . .`);

test("a position tells its size, its dots and who holds each point", () => {
  const asked = points("0,0 1,0 4,0 1,1 2,1");
  assert.deepEqual(sizeOf(CAPTURE), { width: 5, height: 3 });
  assert.deepEqual(
    asked.map((point) => dotAt(CAPTURE, point)),
    [-1, 0, 1, 1, -1],
  );
  assert.deepEqual(
    asked.map((point) => holderAt(CAPTURE, point)),
    [-1, -1, -1, 0, 0],
  );
  assert.deepEqual(
    asked.map((point) => obstacleAt(CAPTURE, point)),
    [null, "taken", "taken", "taken", "inside_territory"],
  );
});

test("changes replace rows and the ends of lists, and leave the old position alone", () => {
  const old = { ...CAPTURE, rings: ["r1", "r2"], moves: ["m1", "m2"] };
  const copy = structuredClone(old);
  const next = changed(old, {
    rows: [[2, "a", "b", "c", "d"]],
    rings: [1, []],
    moves: [1, ["m3"]],
  });
  assert.deepEqual(next, {
    rows: [old.rows[0], old.rows[1], ["a", "b", "c", "d"]],
    rings: ["r1"],
    moves: ["m1", "m3"],
  });
  assert.deepEqual(old, copy);
  assert.deepEqual(changed(old, { rows: [], rings: [2, ["r3"]] }).rings, ["r1", "r2", "r3"]);
});

test("what has not changed keeps its identity, by which the board skips painting it", () => {
  const next = changed(CAPTURE, { rows: [], rings: [0, []], moves: [0, []] });
  for (const part of ["rows", "rings", "moves"]) assert.equal(next[part], CAPTURE[part]);
});

test("the last dot of each rival of the player on turn is marked", () => {
  const marked = (players, ...movers) => {
    const moves = movers.map((player, x) =>
      player < 0 ? { action: "pass" } : { player, point: [x, 0] },
    );
    return [...latestDots({ moves }, players)].map(([player, [x]]) => `${player}@${x}`).sort();
  };
  assert.deepEqual(marked(2), []);
  assert.deepEqual(marked(2, 0, 1, 0), ["0@2"]);
  assert.deepEqual(marked(2, 0, 1, -1), ["1@1"]);
  assert.deepEqual(marked(3, 0, 1, 2, 0), ["0@3", "2@2"]);
  assert.deepEqual(marked(3, 0, 1, 1), ["1@2"]);
});

const EMPTY = position(Array(9).fill(". . .").join("\n"));
const RING = points("1,3 2,4 1,5 0,4");
const withRow = (old, y, ...row) =>
  changed(old, { rows: [[y, ...row]], rings: [old.rings.length, []] });

test("a changed row is painted again with the one below it", () => {
  assert.deepEqual(changedRows(withRow(EMPTY, 4, "010", "000", "000", "000"), EMPTY), [4, 5]);
  assert.deepEqual(changedRows(EMPTY, NO_POSITION), [0, 9]);
});

test("a ring is painted again when it comes, goes or loses a dot, and not otherwise", () => {
  const ringed = { ...EMPTY, rings: [RING] };
  assert.deepEqual(changedRows(ringed, EMPTY), [3, 5]);
  assert.deepEqual(changedRows(EMPTY, ringed), [3, 5]);
  assert.deepEqual(changedRows(withRow(ringed, 5, "010", "020", "000", "000"), ringed), [3, 6]);
  assert.deepEqual(changedRows(withRow(ringed, 7, "010", "000", "000", "000"), ringed), [7, 8]);
});
