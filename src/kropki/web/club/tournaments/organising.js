// What only the organiser can do.

import { h } from "preact";
import { useState } from "preact/hooks";
import { card, div, form, note, p, row } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import {
  action,
  field,
  mainAction,
  menu,
  once,
  submitButton,
  textInput,
} from "../../ui/controls.js";
import { closeDialog, confirmFirst, openDialog } from "../../ui/dialog.js";

/** @import { Act } from "./following.js" */

const RESULTS = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
  [0, 0],
];
const MAX_REASON = 200;

/**
 * @param {Tournament} tournament
 * @param {Act} act
 */
export function organiserCard(tournament, act) {
  const { status, round, planned_rounds: rounds, entrants: count } = tournament;
  if (status === "over") return null;
  const open = status === "open";
  /** @type {(label: string, about: string, name: string) => () => void} */
  const asking = (label, about, name) => () =>
    confirmFirst(`${label}?`, about, label, () => act(name));
  const start = t("tournament.start");
  const end = t(open ? "tournament.call_off" : "tournament.end");
  const endAbout = t(open ? "tournament.call_off.about" : "tournament.end.about");
  const players = tournament.standings.filter(({ withdrawn }) => !withdrawn);
  const remove = () => openDialog(t("tournament.remove"), h(Removing, { players, act }));
  return card(
    p(null, t(open ? "tournament.organise.open" : "tournament.organise.live")),
    div(
      { class: "buttons" },
      open &&
        mainAction(start, asking(start, t("tournament.start.about"), "start"), {
          disabled: count < 2,
        }),
      players.length > 0 && action(t("tournament.remove"), remove),
      (open || round !== rounds) && action(end, asking(end, endAbout, "end")),
    ),
  );
}

/**
 * The dialog closes after a refusal too, as it would cover the notice.
 * @param {() => Promise<unknown>} send
 * @param {string} yes
 * @param {import("preact").ComponentChildren[]} fields
 */
const dialogForm = (send, yes, ...fields) =>
  form(
    { class: "stack", onSubmit: once(() => send().then(closeDialog)) },
    fields,
    row(action(t("cancel"), closeDialog), submitButton(yes, { class: "main" })),
  );

/** @param {{players: Standing[], act: Act}} props */
function Removing({ players, act }) {
  const [player, setPlayer] = useState("");
  /** @type {[string, string][]} */
  const names = players.map(({ visitor, name }) => [visitor, name]);
  return dialogForm(
    () => act("withdraw", { player }),
    t("tournament.remove.yes"),
    field(
      t("tournament.player"),
      menu(player, [["", ""], ...names], setPlayer, { required: true }),
    ),
    note(t("tournament.remove.about")),
  );
}

/** @type {(board: TournamentBoard, act: Act) => void} */
export const askForResult = (board, act) =>
  openDialog(t("tournament.correct"), h(Correcting, { board, act }));

/** @param {{board: TournamentBoard, act: Act}} props */
function Correcting({ board, act }) {
  const [result, setResult] = useState(board.points?.join() ?? "");
  const [reason, setReason] = useState("");
  const texts = [
    ...board.players.map((name) => t("tournament.correct.wins", { name: isolated(name) })),
    t("tournament.correct.draw"),
    t("tournament.correct.neither"),
  ];
  /** @type {[string, string][]} */
  const results = RESULTS.map((points, index) => [points.join(), texts[index]]);
  const resultMenu = menu(result, [["", ""], ...results], setResult, { required: true });
  return dialogForm(
    () => act("correct", { game: board.game, points: result.split(",").map(Number), reason }),
    t("tournament.correct.yes"),
    field(t("ending.title"), resultMenu),
    field(t("tournament.correct.reason"), textInput(reason, setReason, { maxLength: MAX_REASON })),
    note(t("tournament.correct.about"), !board.points && ` ${t("tournament.correct.stops")}`),
  );
}
