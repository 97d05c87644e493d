// The list of one's own studies.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, explain } from "../../lib/api.js";
import { useRequest, useTitle } from "../../lib/hooks.js";
import { a, div, form, h1, li, p, page, row, span, strong, ul } from "../../lib/html.js";
import { go } from "../../lib/router.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { nameOrColour } from "../../play/players.js";
import { dates, REFRESH_MS } from "../../screens/game-list.js";
import {
  action,
  errorLine,
  field,
  mainAction,
  once,
  submitButton,
  textInput,
} from "../../ui/controls.js";
import { closeDialog, confirmFirst, openDialog } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { studied } from "../current.js";
import { offerNewPosition } from "../edit/new-position.js";
import { offerToOpen } from "../opening.js";
import { forget } from "./keeping.js";

/**
 * @typedef {object} StudyListing
 * @property {string} id
 * @property {string} name
 * @property {number} updated
 * @property {string[]} [names] of its players
 * @property {number} width
 * @property {number} height
 * @property {string} rules
 * @property {number} moves
 */

export function StudyList() {
  useTitle(t("studies.title"));
  const { data, error, reload } = useRequest("/page/studies", REFRESH_MS);
  /** @type {StudyListing[] | undefined} */
  const studies = data;
  const onBoard = useStore(studied);
  // The last change on the board may reach the host only after the list has been asked for.
  useEffect(() => onBoard?.saver.subscribe(reload));
  return page(
    h1(null, t("studies.title")),
    div(
      { class: "row study-actions" },
      mainAction(t("nav.open"), offerToOpen),
      action(t("edit.new"), offerNewPosition),
      action(t("collection.title"), () => go("collection")),
    ),
    onBoard && p(null, a({ href: "#/study" }, t("open.back"))),
    errorLine(error),
    studies?.length === 0 && p(null, t("studies.none")),
    ul(
      { class: "stack games studies" },
      studies?.map((study) => entry(study, reload)),
    ),
  );
}

/**
 * @param {StudyListing} study
 * @param {() => void} reload
 */
function entry({ id, name, names, updated, width, height, rules, moves }, reload) {
  // A study whose listing is damaged has only its name and date, and can still be opened.
  const title = name || (names?.map(nameOrColour).join(" – ") ?? t("study.title"));
  const sheet = names
    ? [t("games.moves", { count: moves }), t(`options.rules.${rules}`), `${width}×${height}`]
    : [];
  const facts = [...sheet, dates.format(updated * 1000)];
  const rename = () => openDialog(t("studies.rename"), h(Renaming, { id, name, onDone: reload }));
  const remove = () =>
    attempt(call(`/page/studies/${id}/delete`, {}).then(() => forget(id))).then(reload);
  const about = t("studies.delete.about", { name: title });
  return li(
    { class: "card", key: id },
    a(
      { href: `#/study/${id}` },
      strong({ class: "name" }, title),
      span({ class: "note" }, facts.join(" · ")),
    ),
    row(
      action(t("studies.rename"), rename),
      action(t("delete"), () => confirmFirst(t("studies.delete"), about, t("delete"), remove)),
    ),
  );
}

/** @param {{id: string, name: string, onDone: () => void}} props */
function Renaming({ id, name: before, onDone }) {
  const [name, setName] = useState(before);
  const [error, setError] = useState("");
  async function rename() {
    try {
      await call(`/page/studies/${id}/name`, { name });
      closeDialog();
      onDone();
    } catch (error) {
      setError(explain(error));
    }
  }
  return form(
    { class: "stack", onSubmit: once(rename) },
    field(t("studies.name"), textInput(name, setName)),
    errorLine(error),
    row(action(t("cancel"), closeDialog), submitButton(t("studies.rename"), { class: "main" })),
  );
}
