// All of one's games, studies and progress, to a file and from one.

import { useRef, useState } from "preact/hooks";
import { call, explain, Refusal } from "../lib/api.js";
import { a, div, h2, input, note, p, row, section } from "../lib/html.js";
import { startSession } from "../lib/session.js";
import { say, t } from "../lib/words.js";
import { contentOf } from "../study/opening.js";
import { action, errorLine } from "../ui/controls.js";
import { download } from "../ui/saving.js";

/** @import { ComponentChildren } from "preact" */

const PATH = "/page/backup";
/** An import replays every game, which on a phone can take many minutes. */
const PATIENT = { timeoutMs: 3600_000 };
const FIRST_PART = { number: 1, after: "" };

export function Backup() {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [part, setPart] = useState(FIRST_PART);
  const [busy, setBusy] = useState(false);
  const [report, setReport] = useState(/** @type {ComponentChildren} */ (null));
  const [error, setError] = useState("");

  /** @param {() => Promise<ComponentChildren>} work resolves to its report */
  async function run(work) {
    if (busy) return;
    setBusy(true);
    setError("");
    setReport(p(null, t("backup.working")));
    try {
      setReport(await work());
    } catch (error) {
      setReport(null);
      const message = error instanceof Refusal && error.body.message;
      setError(message ? t("backup.refused", { cause: say(message) }) : explain(error));
    } finally {
      setBusy(false);
    }
  }

  async function save() {
    const query = new URLSearchParams({ after: part.after });
    const { file, damaged, next } = await call(`${PATH}?${query}`, undefined, PATIENT);
    const suffix = next || part.after ? `-${part.number}` : "";
    const name = `kropki-backup-${new Date().toLocaleDateString("sv")}${suffix}.json`;
    download(new Blob([file], { type: "application/json" }), name);
    setPart(next ? { number: part.number + 1, after: next } : FIRST_PART);
    return [
      p(null, t("backup.saved", { name })),
      next && p({ class: "error" }, t("backup.more")),
      damaged > 0 && p({ class: "error" }, t("backup.skipped", { number: damaged })),
    ];
  }

  /** @param {Blob} file */
  async function restore(file) {
    const done = await call(PATH, await contentOf(file), PATIENT);
    // The file may have brought the person's name.
    await startSession();
    return [
      p(null, t("backup.imported", done)),
      done.skipped > 0 && p({ class: "error" }, t("backup.skipped", { number: done.skipped })),
      done.faults.map((/** @type {Message} */ fault) => note(say(fault))),
      a({ href: "#/games" }, t("nav.games")),
    ];
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget }) {
    const file = currentTarget.files?.[0];
    // So that the same file can be chosen again.
    currentTarget.value = "";
    if (file) run(() => restore(file));
  }

  const saving = part.after ? t("backup.save_part", { number: part.number }) : t("backup.save");
  return section(
    { class: "card stack" },
    h2(null, t("backup.title")),
    note(t("backup.about")),
    input({ type: "file", hidden: true, ref: picker, onChange }),
    row(
      action(saving, () => run(save), { "aria-disabled": busy }),
      action(t("backup.import"), () => busy || picker.current?.click(), { "aria-disabled": busy }),
    ),
    div({ class: "stack", role: "status" }, report),
    errorLine(error),
  );
}
