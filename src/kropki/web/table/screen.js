// A game in progress: on one device, against the computer or online, it is this one screen.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { seatMark } from "../club/member-mark.js";
import { FirstMove, tournamentLink } from "../club/tournaments/table.js";
import { useOverlays } from "../coach/overlays.js";
import { explain } from "../lib/api.js";
import { standalone } from "../lib/host.js";
import { card, p, progress } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { halves, t } from "../lib/words.js";
import { useBoardFocus } from "../play/focus.js";
import { PlayLayout } from "../play/layout.js";
import { playerCards, rulesNote } from "../play/players.js";
import { useTooltip } from "../play/tooltip.js";
import { Message } from "../screens/message.js";
import { announce, attempt } from "../ui/notices.js";
import { useAnnouncing } from "./announcing.js";
import { exitButtons, toolButtons } from "./buttons.js";
import { Chat, EarlierChat, earlierGames } from "./chat.js";
import { Clock, clockText } from "./clock.js";
import { OfferedCount, poolMarks, useCounting } from "./counting.js";
import { Ending } from "./ending.js";
import { useGrounding } from "./grounding.js";
import { useLive } from "./live.js";
import { Missing, SharingOff, standInNote } from "./missing.js";
import { useMoving } from "./moving.js";
import { decidedCard, declinedNote, dotsTakenBack, offerCard } from "./offers.js";
import { Waiting } from "./seating.js";
import { tableOf } from "./table.js";

/** @import { Table } from "./table.js" */

/** @param {{id: string, invitation: string}} props */
export function TableScreen({ id, invitation }) {
  const live = useLive(id);
  // A table that is closed while we are disconnected is not found on reconnecting.
  const closed =
    live.view && (live.view.status === "deleted" || live.refusal?.body.code === "no_game");
  if (closed) return h(Message, { text: t("table.deleted") });
  const damaged = live.refusal?.body.code.startsWith("damaged");
  if (live.view && !damaged) return h(Game, { table: tableOf(live, live.view), invitation });
  if (live.refusal) return h(Message, { text: explain(live.refusal) });
  return live.connection === "lost" ? h(Message, { text: t("link.lost") }) : null;
}

/** @param {{table: Table, invitation: string}} props */
function Game({ table, invitation }) {
  const { view, position } = table;
  const { tooltip, refuse } = useTooltip(position);
  const moving = useMoving(table, refuse);
  const { turn, pending } = moving;
  const counting = useCounting(table, refuse);
  const grounding = useGrounding(table);
  const hint = useHint(table);
  const advised = view.status !== "open" && (table.friendly || view.over);
  const overlays = useOverlays(position, table.names, advised ? table.ask : null);
  useAnnouncing(table);
  useBoardFocus(table.playing.length > 0);
  useEffect(() => addEventListener("beforeunload", warnOfUnstoredGames), []);

  const mode = [counting, grounding, turn, overlays].find((candidate) => candidate.board);
  const lastPools = view.ending === "finish" ? position.moves.at(-1)?.circuits : null;
  const board = {
    position,
    names: table.names,
    tooltip,
    mover: table.myTurn && !pending ? view.turn : null,
    onPick: moving.pick,
    marks: {
      ...overlays.marks,
      pending: pending ?? undefined,
      targets: hint.point ? [hint.point] : overlays.marks.targets,
      crosses: view.over ? view.given_up : dotsTakenBack(table),
      outlines: pending
        ? pending.circuits.map((circuit) => ({ circuit, player: pending.player }))
        : poolMarks(position, lastPools ?? view.offer?.pools ?? []),
    },
    ...mode?.board,
  };
  const earlier = view.status === "open" && earlierGames.value[view.id];
  const details = [
    view.options.komi ? t("komi", { komi: halves(view.options.komi) }) : null,
    view.clock && clockText(view.clock),
    view.rated && t("rated"),
    !table.mine.length && t("table.watching"),
  ];
  return h(
    PlayLayout,
    {
      title: table.names.join(" – "),
      board,
      players: playerCards(view, table.labels, (seat) => ({
        mark: seatMark(view.seats[seat]),
        state: seatState(table, seat),
        clock: view.clock && !view.seats[seat].level && h(Clock, { table, seat }),
      })),
      prompt: [
        table.connection === "lost" && p({ class: "card error", role: "alert" }, t("link.lost")),
        mode?.prompt ?? defaultPrompt(table, invitation, counting.begin),
      ],
      tools: [
        tournamentLink(view),
        rulesNote(view, ...details),
        standInNote(table),
        toolButtons(table, moving, hint),
      ],
      exits: exitButtons(table, moving, { count: () => counting.begin(), ground: grounding.begin }),
    },
    overlays.panel,
    earlier
      ? h(EarlierChat, { id: earlier })
      : (table.online || table.chat.length > 0) && h(Chat, { table }),
  );
}

