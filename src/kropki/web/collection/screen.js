// My collection: add games, search them, remove them, and save them all.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { call, requestFile } from "../lib/api.js";
import { useTitle } from "../lib/hooks.js";
import { div, h1, note, p, page, row, section } from "../lib/html.js";
import { rememberedInTab, useStore } from "../lib/store.js";
import { decimal, t } from "../lib/words.js";
import { nameOrColour } from "../play/players.js";
import { study } from "../study/opening.js";
import { action, errorLine, iconAction } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";
import { download } from "../ui/saving.js";
import { foundGames, PAGE, pager, recordOf } from "./games.js";
import { ImportCard } from "./import-card.js";
import { importReport } from "./importing.js";
import { ANY_GAME, searchFields, useFound } from "./search.js";

/** @import { Collected, Found } from "./types.js" */

/** It outlasts the screen, so that Back from a game leads to the same list. */
const asked = rememberedInTab("collection", { search: ANY_GAME, page: 0 });

export function CollectionScreen() {
  useTitle(t("collection.title"));
  const question = useStore(asked);
  const report = useStore(importReport);
  // During an import the list is renewed each time that the number of new games has doubled.
  const version = report?.state === "running" ? Math.floor(Math.log2(report.added)) : report;
  const { found, error, stale, reload } = useFound(question, version);
  // Removing the last game of the last page leaves the page before it.
  useEffect(() => {
    if (found && !stale && question.page && !found.games.length)
      asked.set({ ...question, page: Math.max(0, Math.ceil(found.count / PAGE) - 1) });
  });

  /** @param {Collected} game */
  const open = (game) => attempt(recordOf(game).then((file) => study(file.record, file)));

  /** @type {(what: string, path: string, body: object) => void} */
  const remove = (what, path, body) =>
    confirmFirst(t("collection.remove.question"), what, t("collection.remove"), () =>
      attempt(call(`/page/collection/${path}`, body)).then(reload),
    );

  /** @param {Collected} game */
  function removeButton({ id, names, date }) {
    const what = `${names.map(nameOrColour).join(" – ")} ${date}`;
    return iconAction("×", t("collection.remove"), () => remove(what, `games/${id}/remove`, {}));
  }

  /** @param {Found} found */
  function removeFound({ count }) {
    const what = t("collection.games", { count }, decimal);
    remove(what, "remove", { search: question.search, count });
  }

  /** @param {number} page */
  function turnTo(page) {
    asked.set({ ...question, page });
    document.querySelector("search")?.scrollIntoView();
  }

  return page(
    h1(null, t("collection.title")),
    h(ImportCard, null),
    found?.total !== 0 &&
      (found || error) &&
      h(
        "search",
        { class: "card stack" },
        searchFields(question.search, found?.sheets ?? [], (search) =>
          asked.set({ search, page: 0 }),
        ),
        note(t("collection.shape.hint")),
      ),
    error && div({ class: "stack" }, errorLine(error), action(t("study.retry"), reload)),
    found?.total === 0 && p(null, t("collection.none")),
    found?.total
      ? section(
          { "aria-busy": stale },
          p({ role: "status" }, t("collection.found", { ...found }, decimal)),
          foundGames(found.games, open, removeButton),
          pager(question.page, found, turnTo),
          row(
            saveButtons(found.parts ?? 0),
            action(t("collection.remove_found"), () => removeFound(found), {
              disabled: stale || !found.count,
            }),
          ),
        )
      : null,
  );
}

/**
 * A browser lets one press save only one file, so each zip has a button.
 * @param {number} parts
 */
function saveButtons(parts) {
  return Array.from({ length: parts }, (_, part) => {
    const text =
      parts > 1 ? t("collection.save_part", { number: part + 1, parts }) : t("collection.save");
    const suffix = parts > 1 ? `-${part + 1}` : "";
    const name = `kropki-collection-${new Date().toLocaleDateString("sv")}${suffix}.zip`;
    const save = async () => {
      const file = await requestFile(`/page/collection/export?part=${part}`);
      download(new Blob([file], { type: "application/zip" }), name);
    };
    return action(text, () => attempt(save()));
  });
}
