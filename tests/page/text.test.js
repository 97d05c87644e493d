import assert from "node:assert/strict";
import { test } from "node:test";
import { explain, Refusal } from "web/lib/api.js";
import { route } from "web/lib/router.js";
import { duration, halves, percent, pointList, t } from "web/lib/words.js";
import { isolated, moveText, resultText, seatNames } from "web/play/players.js";

test("scores are written in halves", () => {
  assert.deepEqual([0, 0.5, 17, 17.5, -0.5, -2].map(halves), ["0", "½", "17", "17½", "−½", "−2"]);
});

test("a chance is never rounded to a certainty", () => {
  const chances = [0, 0.000001, 0.504, 0.996, 1];
  assert.deepEqual(chances.map(percent), ["0%", "1%", "50%", "99%", "100%"]);
});

test("a duration takes the largest unit that divides it", () => {
  assert.deepEqual([45, 90, 300, 7200, 259_200].map(duration), [
    "45 sec",
    "90 sec",
    "5 min",
    "2 hr",
    "3 days",
  ]);
});

test("an entry takes its plural and its values, and a missing one is an error", () => {
  assert.equal(t("free_points", { count: 1 }), "1 free point left");
  assert.equal(t("free_points", { count: 0 }), "0 free points left");
  assert.equal(t("result.win", { name: "$& {name}" }), "$& {name} wins");
  assert.throws(() => t("no.such.key"));
});

test("a refusal is explained in the page's own words, or else by its message", () => {
  const explained = (code, text) =>
    explain(new Refusal({ code, point: [0, 0], message: { code, values: {}, text } }), 5);

  assert.equal(explained("circuit_no_dot", "unused"), "There is no dot on 1-5.");
  assert.equal(explained("no_passing", "these rules allow no pass"), "These rules allow no pass.");
  assert.equal(explained("bad_request", "too odd"), "That cannot be done: too odd.");
});

test("moves, points and results are put into words", () => {
  const names = ["Ann", "Bob", "Cy"];
  assert.equal(moveText({ player: 1, point: [0, 0] }, names, 5), "Bob: 1-5");
  assert.equal(moveText({ player: 0, action: "pass" }, names, 5), "Ann passes");
  assert.equal(
    pointList(
      [
        [0, 4],
        [1, 3],
      ],
      5,
    ),
    "1-1 and 2-2",
  );
  assert.deepEqual(
    [[], [1], [0, 2], [0, 1, 2]].map((winners) => resultText(winners, names)),
    ["Called off", "Bob wins", "Ann and Cy share the win", "A draw"],
  );
});

test("a seat without a name goes by its colour, and seats of one name get theirs too", () => {
  const seats = [
    { name: " " },
    { name: "Ann" },
    { name: "Ann" },
    { name: "", level: 2 },
    { name: "Away", visitor: "v", level: 2 },
  ];
  assert.deepEqual(seatNames(seats), [
    "Blue",
    "Ann (Red)",
    "Ann (Green)",
    "Computer, level 2",
    "Away",
  ]);
});

test("a user's text cannot turn round the text after it", () => {
  assert.equal(isolated("Ann\u202e"), "Ann");
  assert.equal(isolated("\u2069שלום"), "\u2068שלום\u2069");
});

test("an address is read up to the first character that is not ours", () => {
  const addresses = {
    "": [""],
    "#/game/a-1/b_2": ["game", "a-1", "b_2"],
    "#/game/a/b).": ["game", "a", "b"],
    "#games?from=chat": ["games"],
  };
  for (const [hash, parts] of Object.entries(addresses)) {
    location.hash = hash;
    dispatchEvent(new Event("hashchange"));
    assert.deepEqual(route.value, parts);
  }
});
