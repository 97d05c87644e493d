// A shared server's public side: the lobby, the ratings and the players' pages.

import { h } from "preact";
import { useState } from "preact/hooks";
import { memberMark, seatMark } from "../club/member-mark.js";
import { memberSearch } from "../club/member-search.js";
import { reportButton } from "../club/moderation/reporting.js";
import { useRequest, useTitle } from "../lib/hooks.js";
import {
  a,
  card,
  div,
  h1,
  h2,
  li,
  note,
  ol,
  p,
  page,
  part,
  row,
  span,
  strong,
} from "../lib/html.js";
import { atClub, session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { isolated } from "../play/players.js";
import { errorLine } from "../ui/controls.js";
import { downloadButton, gameList, pager } from "./game-list.js";
import { Message } from "./message.js";

const REFRESH_MS = 4000;
const OWN_RATING_REFRESH_MS = 10_000;

/** @param {{name: string}} player */
const nameOf = ({ name }) => (name ? isolated(name) : t("club.nameless"));

/** @param {Profile} player */
const ratingText = ({ rating, rated_games: count }) =>
  rating === null ? t("club.unrated") : t("club.rating", { rating: Math.round(rating), count });

const ratingsExplained = () => note(t("club.ratings.about"));

/** The session has the rating only as it was when the page was loaded. */
export function OwnRating() {
  const { id } = session.value.me;
  const { data } = useRequest(`/page/players/${id}`, OWN_RATING_REFRESH_MS);
  const link = a({ href: `#/player/${id}` }, t("settings.page"));
  return p(null, link, data && `: ${ratingText(data.player)}`);
}

export function Lobby() {
  useTitle(t("nav.lobby"));
  const { data, error } = useRequest("/page/lobby", REFRESH_MS);
  /** @type {(name: string, items: unknown[], list: any) => any} */
  const listing = (name, items, list) =>
    part(t(`club.${name}`), items.length ? list : note(t(`club.${name}.none`)));
  return page(
    h1(null, t("nav.lobby")),
    errorLine(error),
    data && [
      listing("open", data.open, gameList(data.open)),
      atClub() && challengePart(data.bots),
      listing("live", data.live, gameList(data.live, playerLinks)),
      listing(
        "ratings",
        data.ranking,
        ol({ class: "ranking card" }, data.ranking.map(rankingLine)),
      ),
      h(OwnRating, null),
      ratingsExplained(),
    ],
  );
}

/** @param {{id: string, name: string}[]} bots */
const challengePart = (bots) =>
  part(
    t("challenge.player"),
    card(
      memberSearch(t("challenge.button"), "challenge"),
      bots.length > 0 &&
        div(
          { class: "buttons" },
          bots.map(({ id, name }) =>
            a(
              { href: `#/challenge/${id}`, class: "button" },
              span(null, memberMark({ bot: true }), isolated(name)),
            ),
          ),
        ),
    ),
  );

/** @param {Listing} game */
const playerLinks = (game) =>
  row(
    game.seats.map(
      ({ visitor, name }) =>
        visitor &&
        a(
          { href: `#/player/${visitor}`, class: "button" },
          seatMark({ visitor, name }),
          nameOf({ name }),
        ),
    ),
  );

/**
 * @param {Profile} player
 * @param {number} index
 */
const rankingLine = (player, index) =>
  li(
    null,
    span(null, `${index + 1}.`),
    a({ class: "name", href: `#/player/${player.id}` }, memberMark(player), nameOf(player)),
    span({ class: "note" }, t("club.games", { count: player.rated_games })),
    strong(null, Math.round(player.rating ?? 0)),
  );

/** @param {{id: string}} props */
export function PlayerPage({ id }) {
  const [pageNumber, setPageNumber] = useState(0);
  const { data, error, reload } = useRequest(
    `/page/players/${id || "-"}?page=${pageNumber}`,
    REFRESH_MS,
  );
  useTitle(data ? nameOf(data.player) : "");
  if (!data) return error ? h(Message, { text: error }) : null;
  const { player, games } = data;
  return page(
    div(
      { class: "heading" },
      h1(null, memberMark(player), nameOf(player)),
      reportButton([{ player: player.id, name: player.name }], reload),
    ),
    errorLine(error),
    p(null, ratingText(player)),
    ratingsExplained(),
    atClub() &&
      player.member &&
      player.id !== session.value.me.id &&
      row(a({ class: "button main", href: `#/challenge/${id}` }, t("challenge.button"))),
    h2(null, t("club.public_games")),
    games.length ? gameList(games, downloadButton) : note(t("games.none")),
    pager(pageNumber, games, setPageNumber),
  );
}
