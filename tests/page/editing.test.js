import assert from "node:assert/strict";
import { test } from "node:test";
import { detailOf } from "web/study/edit/header.js";
import { labelFor, marksAt } from "web/study/edit/marks.js";
import { applied } from "web/study/inputs.js";
import { commentAt, pathOf } from "web/study/tree.js";
import { record, shape, shown, step } from "./support/records.js";

const at = (record, line = 0, depth = 0) => ({ record, line, depth });
const after = (place, ...inputs) => inputs.reduce(applied, place);
const [PROMOTE, DELETE, UNDO, REDO] = ["promote", "delete", "undo", "redo"].map((kind) => ({
  kind,
}));
const mark = (shape, point, text = "", to = null) => ({
  kind: "mark",
  mark: [shape, point, text, to],
});
const comment = (text) => ({ kind: "comment", text });

test("a promoted variation swaps with the rest of its parent, and each keeps its branches", () => {
  const tree = record("abcd", [0, 3, "x"], [0, 1, "k"], [0, 1, "mn"], [3, 1, "y"]);
  const place = after(at({ ...tree, sgf: { RE: ["B+R"], DT: ["2020"] } }, 4, 2), PROMOTE);
  assert.deepEqual(shape(place.record), [
    "amn",
    [0, 1, "bcd"],
    [1, 2, "x"],
    [0, 1, "k"],
    [0, 2, "y"],
  ]);
  assert.equal(shown(place), "am|y");
  assert.deepEqual(place.record.sgf, { DT: ["2020"] });
});

test("promoting loses no step and no path, in any tree", () => {
  let seed = 1;
  const random = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const routes = (tree) => {
    const paths = [0, ...tree.variations.map((_, n) => n + 1)].map((line) => pathOf(tree, line));
    const names = paths.map((path) => path.map(({ step }) => step.comment));
    return new Set(names.flatMap((path) => path.map((_, n) => `${path.slice(0, n + 1)}`)));
  };
  for (let round = 0; round < 200; round++) {
    let count = 0;
    const steps = () => Array.from({ length: 1 + random(3) }, () => ({ comment: count++ }));
    const tree = { moves: steps(), variations: [] };
    for (let n = 0; n < 6; n++) {
      const line = random(n + 1);
      const { length } = (tree.variations[line - 1] ?? tree).moves;
      const after = line ? 1 + random(length) : random(length + 1);
      tree.variations.push({ line, after, moves: steps() });
    }
    const line = 1 + random(6);
    const before = at(tree, line, 1 + random(pathOf(tree, line).length));
    const place = after(before, PROMOTE);
    assert.deepEqual(routes(place.record), routes(tree));
    assert.equal(commentAt(place), commentAt(before));
    for (const [index, { line, after, moves }] of place.record.variations.entries()) {
      assert.ok(line <= index && moves.length && (after || !line));
    }
  }
});

test("undo goes back to where an edit was made, and a new edit ends what could be redone", () => {
  const start = at(record("abc", [0, 2, "m"]), 0, 2);
  const deleted = after(start, DELETE, { kind: "go", line: 0, depth: 0 });
  const restored = after(deleted, UNDO, UNDO);
  assert.equal(restored.record, start.record);
  assert.equal(shown(restored), "ab|c");
  assert.equal(shown(after(restored, REDO, REDO)), "a|");
  assert.equal(shown(after(restored, comment("kept"), REDO)), "ab|c");
});

test("typing in one field is undone at once, and another field separately", () => {
  const date = (text) => ({ kind: "detail", name: "DT", text });
  const typed = after(at(record("a"), 0, 1), comment("g"), comment("good"), date("2"), date("20"));
  const once = after(typed, UNDO);
  assert.deepEqual([commentAt(once), detailOf(once.record, "DT")], ["good", ""]);
  assert.equal(commentAt(after(once, UNDO)), "");
});

test("a mark toggles, takes the place of another shape, and leaves the rest as written", () => {
  const sgf = { TR: ["aa:ca"], SQ: ["ab:bb"], L: ["ac", "bc"], XX: ["kept"] };
  const start = at({ ...record(""), sgf });
  const changed = after(start, mark("circle", [1, 0]), mark("label", [0, 2], "a"));
  assert.deepEqual(changed.record.sgf, {
    ...{ TR: ["aa", "ca"], SQ: ["ab:bb"], XX: ["kept"] },
    CR: ["ba"],
    LB: ["bc:b"],
  });
  assert.equal(after(changed, mark("circle", [1, 0])).record.sgf.CR, undefined);
  assert.deepEqual(after(changed, { kind: "unmark" }).record.sgf, { XX: ["kept"] });
});

