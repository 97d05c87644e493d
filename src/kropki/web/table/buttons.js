// The buttons beside a table. Each is there only for someone who could use it.

import { h } from "preact";
import { reportButton } from "../club/moderation/reporting.js";
import { subjectsAt } from "../club/moderation/subjects.js";
import { p, row, stack } from "../lib/html.js";
import { t } from "../lib/words.js";
import { action } from "../ui/controls.js";
import { closeButton, closeDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { offerToSave } from "../ui/saving.js";
import { GameLink } from "../ui/share.js";

/**
 * @import { Moving } from "./moving.js"
 * @import { Table } from "./table.js"
 */

/**
 * @param {Table} table
 * @param {Moving} moving
 * @param {{ask: () => void, busy: boolean}} hint
 */
export function toolButtons(table, moving, hint) {
  const { view, mine, online } = table;
  const { moves } = table.position;
  const hasMoved = moves.some(({ player }) => player === undefined || mine.includes(player));
  const mayAsk = !online || (table.playing.length > 0 && !view.offer);
  const canUndo = moving.turn.open || (mayAsk && (hasMoved || moving.unsettled));
  const helped = mine.length > 0 && table.friendly && view.status !== "open";
  async function findPlace() {
    const record = JSON.parse(await (await table.record("json")).text());
    return { record, line: 0, depth: record.moves.length };
  }
  const save = () => offerToSave({ names: table.names, makeFile: table.record, findPlace });
  const isSeen = online || view.public || table.chat.length > 0;
  return row(
    helped && !(online && view.over) && action(t("undo"), moving.undo, { disabled: !canUndo }),
    helped &&
      !view.over &&
      action(t("hint"), hint.ask, {
        disabled: !table.myTurn || moving.unsettled,
        "aria-busy": hint.busy,
      }),
    action(t("save"), save, { disabled: moving.turn.open }),
    online && action(t("watch.share"), () => share(view.id)),
    isSeen && reportButton(subjectsAt(table)),
  );
}

/** @param {string} id */
function share(id) {
  const link = { route: `game/${id}`, name: t("watch.link"), about: t("watch.about") };
  openDialog(t("watch.title"), h(GameLink, link), closeButton());
}

/**
 * @param {Table} table
 * @param {Moving} moving
 * @param {{count: () => void, ground: () => void}} begin
 */
export function exitButtons(table, { turn, unsettled }, begin) {
  const { view, playing } = table;
  if (!playing.length) return null;
  const alone = playing.length === view.seats.length - view.out.length;
  const number = table.position.moves.length;
  const mayMove = table.myTurn && !unsettled;

  // `number` makes the server refuse if the game has moved on, as it will with my pending move.
  const offer = () => table.act("finish", unsettled ? {} : { number });
  const propose = view.traits.pools ? begin.count : offer;
  function finish() {
    if (!turn.open && (view.traits.pools || !alone)) return propose();
    const about = [turn.open && t("finish.open_turn"), t("finish.about")].filter(Boolean);
    confirmFirst(t("finish.question"), about.join(" "), t("finish"), async () => {
      if (await turn.end()) propose();
    });
  }

  const pass = () => table.act("pass", { number });
  return [
    view.traits.passing && action(t("pass"), pass, { disabled: !mayMove, class: "single" }),
    view.traits.grounding && action(t("ground"), begin.ground, { disabled: !mayMove }),
    action(t(alone ? "finish" : "finish.offer"), finish, { disabled: view.offer !== null }),
    action(t("resign"), () => askToResign(table, turn.end)),
  ];
}

/**
 * @param {Table} table
 * @param {() => Promise<boolean>} endTurn
 */
function askToResign({ view, playing, names, act }, endTurn) {
  const effect = t(view.seats.length - view.out.length > 2 ? "resign.others_go_on" : "resign.ends");
  /** @param {number} seat */
  async function resign(seat) {
    closeDialog();
    await endTurn();
    await act("resign", { seat });
  }
  if (playing.length === 1) {
    return confirmFirst(t("resign.question"), effect, t("resign"), () => resign(playing[0]));
  }
  const choices = playing.map((seat) =>
    action(t("resign.as", { name: names[seat] }), () => resign(seat)),
  );
  const buttons = stack(action(t("cancel"), closeDialog), choices);
  openDialog(t("resign.who"), p(null, effect), buttons);
}
