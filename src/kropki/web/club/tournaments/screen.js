// One tournament: my part in it first, then the standings and the rounds.

import { h } from "preact";
import { requestFile } from "../../lib/api.js";
import { useTitle } from "../../lib/hooks.js";
import { a, div, h1, note, page, part } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { Message } from "../../screens/message.js";
import { action, errorLine } from "../../ui/controls.js";
import { closeButton, openDialog } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { download } from "../../ui/saving.js";
import { GameLink } from "../../ui/share.js";
import { reportButton } from "../moderation/reporting.js";
import { isOrganiser, useTournament } from "./following.js";
import { organiserCard } from "./organising.js";
import { ownCard } from "./playing.js";
import { correctionList, roundList } from "./rounds.js";
import { standingsTable } from "./standings.js";
import { line, progressText, systemText, termsText, waitText } from "./summary.js";

/** @param {{id: string}} props */
export function TournamentScreen({ id }) {
  const { tournament, error, act } = useTournament(id || "-");
  useTitle(tournament?.name ?? "");
  if (!tournament) {
    const onward = a({ href: "#/tournaments" }, t("nav.tournaments"));
    return error ? h(Message, { text: error }, onward) : null;
  }
  const { organiser, standings, rounds, corrections } = tournament;
  const by = organiser.name && t("tournament.organiser", { name: isolated(organiser.name) });
  return page(
    div(
      { class: "heading" },
      h1(null, tournament.name),
      action(t("tournament.share"), () => share(id)),
    ),
    div(
      null,
      note(line(progressText(tournament), systemText(tournament), by)),
      note(termsText(tournament)),
      tournament.status !== "over" && note(waitText(tournament.wait, tournament.game.clock)),
    ),
    errorLine(error),
    ownCard(tournament, act),
    isOrganiser(tournament) && organiserCard(tournament, act),
    standings.length > 0 &&
      part(
        t(rounds.length ? "tournament.standings" : "tournament.players"),
        standingsTable(tournament),
      ),
    roundList(tournament, act),
    corrections.length > 0 && part(t("tournament.corrections"), correctionList(corrections)),
    div(
      { class: "buttons" },
      rounds.length > 0 && [
        action(t("tournament.save.games"), () => save(tournament, "record")),
        action(t("tournament.save.table"), () => save(tournament, "table")),
      ],
      reportButton([
        { tournament: id, player: organiser.visitor, name: tournament.name },
        ...standings.map(({ visitor: player, name }) => ({ player, name })),
      ]),
    ),
  );
}

/** @param {string} id */
function share(id) {
  const texts = { name: t("tournament.link"), about: t("tournament.link.about") };
  openDialog(texts.name, h(GameLink, { route: `tournament/${id}`, ...texts }), closeButton());
}

/**
 * @param {Tournament} tournament
 * @param {"record" | "table"} what
 */
async function save({ id, name }, what) {
  const file = await attempt(requestFile(`/api/tournaments/${id}/${what}`));
  if (!file) return;
  const stem = ["kropki", ...(name.match(/[\p{L}\p{N}]+/gu) ?? [])].join("-");
  download(file, `${stem}.${file.type.match(/csv|zip|sgf/)}`);
}
