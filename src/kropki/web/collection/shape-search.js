// On the study board: select a shape, and see the collection's games that reached it.
// The search follows the position, so stepping or playing inside the selection searches again.

import { useState } from "preact/hooks";
import {
  a,
  card,
  details,
  div,
  foldTitle,
  li,
  note,
  p,
  row,
  span,
  strong,
  ul,
} from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { decimal, t } from "../lib/words.js";
import { nameOrColour } from "../play/players.js";
import { studied } from "../study/current.js";
import { begin as beginStudy, wouldLoseWork } from "../study/kept/keeping.js";
import { study } from "../study/opening.js";
import { action, errorLine, playerIcon } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { foundGames, pager, recordOf } from "./games.js";
import { ANY_GAME, searchFields, useFound } from "./search.js";
import { boxBetween, shapeIn } from "./shape.js";

/**
 * @import { Study } from "../study/current.js"
 * @import { Collected, Found, Search } from "./types.js"
 *
 * @typedef {object} Selection
 * @property {Box} [box]
 * @property {Point} [corner] the first, while the second is still to be chosen
 * @property {boolean} [dragging]
 * @property {Search} search
 * @property {number} page
 *
 * @typedef {ReturnType<typeof onBoard>[number]} Continuation
 */

/**
 * A found game opens with the search going on, around the shape in that game.
 * @type {WeakMap<GameRecord, Selection>}
 */
const carried = new WeakMap();
/**
 * The searches from which a game was opened, by the study that the history's entry names.
 * @type {Map<number, {study: Study, selection: Selection}>}
 */
const left = new Map();
/** The search to which Back has led, until its study is on the board. @type {Selection | undefined} */
let resumed;

addEventListener("popstate", ({ state }) => {
  const { study, selection } = left.get(state?.searched) ?? {};
  resumed = selection;
  if (!study) return;
  left.delete(study.id);
  // A kept study is opened by its address, and any other has none of its own.
  if (!study.saver.value.id && !wouldLoseWork()) {
    const { place, warnings, seats, review } = study;
    beginStudy(place.record, { line: place.line, depth: place.depth, warnings, seats, review });
  }
});

/** @param {GameRecord} record */
function firstSelection(record) {
  const selection = resumed ?? carried.get(record) ?? null;
  resumed = undefined;
  return selection;
}

/** @param {import("../study/shown.js").Shown} shown */
export function useShapeSearch({ place, position, names, view }) {
  const [selection, select] = useState(() => firstSelection(place.record));
  const { box, corner, dragging, search = ANY_GAME, page = 0 } = selection ?? {};
  const selecting = selection && (!box || corner);
  const shape = box && !corner ? shapeIn(position, box, view.turn) : null;
  const { found, error, stale, reload } = useFound(shape && { shape, search, page });

  function begin() {
    select({ search, page: 0 });
    // On a phone the button is far below the board.
    scrollTo({ top: 0 });
  }

  const close = () => select(null);
  if (!selection) return { button: action(t("collection.shape"), begin) };
  if (selecting) {
    /** @param {Point} point */
    const onPick = (point) =>
      select({
        search,
        page,
        box: boxBetween(corner ?? point, point),
        corner: corner ? undefined : point,
      });
    /** @param {Point} point */
    const over = (point) =>
      select((last) => {
        const corner = (last?.dragging && last.corner) || point;
        return { search, page, box: boxBetween(corner, point), corner, dragging: true };
      });
    const end = () =>
      select((last) => (last?.dragging ? { ...last, corner: undefined, dragging: false } : last));
    const words = corner && !dragging ? t("collection.shape.corner") : t("collection.shape.select");
    return {
      prompt: card(p({ role: "status" }, words), action(t("cancel"), close)),
      board: { mover: null, onPick, tracing: { starts: () => true, over, end } },
      marks: { selection: box },
    };
  }

  /** @param {Collected} game */
  async function open(game) {
    const file = await recordOf(game);
    carried.set(file.record, { box: game.box, search, page });
    if (studied.value && selection && !wouldLoseWork()) {
      left.set(studied.value.id, { study: studied.value, selection });
      history.replaceState({ searched: studied.value.id }, "");
      // Two studies that are not kept have the same address, and would share one entry.
      if (!studied.value.saver.value.id) history.pushState(null, "");
    }
    study(file.record, { ...file, depth: game.depth });
  }

  /** @param {Partial<Selection>} change */
  const change = (change) => select({ ...selection, ...change });
  const continuations = found && box && !stale ? onBoard(found, box) : [];
  const status = !shape
    ? t("collection.shape.empty")
    : stale
      ? t("collection.shape.searching")
      : found && t("collection.shape.found", { ...found }, decimal);
  const panel = div(
    { class: "card stack shape", "aria-busy": !!shape && stale },
    p({ role: "status" }, status),
    error && [errorLine(error), action(t("study.retry"), reload)],
    found?.total === 0 && a({ href: "#/collection" }, t("collection.shape.add")),
    continuations.length > 0 && [
      note(t("collection.shape.next")),
      ul(
        { class: "continuations" },
        continuations.map((next) => continuationLine(next, names, view.height)),
      ),
    ],
    found?.total
      ? [
          details(
            null,
            foldTitle(t("collection.shape.narrow")),
            searchFields(search, found.sheets, (search) => change({ search, page: 0 })),
          ),
          div(
            { class: "stack scrolling", key: page },
            foundGames(found.games, (game) => attempt(open(game))),
            pager(page, found, (page) => change({ page })),
          ),
        ]
      : null,
    row(action(t("collection.shape.again"), begin), action(t("close"), close)),
  );
  return { panel, marks: { selection: box, continuations } };
}

/**
 * Each point gets one letter, whichever players have played there.
 * @param {Found} found
 * @param {Box} box
 */
function onBoard({ continuations = [] }, [left, top]) {
  const points = [...new Set(continuations.map(({ point }) => `${point}`))];
  return continuations.map((next) => ({
    ...next,
    letter: String.fromCharCode(65 + points.indexOf(`${next.point}`)),
    point: /** @type {Point} */ ([left + next.point[0], top + next.point[1]]),
  }));
}

/**
 * @param {Continuation} continuation
 * @param {string[]} names
 * @param {number} height
 */
function continuationLine({ letter, player, point, games, won, lost }, names, height) {
  const percent = Math.round((100 * won) / (won + lost));
  return li(
    null,
    strong(null, letter),
    playerIcon(player),
    span({ class: "sr-only" }, names[player] ?? nameOrColour("", player)),
    span(null, pointName(point, height)),
    span(null, t("collection.games", { count: games }, decimal)),
    span(
      { title: t("collection.shape.results", { won, lost }, decimal) },
      won + lost ? t("collection.shape.wins", { percent }) : "–",
    ),
  );
}
