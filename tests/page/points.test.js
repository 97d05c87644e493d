import assert from "node:assert/strict";
import { test } from "node:test";
import { between, clamp, distance, pointName, samePoint } from "web/lib/points.js";

test("a point is named by column and row, from 1 at the bottom left", () => {
  assert.equal(pointName([0, 31], 32), "1-1");
  assert.equal(pointName([0, 0], 32), "1-32");
  assert.equal(pointName([19, 15], 32), "20-17");
  assert.equal(pointName(null, 32), "–");
});

test("two points are the same if both exist and both coordinates agree", () => {
  assert.ok(samePoint([1, 2], [1, 2]));
  assert.ok(!samePoint([1, 2], [1, 3]));
  assert.ok(!samePoint([1, 2], [0, 2]));
  assert.ok(!samePoint([1, 2], undefined));
  assert.ok(!samePoint(null, null));
});

test("distance, interpolation and clamping", () => {
  assert.equal(distance([1, 2], [4, 6]), 5);
  assert.deepEqual(between([2, 10], [6, 2], 0.25), [3, 8]);
  assert.deepEqual(
    [-1, 3, 9].map((value) => clamp(value, 0, 5)),
    [0, 3, 5],
  );
});
