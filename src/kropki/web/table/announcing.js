// Tells what has just happened at a table: by sound, to a screen reader, and in the tab's title.

import { useEffect, useRef } from "preact/hooks";
import { useTitle } from "../lib/hooks.js";
import { sound } from "../lib/sounds.js";
import { t } from "../lib/words.js";
import { moveText, resultText, scoreText } from "../play/players.js";
import { announce } from "../ui/notices.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function useAnnouncing(table) {
  const { view, names, position } = table;
  const waitedFor = table.myTurn && table.mine.length < names.length;
  useTitle(waitedFor ? `● ${t("player.your_move")}` : names.join(" – "));

  const last = useRef(table);
  useEffect(() => {
    const before = last.current;
    last.current = table;
    const count = before.position.moves.length;
    if (position.moves.length < count) announce(t("said.undone"));
    if (position.moves.length <= count) return;
    const said = position.moves
      .map((move, index) => (view.claims.includes(index) ? { ...move, action: "claim" } : move))
      .slice(count)
      .slice(-names.length)
      .map((move) => moveText(move, names, view.height));
    const gains = view.players.map((now, n) => now.captured - before.view.players[n].captured);
    for (const [player, gain] of gains.entries()) {
      if (gain > 0) said.push(t("said.captures", { name: names[player], count: gain }));
    }
    const scores = view.players.map((player) => player.score);
    if (view.over || scores.some((score, n) => score !== before.view.players[n].score)) {
      said.push(scoreText(scores, names));
    }
    if (view.over) said.push(resultText(view.winners, names));
    else if (waitedFor) said.push(t("player.your_move"));
    announce(said.join(". "));
    sound(view.over ? "end" : gains.some((gain) => gain > 0) ? "capture" : "dot");
  });
}
