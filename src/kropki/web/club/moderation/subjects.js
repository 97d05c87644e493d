// What can be reported, in words and as the server names it.

import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";

/** @import { Table } from "../../table/table.js" */

/** @param {string} name */
export const nameText = (name) => (name ? isolated(name) : t("club.nameless"));

/** @param {Subject} subject */
export function subjectText({ player, line, tournament, name: written, text = "" }) {
  const name = nameText(written);
  if (line) return t("subject.line", { name, text: isolated(text) });
  if (tournament) return t("subject.tournament", { name });
  return t(player ? "subject.player" : "subject.game", { name });
}

/**
 * The latest line comes first, as the likeliest cause.
 * @param {Table} table
 * @returns {Subject[]}
 */
export function subjectsAt({ view, chat, names }) {
  const lines = chat.map(({ visitor: player, number: line, seat, left, name, text }) => {
    const shown = seat === null || left ? name : names[seat];
    return { player, game: view.id, line, name: shown, text };
  });
  const players = view.seats.flatMap(({ visitor: player }, seat) =>
    player ? [{ player, game: view.id, name: names[seat] }] : [],
  );
  return [...lines.reverse(), ...players, { game: view.id, name: names.join(" – ") }];
}
