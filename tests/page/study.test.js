import assert from "node:assert/strict";
import { mock, test } from "node:test";
import {
  enter,
  mayAct,
  openTurn,
  reviseTurn,
  settledPlace,
  shownPlace,
  studied,
} from "web/study/current.js";
import { begin, startKeeping } from "web/study/kept/keeping.js";
import { commentAt } from "web/study/tree.js";
import { notice } from "web/ui/notices.js";
import { answer, refuse, requests } from "./support/fake-host.js";
import { record, shown, step } from "./support/records.js";

// With time stopped, no save gets among the referee's requests.
mock.timers.enable({ apis: ["setTimeout"] });
globalThis.IDBKeyRange = { lowerBound() {}, upperBound() {} };
await startKeeping();

function open(review = null) {
  // The study of the test before would otherwise be saved as it leaves the board.
  studied.set(null);
  begin(record("ab"), { review });
}
const hasUnsavedWork = () => studied.value.saver.unsaved || studied.value.waiting.length > 0;
const put = (letter, ended = true) => enter({ kind: "dot", ...step(letter), circuits: [], ended });
const onBoard = () => shown(shownPlace(studied.value));
const inRecord = () => shown(studied.value.place);

test("inputs show at once, and reach the record in order as the referee answers", async () => {
  open();
  assert.ok(!hasUnsavedWork());
  put("c");
  enter({ kind: "comment", text: "on c" });
  put("d");
  enter({ kind: "go", line: 0, depth: 3 });
  const settled = settledPlace();
  assert.deepEqual([onBoard(), inRecord(), requests.length], ["abc|d", "ab|", 1]);
  assert.ok(hasUnsavedWork());

  await answer(step("c"));
  assert.deepEqual([onBoard(), inRecord()], ["abc|d", "abc|"]);
  const { body } = await answer(step("d"));

  assert.equal(body.record.moves.length, 3);
  assert.deepEqual([shown(await settled), commentAt(await settled)], ["abc|d", "on c"]);
  assert.ok(hasUnsavedWork());
});

test("a refused dot is reported, and the next one still counts", async () => {
  open();
  put("c");
  put("d");
  await refuse("inside_territory", { point: [2, 0] });
  await answer(step("d"));
  assert.equal(inRecord(), "abd|");
  assert.equal(notice.value, "3-3 is inside a territory.");
});

test("an open turn blocks other inputs and saving, until it is cancelled", async () => {
  open();
  put("c", false);
  await answer({ suggested: ["a ring"] });
  enter({ kind: "go", line: 0, depth: 0 });
  assert.deepEqual([onBoard(), mayAct()], ["abc|", false]);
  await assert.rejects(settledPlace(), (error) => error.body.code === "unfinished_turn");

  reviseTurn(null);

  assert.deepEqual([onBoard(), mayAct(), notice.value], ["ab|", true, ""]);
});

test("a refused circuit leaves its turn open without it", async () => {
  open();
  put("c", false);
  await answer({ suggested: ["a ring"] });
  reviseTurn((dot) => ({ ...dot, circuits: ["crooked"], ended: true }));
  await refuse("circuit_jumps");
  assert.deepEqual(openTurn(studied.value).circuits, []);
});

test("stepping is no unsaved work, and deleting a reviewed move ends the review", () => {
  open({ length: 2, going: true });
  enter({ kind: "go", line: 0, depth: 1 });
  assert.ok(studied.value.review && !hasUnsavedWork());
  enter({ kind: "delete" });
  assert.equal(studied.value.review, null);
});

test("an edit that could make the main line illegal shows at once, and waits for the referee", async () => {
  open({ length: 2, going: true });
  const dot = (x) => ({ player: 1, point: [x, 0] });
  enter({ kind: "setup", ...dot(0) });
  enter({ kind: "setup", ...dot(5) });
  assert.deepEqual(shownPlace(studied.value).record.setup, [dot(0), dot(5)]);

  await refuse("bad_record", { message: { code: "unknown", text: "move 1: taken" } });
  assert.match(notice.value, /not done \(move 1: taken\)/);
  assert.ok(studied.value.review);
  await answer({});

  assert.deepEqual([studied.value.place.record.setup, studied.value.review], [[dot(5)], null]);
});
