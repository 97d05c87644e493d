import { useState } from "preact/hooks";
import { useRequest, useTitle } from "../../lib/hooks.js";
import { a, div, h1, li, note, page, span, strong, ul } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { pager, REFRESH_MS } from "../../screens/game-list.js";
import { errorLine } from "../../ui/controls.js";
import { line, progressText, systemText, termsText } from "./summary.js";

export function TournamentList() {
  useTitle(t("nav.tournaments"));
  const [pageNumber, setPageNumber] = useState(0);
  const { data, error } = useRequest(`/api/tournaments?page=${pageNumber}`, REFRESH_MS);
  return page(
    div(
      { class: "heading" },
      h1(null, t("nav.tournaments")),
      a({ class: "button", href: "#/tournaments/new" }, t("tournament.new")),
    ),
    errorLine(error),
    data && [
      data.length ? ul({ class: "stack games" }, data.map(entry)) : note(t("tournament.none")),
      pager(pageNumber, data, setPageNumber),
    ],
  );
}

/** @param {TournamentSummary} tournament */
const entry = (tournament) =>
  li(
    { class: "card", key: tournament.id },
    a(
      { href: `#/tournament/${tournament.id}` },
      strong({ class: "name" }, tournament.name),
      span(
        { class: "note" },
        tournament.entered && [strong(null, t("tournament.entered")), " · "],
        line(progressText(tournament), systemText(tournament), termsText(tournament)),
      ),
    ),
  );
