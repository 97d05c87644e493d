import assert from "node:assert/strict";
import { test } from "node:test";
import { route } from "web/lib/router.js";
import { session } from "web/lib/session.js";
import { clockType, errorIn, numbersOf } from "web/new-game/checks.js";
import { against, choices, choose, NEW_SEAT, namesOf, start } from "web/new-game/choices.js";
import { gameText, lengthText, playersText } from "web/new-game/summary.js";
import { notice } from "web/ui/notices.js";
import { answer, refuse, requests } from "./support/fake-host.js";

const DEFAULTS = choices.value;
const seats = (...kinds) => kinds.map((kind) => ({ ...NEW_SEAT, kind }));
const game = (changes) => ({ ...DEFAULTS, ...changes });
const ONLINE = seats("here", "invited");

test.beforeEach(() => {
  choices.set(DEFAULTS);
  route.set([""]);
  session.set({ ...session.value, me: { id: "me", name: "Ann" } });
});

test("a button keeps the chosen seats if they are its kind of game, and else fills them", () => {
  const kinds = (kind, ...chosen) =>
    against(kind, game({ seats: seats(...chosen) }))
      .seats.map((seat) => seat.kind)
      .join(" ");
  assert.equal(kinds("computer", "here", "here", "here"), "here computer computer");
  assert.equal(kinds("computer", "computer", "here", "here"), "computer here here");
  assert.equal(kinds("computer", "here", "computer", "invited"), "here computer computer");
  assert.equal(kinds("computer", "computer", "computer"), "here computer");
  assert.equal(kinds("invited", "here", "computer", "invited"), "here computer invited");
  assert.equal(kinds("invited", "computer", "here"), "invited here");
  assert.equal(kinds("here", "here", "computer"), "here here");
  assert.equal(against("computer", game({ level: 6 })).seats[1].level, 6);
});

test("the level menu sets every seat's level, and follows the first computer's", () => {
  choose({ level: 4 });
  assert.deepEqual(
    choices.value.seats.map((seat) => seat.level),
    [4, 4],
  );
  choose({ seats: [NEW_SEAT, { kind: "computer", level: 7 }, { kind: "computer", level: 2 }] });
  assert.equal(choices.value.level, 7);
  assert.equal(JSON.parse(localStorage.getItem("kropki.choices")).seats[1].handicap, 0);
});

test("another tab's choices are followed, and nothing else that it stores", () => {
  for (const [key, width] of [
    ["kropki.choices", 20],
    ["kropki.other", 30],
  ]) {
    dispatchEvent(
      Object.assign(new Event("storage"), { key, newValue: JSON.stringify({ width }) }),
    );
  }
  assert.deepEqual(choices.value, game({ width: 20 }));
});

test("my seat has my name by default, except among people at one device", () => {
  assert.deepEqual(namesOf(seats("computer", "here")), ["", "Ann"]);
  assert.deepEqual(namesOf(seats("here", "here", "invited")), ["Ann", "", ""]);
  assert.deepEqual(namesOf(seats("here", "here")), ["", ""]);
  assert.deepEqual(namesOf(seats("here", "computer", "computer")), ["Ann", "", ""]);
  assert.deepEqual(namesOf(seats("here", "here", "computer")), ["", "", ""]);
  const typed = seats("here", "computer").map((seat) => ({ ...seat, name: " Bob " }));
  assert.deepEqual(namesOf(typed), ["Bob", ""]);
});

test("choices that make no game are told why", () => {
  const three = seats("here", "here", "here");
  const refused = [
    [{ width: 2 }, /^Width.*3 to 100/],
    [{ height: 101 }, /^Height/],
    [{ height: 5.5 }, /whole number/],
    [{ width: Number.NaN }, /^Width/],
    [{ rules: "sport", komi: 0.3 }, /steps of ½/],
    [{ clock: { kind: "fischer", seconds: 30, increment: 0 } }, /^Minutes/],
    [{ rules: "sport", seats: three }, /rules are for two/],
    [{ opening: "cross", seats: three }, /opening is for two/],
    [{ seats: [{ ...NEW_SEAT, name: " \u200b" }, NEW_SEAT] }, /only spaces/],
    [{ rated: true, seats: seats("here", "here", "invited") }, /one person here/],
    [{ rated: true, seats: seats("computer", "invited") }, /one person here/],
    [{ rated: true, seats: [{ ...NEW_SEAT, handicap: 2 }, ONLINE[1]] }, /handicap/],
  ];
  for (const [changes, reason] of refused) assert.match(errorIn(game(changes)), reason);
  const fine = [
    { width: 3, height: 100 },
    { komi: 0.3 },
    { rules: "sport", komi: -6.5 },
    { seats: three },
    { rated: true },
    { rated: true, seats: ONLINE },
  ];
  for (const changes of fine) assert.equal(errorIn(game(changes)), "");
});

test("half a day, typed on the way to another number, does not change the kind of clock", () => {
  const [days] = numbersOf(game({ clock: { kind: "per-move", seconds: 86400 } })).clock;
  const { clock } = days.change(0.5);
  assert.deepEqual([days.value, clock.seconds, clockType(clock)], [1, 43200, "days"]);
  assert.equal(clockType({ kind: "per-move", seconds: 30 }), "seconds");
});

test("a summary names all that counts under the chosen rules, and nothing else", () => {
  const all = { lines: "by-hand", komi: 0.5, passing: true };
  assert.equal(gameText(game(all)), "Paper, by area · 13×11 · lines by hand · about 10 min");
  assert.equal(
    gameText(
      game({ ...all, rules: "sport", opening: "cross", clock: { kind: "per-move", seconds: 30 } }),
    ),
    "Sport · 13×11 · Cross · Komi ½ · Players may pass · 30 sec a move",
  );
  assert.equal(lengthText({ width: 60, height: 40, rules: "paper" }), "about 3 hr");
  assert.equal(lengthText({ width: 3, height: 3, rules: "sport" }), "about 1 min");
  assert.equal(playersText(game({ rated: true })), "");
  assert.equal(playersText(game({ rated: true, seats: ONLINE })), "Rated");
  assert.equal(
    playersText(game({ seats: seats("computer", "here") })),
    "Computer, level 1 and Ann",
  );
});

test("a request has only the options of its rules, and is private unless it is online", async () => {
  start(game({ lines: "by-hand", komi: 2, public: true, rated: true }));
  const paper = (await answer({ id: "one" })).body;
  assert.deepEqual(
    [paper.lines, paper.komi, paper.public, paper.rated],
    ["by-hand", undefined, false, false],
  );
  assert.equal(location.hash, "#/game/one");

  route.set([""]);
  start(
    game({
      rules: "sport",
      komi: 2,
      public: true,
      seats: ONLINE.with(0, { ...NEW_SEAT, handicap: 3 }),
    }),
  );
  const sport = (await answer({ id: "two" })).body;
  assert.deepEqual([sport.lines, sport.komi, sport.public], [undefined, 2, true]);
  assert.deepEqual(
    sport.seats.map((seat) => seat.handicap),
    [3, undefined],
  );
});

test("a screen starts one game, and another only after a refusal", async () => {
  start(game({ width: 1 }));
  assert.match(notice.value, /^Width/);
  start(DEFAULTS);
  start(DEFAULTS);
  await refuse("too_many_tables", { limit: 50 });
  assert.deepEqual(requests, []);
  start(DEFAULTS);
  route.set(["learn"]);
  await answer({ id: "late" });
  assert.notEqual(location.hash, "#/game/late");
});
