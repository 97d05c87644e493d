import assert from "node:assert/strict";
import { test } from "node:test";
import { afterEvent, CONNECTING } from "web/table/live.js";

/** The state after some events, which come at the times 1, 2, 3… */
const after = (...events) =>
  events.reduce((live, event, n) => afterEvent(live, event, n + 1), CONNECTING);
const table = (...players) => ({
  type: "table",
  view: {},
  rows: [],
  rings: [0, []],
  moves: [0, players.map((player) => ({ player }))],
});
const SAID = ["from a spectator", "hello", "missed", "said"];
const line = (text) => ({ number: SAID.indexOf(text), text });
const chat = (texts, anew) => ({ type: "chat", lines: texts.map(line), anew });
const LOST = { type: "disconnected" };

test("a connection is lost from its first failure until a table comes", () => {
  const { connection, lostAt } = after(table(0), LOST, LOST);
  assert.deepEqual([connection, lostAt], ["lost", 2]);
  const refused = { type: "refused", code: "storage" };
  assert.equal(after(refused).refusal.body.code, "storage");
  const back = after(refused, LOST, table(0));
  assert.deepEqual([back.connection, back.refusal, back.receivedAt], ["up", null, 3]);
});

test("the same moves after a reconnection keep their list and the turn's start", () => {
  const before = after(table(0, 1));
  const again = afterEvent(before, table(0, 1), 5);
  assert.equal(again.position.moves, before.position.moves);
  assert.equal(again.turnSeenAt, 1);
  assert.equal(afterEvent(before, table(0, 0), 5).turnSeenAt, 5);
});

test("a line of chat is new unless it was there when the screen opened", () => {
  const opening = chat(["hello"], true);
  assert.equal(after(opening).newLine, undefined);
  assert.equal(after(opening, LOST, opening).newLine, undefined);
  assert.equal(after(opening, LOST, chat(["hello", "missed"], true)).newLine.text, "missed");
  assert.equal(
    after(opening, chat(["from a spectator", "hello"], true)).newLine.text,
    "from a spectator",
  );
  const { chat: lines, newLine } = after(opening, chat(["said"]));
  assert.deepEqual([lines, newLine], [["hello", "said"].map(line), line("said")]);
});
