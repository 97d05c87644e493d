// The standings and the crosstable, as one table.

import { a, abbr, div, note, span, table, tbody, td, th, thead, tr } from "../../lib/html.js";
import { halves, language, t } from "../../lib/words.js";
import { seatMark } from "../member-mark.js";
import { ownStanding } from "./following.js";
import { line } from "./summary.js";

/** @param {string | number} text */
const aside = (text) => span({ class: "note" }, ` (${text})`);

/** @param {Tournament} tournament */
export function standingsTable(tournament) {
  const { standings, rounds, system } = tournament;
  const started = rounds.length > 0;
  const tieBreaks = started ? tournament.tie_breaks : [];
  const own = ownStanding(tournament);
  // A round robin has a column for each rival, and a Swiss one for each round.
  const byRival = system === "round-robin" && started;
  const columns = [...(byRival ? standings : rounds).keys()];
  /** @type {(standing: Standing, column: number) => any} */
  function cell(standing, column) {
    if (byRival && standings[column] === standing) return td({ class: "self" });
    const round = byRival ? standing.results.findIndex((each) => each?.rival === column) : column;
    return td(null, resultLink(tournament, standing, round, !byRival));
  }
  /** @param {TieBreak} name */
  const short = (name) => t(`tournament.tie.${name}.short`);
  /** @param {TieBreak} name */
  const long = (name) => t(`tournament.tie.${name}`);
  const head = tr(
    null,
    th({ scope: "col" }, "#"),
    th({ scope: "col", class: "entrant" }, t("tournament.player")),
    started && th({ scope: "col" }, t("tournament.points")),
    columns.map((n) =>
      th({ scope: "col" }, byRival ? n + 1 : t("tournament.round.short", { n: n + 1 })),
    ),
    tieBreaks.map((name) => th({ scope: "col" }, abbr({ title: long(name) }, short(name)))),
  );
  const rows = standings.map((standing, index) =>
    tr(
      { key: standing.visitor, "aria-current": standing === own ? "true" : undefined },
      // Each number names one row, so a shared place stands beside it.
      td(null, index + 1, started && standing.place <= index && aside(`=${standing.place}`)),
      th(
        { scope: "row", class: "entrant" },
        a(
          { class: "name", href: `#/player/${standing.visitor}` },
          seatMark(standing),
          standing.name,
        ),
        standing.withdrawn && span({ class: "note" }, t("tournament.withdrawn")),
      ),
      started && td({ class: "points" }, halves(standing.points)),
      columns.map((column) => cell(standing, column)),
      tieBreaks.map((name) => td({ class: "note" }, standing[name].toLocaleString(language))),
    ),
  );
  const legend = tieBreaks.map((name) => `${short(name)}: ${long(name)}`);
  return [
    div(
      {
        class: "card standings",
        role: "region",
        tabIndex: 0,
        "aria-label": t("tournament.standings"),
      },
      table(null, thead(null, head), tbody(null, rows)),
    ),
    started && note(line(...legend), !byRival && `. ${t("tournament.legend")}`),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Standing} standing
 * @param {number} round its index
 * @param {boolean} withRival
 */
function resultLink({ rounds }, { name, results }, round, withRival) {
  const result = results[round];
  if (!result) return null;
  const points = result.points === null ? "…" : halves(result.points);
  const game = rounds[round].find(({ players }) => players.includes(name))?.game;
  if (!game || result.rival === null) return points;
  const rival = withRival && aside(result.rival + 1);
  return a({ href: `#/game/${game}` }, points, rival);
}
