// The choices for a new game, which this browser remembers, and the table that they make.

import { call } from "../lib/api.js";
import { go, route } from "../lib/router.js";
import { atClub, rename, session } from "../lib/session.js";
import { remembered, rememberedInTab, Store } from "../lib/store.js";
import { attempt, notice } from "../ui/notices.js";
import { errorIn, isOnline, isTournament } from "./checks.js";

/**
 * @typedef {object} SeatChoice
 * @property {"here" | "computer" | "invited"} kind
 * @property {string} name used while the seat is a person's here
 * @property {number} level used while it is the computer's
 * @property {number} handicap how many start dots it gets
 */

/** @type {SeatChoice} */
export const NEW_SEAT = { kind: "here", name: "", level: 1, handicap: 0 };

const DEFAULTS = {
  width: 13,
  height: 11,
  rules: "paper",
  lines: "automatic",
  opening: "empty",
  /** Until one is chosen, the opening is the usual one for the rules. */
  openingChosen: false,
  komi: 0,
  extraTurn: false,
  passing: false,
  level: 1,
  /** `form` is the clock menu's entry, kept so that a half-typed time cannot change it. */
  clock: /** @type {TimeControl & {form?: string} | null} */ (null),
  public: false,
  rated: false,
  seats: [NEW_SEAT, NEW_SEAT],
};

/** @typedef {typeof DEFAULTS} Choices */

/**
 * Fill in what an earlier version did not store. The level is always the first computer's.
 * @param {Partial<Choices>} some
 * @returns {Choices}
 */
function completed(some) {
  const all = { ...DEFAULTS, ...some };
  const seats = all.seats.map((seat) => ({ ...NEW_SEAT, ...seat }));
  const level = seats.find((seat) => seat.kind === "computer")?.level ?? all.level;
  return { ...all, seats, level };
}

const stored = remembered("choices", DEFAULTS);
export const choices = new Store(completed(stored.value));

// Follow other tabs, or this one would later store its old choices over theirs.
addEventListener("storage", ({ key, newValue }) => {
  if (key === "kropki.choices" && newValue) choices.set(completed(JSON.parse(newValue)));
});

/**
 * Change some choices. A change of `level` applies to every seat.
 * @param {Partial<Choices>} change
 */
export function choose(change) {
  const { level, seats = choices.value.seats } = change;
  const levelled = level ? seats.map((seat) => ({ ...seat, level })) : seats;
  stored.set(completed({ ...choices.value, ...change, seats: levelled }));
  choices.set(stored.value);
  // A refusal of the old choices says nothing about these.
  notice.set("");
}

/** A member's name, as typed for the first invited seat. It serves one game only. */
export const challenged = rememberedInTab("challenged", "");

/**
 * The name counts only while the form has a field for it.
 * @param {SeatChoice[]} seats
 */
export const rivalIn = (seats) =>
  atClub() && isOnline(seats) && isOnline(choices.value.seats) ? challenged.value.trim() : "";

/** @param {string} name */
export function chooseRival(name) {
  challenged.set(name);
  // Whatever shows the choices shows this too.
  choose({});
}

/** @param {SeatChoice[]} seats */
export const ownSeat = (seats) => seats.findIndex((seat) => seat.kind === "here");

/**
 * The game that a button of the first screen starts. The chosen seats stay if they already have
 * that kind of rival. Otherwise every seat but the visitor's own gets one.
 * @param {SeatChoice["kind"]} kind
 * @param {Choices} chosen
 * @returns {Choices}
 */
export function against(kind, chosen) {
  const own = ownSeat(chosen.seats);
  const rivals = chosen.seats.filter((_, index) => index !== own).map((seat) => seat.kind);
  const fits = rivals.includes(kind) && (kind === "invited" || !rivals.includes("invited"));
  if (own >= 0 && fits) return chosen;
  const seats = chosen.seats.map((seat, index) => ({
    ...seat,
    kind: index === Math.max(own, 0) ? "here" : kind,
    level: chosen.level,
  }));
  return { ...chosen, seats };
}

/**
 * The name that each seat starts with. The visitor's seat defaults to their profile's name, except
 * in a game between people at this device.
 * @param {SeatChoice[]} seats
 */
export function namesOf(seats) {
  const alone = seats.filter((seat) => seat.kind === "here").length === 1;
  const named = alone || isOnline(seats) ? ownSeat(seats) : -1;
  return seats.map(({ kind, name }, index) =>
    kind === "here" ? name.trim() || (index === named ? session.value.me.name : "") : "",
  );
}

/**
 * The part of a request for a game that does not depend on who plays.
 * @param {Choices} chosen
 */
export function termsOf(chosen) {
  const { width, height, rules, opening, clock } = chosen;
  const options = isTournament(rules)
    ? { komi: chosen.komi, extra_turn: chosen.extraTurn, passing: chosen.passing }
    : { lines: chosen.lines };
  const timed = { clock: clock && { ...clock, form: undefined } };
  return { width, height, rules, opening, ...options, ...timed };
}

/** @param {Choices} chosen */
function requestFor(chosen) {
  const { seats } = chosen;
  const names = namesOf(seats);
  return {
    ...termsOf(chosen),
    seats: seats.map((seat, n) => ({
      ...seat,
      name: names[n],
      handicap: seat.handicap || undefined,
    })),
    public: isOnline(seats) && chosen.public,
    rated: isOnline(seats) && chosen.rated,
  };
}

/**
 * @param {Choices} chosen
 * @param {string} rival
 */
async function openTable(chosen, rival) {
  const game = requestFor(chosen);
  const host = game.seats[ownSeat(chosen.seats)]?.name;
  // The lobby and the ratings know a player by the profile's name.
  if (isOnline(chosen.seats) && host && !session.value.me.name) await rename(host);
  if (!rival) return call("/api/games", game);
  const table = await call("/api/challenges", { name: rival, game });
  challenged.set("");
  return table;
}

/**
 * The route from which a game is being started. Further presses on that screen start no other.
 * @type {string[] | null}
 */
let startedFrom = null;

/**
 * Open a table and go to it, or say why not.
 * @param {Choices} chosen
 * @param {string} rival the member for whom the first invited seat is kept, if any
 */
export async function start(chosen, rival = rivalIn(chosen.seats)) {
  const from = route.value;
  const error = errorIn(chosen);
  if (error) return notice.set(error);
  if (startedFrom === from) return;
  startedFrom = from;
  const table = await attempt(openTable(chosen, rival));
  if (!table) startedFrom = null;
  else if (route.value === from) go(`game/${table.id}`);
}

/** The easiest game, for a screen that does not show the remembered choices. */
export const startFirstGame = () => start(against("computer", DEFAULTS));
