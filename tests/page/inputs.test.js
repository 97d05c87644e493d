import assert from "node:assert/strict";
import { test } from "node:test";
import { appended, applied } from "web/study/inputs.js";
import { commentAt, pathOf } from "web/study/tree.js";
import { record, shown, step } from "./support/records.js";

const START = { record: record("abc", [0, 1, "m"]), line: 0, depth: 1 };
const after = (...inputs) => inputs.reduce(applied, START);
const dot = (letter) => ({ kind: "dot", ...step(letter) });
const go = (line, depth) => ({ kind: "go", line, depth });
const comment = (text, replaces) => ({ kind: "comment", text, replaces });

test("a dot follows the record if it can, and otherwise shows as pending", () => {
  assert.deepEqual(after({ ...dot("m"), player: 1 }), { ...START, line: 1, depth: 2 });
  const place = after(dot("z"));
  assert.equal(shown(place), "az|");
  assert.ok(pathOf(place.record, place.line)[1].step.pending);
});

test("a jump to a line or depth that does not exist stops at what does", () => {
  assert.equal(shown(after(go(1, 9))), "am|");
  assert.equal(shown(after(go(1, 2), go(7, 1))), "a|m");
  assert.equal(shown(after(go(1, 2), go(0, 2))), "ab|c");
});

test("deleting takes the shown step, and does nothing at the start", () => {
  assert.equal(shown(after(go(0, 3), { kind: "delete" })), "ab|");
  assert.equal(shown(after(go(0, 0), { kind: "delete" })), "|abc");
});

test("a comment replaces the text that it was typed over, and is added to any other", () => {
  assert.equal(commentAt(after(comment("old", "gone"))), "old");
  assert.equal(commentAt(after(comment("old"), comment("new", "old"))), "new");
  assert.equal(commentAt(after(comment("old"), comment("new"))), "new");
  assert.equal(commentAt(after(comment("old"), comment("new", ""))), "old\nnew");
});

test("jumps in a row are merged, and so are comments, but never dots", () => {
  const inputs = [
    go(0, 1),
    go(0, 2),
    comment("a", ""),
    comment("ab", "a"),
    dot("x"),
    dot("x"),
    go(0, 0),
  ];
  assert.deepEqual(inputs.reduce(appended, []), [
    go(0, 2),
    comment("ab", ""),
    dot("x"),
    dot("x"),
    go(0, 0),
  ]);
});
