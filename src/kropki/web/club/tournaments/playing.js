// What a player can do next: enter, go to their game, or withdraw.

import { h } from "preact";
import { useState } from "preact/hooks";
import { a, card, div, form, note, p } from "../../lib/html.js";
import { rename, session } from "../../lib/session.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { action, mainAction, nameField, once, submitButton } from "../../ui/controls.js";
import { confirmFirst } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { ownBoard, ownStanding, useTournament } from "./following.js";
import { line, pointsText } from "./summary.js";

/** @import { Act } from "./following.js" */

/**
 * @param {Tournament} tournament
 * @param {Act} act
 */
export function ownCard(tournament, act) {
  const own = ownStanding(tournament);
  if (!own) return tournament.takes_entries && h(Entering, { tournament, act });
  const withdraw = () =>
    tournament.status === "open"
      ? act("withdraw")
      : confirmFirst(
          t("tournament.withdraw.question"),
          t("tournament.withdraw.about"),
          t("tournament.withdraw"),
          () => act("withdraw"),
        );
  const more = tournament.status === "open" || tournament.round < (tournament.planned_rounds ?? 0);
  return card(
    p({ role: "status" }, ownText(tournament, own)),
    div(
      { class: "buttons" },
      gameLink(tournament),
      more && own.withdrawn && mainAction(t("tournament.return"), () => act("join")),
      more && !own.withdrawn && action(t("tournament.withdraw"), withdraw),
    ),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Standing} own
 */
function ownText(tournament, own) {
  const { status, round, entrants } = tournament;
  const board = ownBoard(tournament);
  if (status === "open") return t("tournament.own.entered", { name: isolated(own.name) });
  if (!round) return t("tournament.called_off");
  if (status === "over") return t("tournament.own.place", { place: own.place, entrants });
  if (board?.game && !board.points) {
    const name = isolated(board.players.find((player) => player !== own.name) ?? "");
    return t("tournament.own.game", { round, name });
  }
  if (own.withdrawn) return t("tournament.own.withdrawn");
  if (round === tournament.planned_rounds) return t("tournament.own.done");
  return t(board?.game ? "tournament.own.waiting" : "tournament.own.bye");
}

/** @param {Tournament} tournament */
function gameLink(tournament) {
  const board = ownBoard(tournament);
  if (!board?.game || board.points) return null;
  return a({ class: "button main", href: `#/game/${board.game}` }, t("tournament.play"));
}

/** @param {{tournament: Tournament, act: Act}} props */
function Entering({ tournament, act }) {
  const { me, rated_needs_account } = useStore(session);
  const [name, setName] = useState(me.name);
  async function enter() {
    const entered = await act("join", me.member ? {} : { name });
    if (entered && !me.name) await attempt(rename(name.trim()));
  }
  if (tournament.game.rated && rated_needs_account && !me.member) {
    const signIn = a({ href: "#/account" }, t("account.sign_in"));
    return card(p(null, t("refusal.rated_members_only")), p(null, signIn));
  }
  return form(
    { class: "card stack", onSubmit: once(enter) },
    !me.member && nameField(name, setName),
    tournament.status === "live" && note(t("tournament.late")),
    div({ class: "buttons" }, submitButton(t("tournament.enter"), { class: "main" })),
  );
}

/**
 * Under the result of a tournament's game: the way to the next one, or back.
 * @param {{id: string, game: string}} props
 */
export function WhatNext({ id, game }) {
  const { tournament } = useTournament(id);
  const own = tournament && ownStanding(tournament);
  const board = tournament && ownBoard(tournament);
  // The tournament may not yet show that this game is over.
  const current = own && !(board?.game === game && !board.points);
  const next = current && gameLink(tournament);
  const set = tournament?.corrections.findLast((correction) => correction.game === game);
  const result = set && line(set.players.map(isolated).join(" – "), pointsText(set.after));
  return [
    result && p(null, t("tournament.counts_as", { result })),
    p({ role: "status" }, current && ownText(tournament, own)),
    next,
    a({ class: next ? "button" : "button main", href: `#/tournament/${id}` }, t("tournament.back")),
  ];
}
