// The part of "Options" that says who plays.

import { standalone } from "../lib/host.js";
import { div, group, note } from "../lib/html.js";
import { atClub } from "../lib/session.js";
import { t } from "../lib/words.js";
import { nameOrColour } from "../play/players.js";
import { action, iconAction, menu, playerIcon, textInput } from "../ui/controls.js";
import { isTournament } from "./checks.js";
import { challenged, choose, chooseRival, NEW_SEAT } from "./choices.js";
import { levels, named } from "./summary.js";

/** @import { Choices, SeatChoice } from "./choices.js" */

const MAX_SEATS = 8;
const MAX_HANDICAP = 9;
/** @type {SeatChoice["kind"][]} */
const KINDS = standalone ? ["here", "computer"] : ["here", "computer", "invited"];

/** @returns {[number, string][]} */
const handicaps = () =>
  Array.from({ length: MAX_HANDICAP + 1 }, (_, count) => [
    count,
    count ? t("options.start_dots", { count }) : t("options.no_handicap"),
  ]);

/** @param {Choices} chosen */
export function seatFields(chosen) {
  const { seats, rules } = chosen;
  const add = () => choose({ seats: [...seats, NEW_SEAT] });
  const roomForMore = !isTournament(rules) && seats.length < MAX_SEATS;
  return group(
    t("players"),
    seats.map((_, index) => seatRow(chosen, index)),
    note(t("options.handicap.about")),
    roomForMore && div(null, action(t("options.seat_add"), add)),
  );
}

/**
 * @param {Choices} chosen
 * @param {number} index
 */
function seatRow({ seats, level }, index) {
  const seat = seats[index];
  const values = { number: index + 1 };
  const kinds = named("seat", KINDS);
  /** @param {Partial<SeatChoice>} change */
  const set = (change) =>
    choose({ seats: seats.map((other) => (other === seat ? { ...seat, ...change } : other)) });
  const remove = () => choose({ seats: seats.filter((other) => other !== seat) });
  return div(
    { class: "row seat" },
    playerIcon(index),
    div(
      { class: "fields menus" },
      menu(seat.kind, kinds, (kind) => set({ kind, level }), {
        "aria-label": t("options.seat_kind", values),
      }),
      seat.kind === "here" &&
        textInput(seat.name, (name) => set({ name }), {
          placeholder: nameOrColour("", index),
          "aria-label": t("options.seat_name", values),
        }),
      atClub() &&
        index === seats.findIndex(({ kind }) => kind === "invited") &&
        textInput(challenged.value, chooseRival, {
          placeholder: t("challenge.name"),
          "aria-label": t("challenge.name"),
        }),
      seat.kind === "computer" &&
        menu(seat.level, levels(), (level) => set({ level }), {
          "aria-label": t("options.seat_level", values),
        }),
      menu(seat.handicap, handicaps(), (handicap) => set({ handicap }), {
        "aria-label": t("options.seat_handicap", values),
      }),
    ),
    seats.length > 2 && iconAction("×", t("options.seat_remove", values), remove),
  );
}
