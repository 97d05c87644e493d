import assert from "node:assert/strict";
import { test } from "node:test";
import { bordersOf } from "web/board/borders.js";
import { points, position } from "./support/positions.js";

const [TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, WHOLE] = [1, 2, 4, 8, 15];

const corners = (loop) => loop.map(String).sort().join(" ");
const strokes = (border) => [...border.strokes.values()].map(corners).sort();

/** Positive for a clockwise loop, and negative for a hole. */
const area = (loop) =>
  loop.reduce((sum, [x, y], n) => {
    const [nextX, nextY] = loop[(n + 1) % loop.length];
    return sum + (x * nextY - nextX * y) / 2;
  }, 0);

test("four half squares make one diamond, with no line inside it", () => {
  const squares = [
    [0, 0, 0, WHOLE - TOP_LEFT],
    [1, 0, 0, WHOLE - TOP_RIGHT],
    [0, 1, 0, WHOLE - BOTTOM_LEFT],
    [1, 1, 0, WHOLE - BOTTOM_RIGHT],
  ];
  const rings = [points("1,0 2,1 1,2 0,1")];
  const border = bordersOf(position(". A .\nA b A\n. A .", { squares, rings })).get(0);
  assert.deepEqual(border.loops.map(area), [2]);
  assert.deepEqual(strokes(border), ["0,1 1,0", "0,1 1,2", "1,0 2,1", "1,2 2,1"]);
});

test("each player has a border of their own", () => {
  const squares = [
    [0, 0, 0, WHOLE],
    [2, 0, 1, WHOLE - TOP_RIGHT],
  ];
  const borders = bordersOf(position("A A B .\nA A B B", { squares }));
  assert.deepEqual(borders.get(0).loops.map(corners), ["0,0 0,1 1,0 1,1"]);
  assert.deepEqual(borders.get(1).loops.map(corners), ["2,0 2,1 3,1"]);
});

test("a hole is a loop that runs the other way", () => {
  const squares = points("0,0 1,0 2,0 0,1 2,1 0,2 1,2 2,2").map(([x, y]) => [x, y, 0, WHOLE]);
  const { loops } = bordersOf(position(Array(4).fill("A A A A").join("\n"), { squares })).get(0);
  assert.deepEqual(loops.map(area).sort(), [-1, 9]);
});

test("territories that touch at a corner keep all their edges", () => {
  const squares = [
    [0, 0, 0, WHOLE],
    [1, 1, 0, WHOLE],
  ];
  const border = bordersOf(position("A A .\nA A A\n. A A", { squares })).get(0);
  assert.equal(
    border.loops.reduce((sum, loop) => sum + area(loop), 0),
    2,
  );
  assert.equal(border.strokes.size, 8);
});

test("a drawn ring shows inside a territory, unless one of its dots is enclosed", () => {
  const layers = { squares: [[0, 0, 0, WHOLE]], rings: [points("0,0 1,0 1,1")] };
  assert.ok(strokes(bordersOf(position("A A\nA A", layers)).get(0)).includes("0,0 1,1"));
  assert.equal(bordersOf(position("A A\nA a", layers)).get(0).strokes.size, 4);
});

test("the far corner of the largest sheet has room", () => {
  const diagram = Array(100).fill(Array(100).fill("A").join(" ")).join("\n");
  const { loops } = bordersOf(position(diagram, { squares: [[98, 98, 0, WHOLE]] })).get(0);
  assert.deepEqual(loops.map(corners), ["98,98 98,99 99,98 99,99"]);
});
