import { useRequest } from "../lib/hooks.js";
import { a, p } from "../lib/html.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";

const REFRESH_MS = 10_000;

/** @param {Profile} player */
export const ratingText = ({ rating, rated_games: count }) =>
  rating === null ? t("club.unrated") : t("club.rating", { rating: Math.round(rating), count });

export const ratingsExplained = () => p({ class: "note" }, t("club.ratings.about"));

/** The session has the rating only as it was when the page was loaded. */
export function OwnRating() {
  const { id } = session.value.me;
  const { data } = useRequest(`/page/players/${id}`, REFRESH_MS);
  const link = a({ href: `#/player/${id}` }, t("settings.page"));
  return p(null, link, data && `: ${ratingText(data.player)}`);
}