/**
 * It stays on once a game has been shown, as a reload from any screen would lose that game.
 * @param {Event} event
 */
function warnOfUnstoredGames(event) {
  if (standalone && standalone.status.value.storage !== "ok") event.preventDefault();
}

/**
 * @param {Table} table
 * @param {string} invitation
 * @param {(pools: Circuit[]) => void} correctCount
 */
function defaultPrompt(table, invitation, correctCount) {
  const { view } = table;
  const { offer } = view;
  if (view.over) return h(Ending, { table });
  if (view.status === "open") {
    return [
      declinedNote(table),
      h(Waiting, { table, invitation }),
      view.kept_for.some(Boolean) && h(SharingOff, null),
    ];
  }
  const counts = offer?.kind === "finish" && view.traits.pools && table.playing.length > 0;
  return [
    decidedCard(table),
    offer && offerCard(table, offer, counts && h(OfferedCount, { table, offer, correctCount })),
    declinedNote(table),
    table.online && h(SharingOff, null),
    view.tournament && h(FirstMove, { table }),
    h(Missing, { table }),
    view.seats[view.turn].level && engineCard(table),
  ];
}

/** @param {Table} table */
function engineCard({ engine }) {
  if (engine.failed) return p({ class: "card error", role: "alert" }, t("engine.failed"));
  if (engine.progress === null) return null;
  const words = t("engine.compiling");
  return card(
    p({ role: "status" }, words),
    progress({ value: engine.progress, "aria-label": words }),
  );
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function seatState({ view, mine, position }, seat) {
  if (view.out.includes(seat)) {
    if (view.ending === "no-show") return t("player.out.no-show");
    const last = position.moves.findLastIndex((move) => move.player === seat);
    return t(`player.out.${view.claims.includes(last) ? "claim" : position.moves[last].action}`);
  }
  const { visitor, level } = view.seats[seat];
  if (!visitor && !level) return t("player.free_seat");
  if (view.status !== "live") return "";
  if (visitor && level) return t("player.stand_in");
  if (view.turn !== seat) return "";
  if (level) return t("player.thinking");
  return t(mine.length === 1 && mine[0] === seat ? "player.your_move" : "player.to_move");
}

/** @param {Table} table */
function useHint(table) {
  const { moves } = table.position;
  const [hint, setHint] = useState(/** @type {{point: Point, after: Move[]} | null} */ (null));
  const [busy, setBusy] = useState(false);
  async function ask() {
    setBusy(true);
    const move = await attempt(table.ask("hint"));
    setBusy(false);
    if (move?.point) setHint({ point: move.point, after: moves });
  }
  // A hint that arrives after the next move is neither shown nor spoken.
  const point = hint?.after === moves ? hint.point : undefined;
  const { height } = table.view;
  useEffect(() => {
    if (point) announce(t("said.hint", { point: pointName(point, height) }));
  }, [point, height]);
  return { ask, busy, point };
}
