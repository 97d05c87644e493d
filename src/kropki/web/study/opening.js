// Getting a record onto the study board: from a file, a drop, a paste or a finished game.

import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { collectDrop } from "../collection/dropping.js";
import { explain, query, Refusal, requestFile } from "../lib/api.js";
import { a, form, input, p, textarea } from "../lib/html.js";
import { go, replaceRoute } from "../lib/router.js";
import { t } from "../lib/words.js";
import { errorLine, field, mainAction, menu, once, submitButton } from "../ui/controls.js";
import { closeButton, closeDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { attempt, notice } from "../ui/notices.js";
import { Chooser } from "./chooser.js";
import { begin, wouldLoseWork } from "./kept/keeping.js";

/** @import { Page } from "./chooser.js" */

const MAX_BYTES = 20 * 2 ** 20;
const ENCODINGS = ["utf-8", "cp1250", "iso-8859-2", "cp852", "cp1251", "koi8-r", "cp866", "cp1252"];

/** Numbers the requests to open a file, so that the answers to all but the last can be ignored. */
let asked = 0;

/**
 * @param {GameRecord} record
 * @param {{warnings?: (Message | string)[], seats?: number[], reviewing?: boolean, depth?: number}} origin
 *   `seats` are the visitor's own, if the game was theirs; `depth` is the step to open at
 */
export function study(record, { warnings = [], seats = [], reviewing = false, depth }) {
  const show = () => {
    const review = reviewing ? { length: record.moves.length, going: true } : null;
    begin(record, { warnings, seats, review, depth });
    closeDialog();
    go("study");
  };
  if (!wouldLoseWork()) return show();
  const back = a({ href: "#/study", onClick: closeDialog }, t("open.back"));
  confirmFirst(t("open.unsaved"), [t("open.unsaved.about"), " ", back], t("open.anyway"), show);
}

/**
 * A chosen file, ready to be sent.
 * @param {Blob} file
 */
export async function contentOf(file) {
  if (file.size > MAX_BYTES) throw new Refusal({ code: "file_too_large" });
  // Sent unread, a folder or a deleted file would look like a lost connection, and be retried.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal({ code: "file_unreadable" });
  });
  return new Blob([bytes]);
}

/**
 * @param {Blob} file
 * @param {Record<string, string>} params
 */
async function open(file, params = {}) {
  const number = ++asked;
  const content = await contentOf(file);
  const answer = await query(`/page/study/open?${new URLSearchParams(params)}`, content).catch(
    (error) => {
      const isZip = error instanceof Refusal && error.body.message?.code === "zip_archive";
      throw isZip ? new Refusal({ code: "zip_opened" }) : error;
    },
  );
  if (number !== asked) return;
  if (answer.record) return study(answer.record, answer);
  openDialog(t("open.choose"), h(Collection, { content, params, page: answer }), closeButton());
}

export const offerToOpen = () => openDialog(t("nav.open"), h(Opener, null), closeButton());

/**
 * A file that was opened with the desktop program. The host gives it out only once.
 * @param {{name: string}} props
 */
export function HandedOver({ name }) {
  useEffect(() => {
    replaceRoute("");
    const file = requestFile(`/page/handover/${name}`, {}).catch(() => {
      throw new Refusal({ code: "file_unreadable" });
    });
    attempt(file.then(open));
  }, [name]);
  return null;
}

/** A record may be dropped or pasted on any screen. */
export function acceptDropsAndPastes() {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const accept = (event, data) => {
    if (collectDrop(data)) return event.preventDefault();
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
 * The byte-order mark makes the reader take pasted text as UTF-8, whatever encoding it declares.
 * @param {string} text
 */
const pasted = (text) => new Blob(["\ufeff", text.replace(/^\ufeff/, "")]);

function useOpening() {
  const [error, setError] = useState("");
  // Closing the dialog calls off what it was opening.
  const own = useRef(0);
  useEffect(() => () => void (own.current === asked && asked++), []);
  /** @type {typeof open} */
  const tryToOpen = (file, params) => {
    notice.set("");
    setError("");
    const opening = open(file, params).catch((error) => setError(explain(error)));
    own.current = asked;
    return opening;
  };
  return { tryToOpen, error };
}

function Opener() {
  const { tryToOpen, error } = useOpening();
  const [text, setText] = useState("");
  const [encoding, setEncoding] = useState("");
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget }) {
    const file = currentTarget.files?.[0];
    // So that the same file can be chosen again, with another encoding.
    currentTarget.value = "";
    if (file) tryToOpen(file, encoding ? { encoding } : {});
  }

  const encodings = ["", ...ENCODINGS].map(
    (name) => /** @type {[string, string]} */ ([name, name || t("open.detect")]),
  );
  return form(
    { class: "stack", onSubmit: once(() => void tryToOpen(pasted(text))) },
    p(null, t("open.about")),
    // iOS reports no choice to a file input that is not part of the page.
    input({ type: "file", hidden: true, ref: picker, onChange }),
    mainAction(t("open.file"), () => picker.current?.click()),
    field(t("open.encoding"), menu(encoding, encodings, setEncoding)),
    field(
      t("open.paste"),
      textarea({ rows: 3, value: text, onInput: (e) => setText(e.currentTarget.value) }),
    ),
    text.trim() && submitButton(t("open.pasted")),
    errorLine(error),
  );
}

/** @param {{content: Blob, params: Record<string, string>, page: Page}} props */
function Collection({ content, params, page }) {
  const { tryToOpen, error } = useOpening();
  const onOpen = (/** @type {object} */ choice) => tryToOpen(content, { ...params, ...choice });
  return [errorLine(error), h(Chooser, { page, onOpen })];
}
