// The inbox: its link in the header of every screen, and its own screen.

import { call } from "../../lib/api.js";
import { useTitle } from "../../lib/hooks.js";
import { a, div, h1, note, page, part } from "../../lib/html.js";
import { route } from "../../lib/router.js";
import { atClub } from "../../lib/session.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { gameList } from "../../screens/game-list.js";
import { action } from "../../ui/controls.js";
import { attempt } from "../../ui/notices.js";
import { inbox, refreshInbox, useFollowedInbox } from "./following.js";
import { notificationSwitch } from "./notifying.js";

/** A lone item leads straight to its game. The game on the screen needs no reminder. */
export function InboxLink() {
  const [, shown] = useStore(route);
  const items = useFollowedInbox().filter(({ game }) => game.id !== shown);
  const count = items.length;
  const list = atClub() ? "#/inbox" : "#/games";
  function text() {
    if (items.every(({ kind }) => kind === "move")) return t("nav.waiting", { count });
    return count === 1 ? t(`inbox.${items[0].kind}`) : t("inbox.count", { count });
  }
  const href = count === 1 ? `#/game/${items[0].game.id}` : list;
  return div(
    { class: "inbox", "aria-live": "polite" },
    count > 0 && a({ class: "my-move", href }, text()),
  );
}

export function InboxScreen() {
  useTitle(t("inbox.title"));
  const items = useStore(inbox);
  /** @param {string} kind */
  function section(kind) {
    const games = items?.filter((item) => item.kind === kind).map(({ game }) => game) ?? [];
    const extra = kind === "challenge" ? answerButtons : undefined;
    return games.length > 0 && part(t(`inbox.${kind}`), gameList(games, extra));
  }
  return page(
    h1(null, t("inbox.title")),
    items?.length === 0 && note(t("inbox.empty")),
    ["round", "challenge", "move"].map(section),
    div({ class: "notify" }, notificationSwitch()),
  );
}

/**
 * A challenge is accepted at its table, which shows the start dots and all the terms.
 * @param {Listing} game
 */
function answerButtons(game) {
  const decline = () => call(`/api/games/${game.id}/actions`, { action: "leave" });
  return div(
    { class: "row" },
    a({ class: "button", href: `#/game/${game.id}` }, t("inbox.open")),
    action(t("offer.decline"), () => attempt(decline()).then(refreshInbox)),
  );
}
