// The buttons beside a table. Each is there only for someone who could use it.

import { h } from "preact";
import { request } from "../lib/api.js";
import { div, p } from "../lib/html.js";
import { sharedLink } from "../lib/session.js";
import { t } from "../lib/words.js";
import { action } from "../ui/controls.js";
import { closeButton, confirmFirst, openDialog } from "../ui/dialog.js";
import { offerToSave } from "../ui/saving.js";
import { ShareLink } from "../ui/share.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {{ask: () => void, busy: boolean}} hint
 */
export function toolButtons(table, hint) {
  const { view, mine, online } = table;
  const { moves } = table.position;
  const hasMoved = moves.some(({ player }) => player === undefined || mine.includes(player));
  const canUndo = hasMoved && (online ? table.playing.length > 0 && !view.offer : true);
  const helped = mine.length > 0 && !view.rated && view.status !== "open";
  const undo = () => table.act("takeback", { number: moves.length });
  const save = () =>
    offerToSave({
      fetchFile: (format) => request(`/api/games/${view.id}/record?format=${format}`),
    });
  const link = h(ShareLink, { link: sharedLink(`game/${view.id}`), name: t("watch.link") });
  const share = () => openDialog(t("watch.title"), p(null, t("watch.about")), link, closeButton());
  return div(
    { class: "row" },
    helped && !(online && view.over) && action(t("undo"), undo, { disabled: !canUndo }),
    helped &&
      !view.over &&
      action(t("hint"), hint.ask, { disabled: !table.myTurn, "aria-busy": hint.busy }),
    action(t("save"), save),
    online && action(t("watch.share"), share),
  );
}

/**
 * @param {Table} table
 * @param {{count: () => void, ground: () => void}} begin
 */
export function exitButtons(table, begin) {
  const { view, playing, myTurn } = table;
  if (!playing.length) return null;
  const alone = playing.length === view.seats.length - view.out.length;
  const seat = myTurn ? view.turn : playing[0];
  const number = table.position.moves.length;
  const resign = () =>
    confirmFirst(
      playing.length > 1 ? t("resign.as", { name: table.names[seat] }) : t("resign.question"),
      t(view.seats.length - view.out.length > 2 ? "resign.others_go_on" : "resign.ends"),
      t("resign"),
      () => table.act("resign", { seat }),
    );
  const offer = () => table.act("finish");
  const finishNow = () => confirmFirst(t("finish.question"), t("finish.about"), t("finish"), offer);
  const finish = view.traits.pools ? begin.count : alone ? finishNow : offer;
  return [
    view.traits.passing &&
      action(t("pass"), () => table.act("pass", { number }), { disabled: !myTurn }),
    view.traits.grounding && action(t("ground"), begin.ground, { disabled: !myTurn }),
    action(t(alone ? "finish" : "finish.offer"), finish, { disabled: view.offer !== null }),
    action(t("resign"), resign),
  ];
}
