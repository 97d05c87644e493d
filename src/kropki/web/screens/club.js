// A shared server's public side: the lobby, the ratings and the players' pages.

import { h } from "preact";
import { useState } from "preact/hooks";
import { useRequest, useTitle } from "../lib/hooks.js";
import { a, div, h1, h2, li, ol, p, section, span, strong } from "../lib/html.js";
import { t } from "../lib/words.js";
import { isolated } from "../play/players.js";
import { downloadButton, gameList, pager } from "./game-list.js";
import { Message } from "./message.js";
import { OwnRating, ratingsExplained, ratingText } from "./rating.js";

const REFRESH_MS = 4000;

/** @param {{name: string}} player */
const nameOf = ({ name }) => (name ? isolated(name) : t("club.nameless"));

export function Lobby() {
  useTitle(t("nav.lobby"));
  const { data, error } = useRequest("/page/lobby", REFRESH_MS);
  /** @type {(name: string, items: unknown[], list: any) => any} */
  const part = (name, items, list) =>
    section(
      null,
      h2(null, t(`club.${name}`)),
      items.length ? list : p({ class: "note" }, t(`club.${name}.none`)),
    );
  return div(
    { class: "page" },
    h1(null, t("nav.lobby")),
    error && p({ class: "error", role: "alert" }, error),
    data && [
      part("open", data.open, gameList(data.open)),
      part("live", data.live, gameList(data.live, playerLinks)),
      part("ratings", data.ranking, ol({ class: "ranking card" }, data.ranking.map(rankingLine))),
      h(OwnRating, null),
      ratingsExplained(),
    ],
  );
}

/** @param {Listing} game */
const playerLinks = (game) =>
  div(
    { class: "row" },
    game.seats.map(
      ({ visitor, name }) =>
        visitor && a({ href: `#/player/${visitor}`, class: "button" }, nameOf({ name })),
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
    a({ class: "name", href: `#/player/${player.id}` }, nameOf(player)),
    span({ class: "note" }, t("club.games", { count: player.rated_games })),
    strong(null, Math.round(player.rating ?? 0)),
  );

/** @param {{id: string}} props */
export function PlayerPage({ id }) {
  const [page, setPage] = useState(0);
  const { data, error } = useRequest(`/page/players/${id || "-"}?page=${page}`, REFRESH_MS);
  useTitle(data ? nameOf(data.player) : "");
  if (!data) return error ? h(Message, { text: error }) : null;
  const { player, games } = data;
  return div(
    { class: "page" },
    h1(null, nameOf(player)),
    error && p({ class: "error", role: "alert" }, error),
    p(null, ratingText(player)),
    ratingsExplained(),
    h2(null, t("club.public_games")),
    games.length ? gameList(games, downloadButton) : p({ class: "note" }, t("games.none")),
    pager(page, games, setPage),
  );
}
