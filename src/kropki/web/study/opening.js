// Getting a record onto the study board: from a file, a drop, a paste or a finished game.

import { h } from "preact";
import { useState } from "preact/hooks";
import { call, explain, Refusal } from "../lib/api.js";
import { button, div, form, p, span, strong, textarea } from "../lib/html.js";
import { translated } from "../lib/messages.js";
import { go } from "../lib/router.js";
import { remembered } from "../lib/store.js";
import { t } from "../lib/words.js";
import { nameOrColour } from "../play/players.js";
import { action, field, mainAction, menu } from "../ui/controls.js";
import { closeButton, closeDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { attempt, notice } from "../ui/notices.js";

/**
 * @import { Place } from "./tree.js"
 * @typedef {{warnings: string[], seats: number[], reviewing: boolean}} Origin
 *   `seats` are the visitor's own, if the game was theirs
 * @typedef {Place & Origin & {id: number, unsaved: boolean}} Study
 * @typedef {{names: string[], date: string, result: string}} Entry
 */

const MAX_BYTES = 20 * 2 ** 20;
const ENCODINGS = ["utf-8", "cp1250", "iso-8859-2", "cp852", "cp1251", "koi8-r", "cp866", "cp1252"];

/** Kept for the tab, so that a reload loses no comment. */
export const studied = remembered("study", /** @type {Study | null} */ (null), "sessionStorage");

addEventListener("beforeunload", (event) => {
  if (studied.value?.unsaved) event.preventDefault();
});

/**
 * @param {GameRecord} record
 * @param {Partial<Origin>} origin
 */
export function study(record, { warnings = [], seats = [], reviewing = false }) {
  const show = () => {
    const depth = record.moves.length;
    studied.set({
      id: Date.now(),
      record,
      line: 0,
      depth,
      warnings,
      seats,
      reviewing,
      unsaved: false,
    });
    closeDialog();
    go("study");
  };
  if (!studied.value?.unsaved) return show();
  confirmFirst(t("open.unsaved"), t("open.unsaved.about"), t("open.anyway"), show);
}

/**
 * @param {Blob} file
 * @param {Record<string, string>} query
 */
async function open(file, query = {}) {
  if (file.size > MAX_BYTES) throw new Refusal({ code: "file_too_large" });
  const answer = await call(`/page/study/open?${new URLSearchParams(query)}`, file);
  if (answer.record) return study(answer.record, answer);
  openDialog(t("open.choose"), h(Chooser, { file, query, ...answer }), closeButton());
}

export const offerToOpen = () => openDialog(t("nav.open"), h(Opener, null), closeButton());

/** A record may be dropped or pasted on any screen. */
export function acceptDropsAndPastes() {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const accept = (event, data) => {
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    const text = typing ? "" : (data?.getData("text") ?? "");
    const file = data?.files[0] ?? (/\(\s*;|^\s*\{/.test(text) && pasted(text));
    if (!file) return;
    event.preventDefault();
    closeDialog();
    attempt(open(file));
  };
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("paste", (event) => accept(event, event.clipboardData));
}

/**
 * Pasted text is already decoded, whatever encoding it declares: the byte-order mark says so.
 * @param {string} text
 */
const pasted = (text) => new Blob(["\ufeff", text.replace(/^\ufeff/, "")]);

function useOpening() {
  const [fault, setFault] = useState("");
  /** @type {typeof open} */
  const tryToOpen = (file, query) => {
    notice.set("");
    return open(file, query).catch((error) => setFault(explain(error)));
  };
  return { tryToOpen, faultLine: fault && p({ class: "fault", role: "alert" }, fault) };
}

function Opener() {
  const { tryToOpen, faultLine } = useOpening();
  const [text, setText] = useState("");
  const [encoding, setEncoding] = useState("");

  function chooseFile() {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.onchange = () =>
      picker.files?.[0] && tryToOpen(picker.files[0], encoding ? { encoding } : {});
    picker.click();
  }

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    tryToOpen(pasted(text));
  }

  /** @type {[string, string][]} */
  const encodings = [
    ["", t("open.detect")],
    ...ENCODINGS.map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  return form(
    { class: "stack", onSubmit },
    p(null, t("open.about")),
    mainAction(t("open.file"), chooseFile),
    field(t("open.encoding"), menu(encoding, encodings, setEncoding)),
    field(
      t("open.paste"),
      textarea({ rows: 3, value: text, onInput: (e) => setText(e.currentTarget.value) }),
    ),
    text.trim() && button({ type: "submit" }, t("open.pasted")),
    faultLine,
  );
}

/** @param {{file: Blob, query: Record<string, string>, games: Entry[], warnings: string[]}} props */
function Chooser({ file, query, games, warnings }) {
  const { tryToOpen, faultLine } = useOpening();
  const entries = games.map(({ names, date, result }, index) =>
    action(
      [
        strong(null, `${index + 1}. ${names.map(nameOrColour).join(" – ")}`),
        span(null, [date, result].filter(Boolean).join(" · ")),
      ],
      () => tryToOpen(file, { ...query, game: `${index + 1}` }),
      { class: "choice" },
    ),
  );
  const doubts = warnings.map((warning) => p({ class: "fault" }, translated(warning)));
  return div({ class: "stack" }, faultLine, doubts, div({ class: "stack scrolling" }, entries));
}