test("labels, arrows and points beyond SGF's letters are read back as they were put", () => {
  const inputs = [mark("label", [59, 2], "]\\:<b>"), mark("arrow", [51, 0], "", [52, 1])];
  const place = after(at({ ...record("a"), width: 60 }, 0, 1), ...inputs);
  assert.deepEqual(place.record.moves[0].sgf, { LB: ["59c:\\]\\\\\\:<b>"], AR: ["Za:52b"] });
  assert.deepEqual(
    marksAt(place),
    inputs.map((input) => input.mark),
  );
  assert.deepEqual(after(place, ...inputs).record.moves, [step("a")]);
});

test("bad marks are skipped, and there is a limit to the rest", () => {
  const marks = (sgf) => marksAt(at({ ...record(""), width: 52, height: 51, sgf }));
  assert.deepEqual(marks({ CR: ["", "a", "aZ", "aa:?"], AR: ["aa"] }), []);
  assert.equal(marks({ SL: Array(1e5).fill("aa:ZY") }).length, 10_000);
});

test("an ending that only the result tells shares the marks of the last move", () => {
  const moves = [step("a"), { player: 1, action: "resign", implied: true }];
  const place = after(at({ ...record(""), moves }, 0, 2), mark("cross", [1, 1]));
  assert.deepEqual(place.record.moves, [{ ...step("a"), sgf: { MA: ["bb"] } }, moves[1]]);
  assert.equal(marksAt(place).length, 1);
});

test("a label is the first free letter or number, unless a word is typed", () => {
  const marks = [mark("label", [0, 0], "A").mark, mark("label", [1, 0], "7").mark];
  const labels = ["", "7", " ko "].map((typed) => labelFor(marks, [2, 2], typed));
  assert.deepEqual(labels, ["B", "8", "ko"]);
  assert.equal(labelFor(marks, [1, 0], ""), "7");
});

test("a start dot toggles, replaces another's, and can be erased", () => {
  const dot = (x, player) => ({ kind: "setup", point: [x, 0], player });
  const inputs = [dot(0, 0), dot(1, 0), dot(2, 0), dot(0, 1), dot(1, 0), dot(2, null)];
  assert.deepEqual(after(at(record("")), ...inputs).record.setup, [{ player: 1, point: [0, 0] }]);
});

test("a new result replaces the ending and the file's words, and keeps the ending's comment", () => {
  const old = { player: 1, action: "resign", implied: true };
  const ended = (last) =>
    at({ ...record(""), moves: [step("a"), last], sgf: { RE: ["B+R"] } }, 0, 2);
  const ending = (move) => ({ kind: "ending", at: 1, move });
  const timeout = { player: 0, action: "timeout" };

  const { record: changed } = after(ended({ ...old, comment: "gg" }), ending(timeout));

  assert.deepEqual([changed.moves[1], changed.sgf], [{ ...timeout, comment: "gg" }, {}]);
  assert.equal(shown(after(ended(old), ending(null))), "a|");
});

test("a result in words does not outlast the name in it", () => {
  const moves = [{ player: 1, action: "resign", implied: true }];
  const renamed = (RE) => {
    const game = { ...record(""), players: [{ name: "Ann" }, {}], moves, sgf: { RE: [RE] } };
    return detailOf(after(at(game), { kind: "name", player: 0, text: "Bo" }).record, "RE");
  };
  assert.deepEqual([renamed("Ann wins"), renamed("B+Resign")], ["", "B+Resign"]);
});

test("a review's remarks are added once, in whichever language", () => {
  const remarks = (text) => ({
    kind: "remarks",
    remarks: [{ depth: 1, move: [1, 0], text, line: [step("m"), step("n")] }],
  });
  const place = after(
    at(record("abc", [0, 1, "m"]), 0, 2),
    comment("Mine."),
    remarks("Better was 13-3."),
  );
  assert.deepEqual(shape(place.record), ["abc", [0, 1, "mn"]]);
  assert.equal(commentAt(place), "Mine.\n\nBetter was 13-3.");
  assert.equal(
    after(place, remarks("Better was 13-3."), remarks("Lepiej 13-3.")).record,
    place.record,
  );
});
