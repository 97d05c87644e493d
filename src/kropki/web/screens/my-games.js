import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useRequest, useTitle } from "../lib/hooks.js";
import { h1, p, page, row } from "../lib/html.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { action, errorLine } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";
import { downloadButton, gameList, pager, REFRESH_MS } from "./game-list.js";

export function MyGames() {
  useTitle(t("nav.games"));
  const [pageNumber, setPageNumber] = useState(0);
  const { data: games, error, reload } = useRequest(`/page/games?page=${pageNumber}`, REFRESH_MS);

  /** @param {Listing} game */
  function buttons(game) {
    const remove = () =>
      attempt(call(`/api/games/${game.id}/actions`, { action: "delete" })).then(reload);
    const ask = () => confirmFirst(t("games.delete"), t("games.delete.about"), t("delete"), remove);
    const onlyMine = game.seats.every(({ visitor }) => !visitor || visitor === session.value.me.id);
    return row(downloadButton(game), onlyMine && action(t("delete"), ask));
  }

  return page(
    h1(null, t("nav.games")),
    errorLine(error),
    games && [
      games.length ? gameList(games, buttons) : p(null, t("games.none")),
      pager(pageNumber, games, setPageNumber),
    ],
  );
}
