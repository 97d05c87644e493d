// The buttons that add files to the collection, and how the latest import stands.

import { useRef } from "preact/hooks";
import {
  details,
  div,
  foldTitle,
  input,
  li,
  note,
  p,
  progress,
  row,
  section,
  ul,
} from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { decimal, t } from "../lib/words.js";
import { isolated } from "../play/players.js";
import { action, errorLine, mainAction } from "../ui/controls.js";
import { sourceOf } from "./dropping.js";
import { importFiles, importReport, stopImport } from "./importing.js";

/** @import { Report } from "./importing.js" */

/** More faults than this are folded away. */
const FEW_FAULTS = 5;

export function ImportCard() {
  const report = useStore(importReport);
  const files = useRef(/** @type {HTMLInputElement | null} */ (null));
  const folder = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget }) {
    const chosen = [...(currentTarget.files ?? [])];
    // So that the same files can be chosen again.
    currentTarget.value = "";
    importFiles(chosen.map(sourceOf));
  }

  return section(
    { class: "card stack importing" },
    note(t("collection.about")),
    input({ type: "file", hidden: true, multiple: true, ref: files, onChange }),
    input({ type: "file", hidden: true, ref: folder, onChange, ...{ webkitdirectory: true } }),
    row(
      mainAction(t("collection.add_files"), () => files.current?.click()),
      action(t("collection.add_folder"), () => folder.current?.click()),
    ),
    report && shownReport(report),
  );
}

/** @param {Report} report */
function shownReport({ state, files, done, added, duplicates, failed, faults, error }) {
  const states = {
    running: t("collection.running"),
    done: t("collection.done"),
    stopped: t("collection.stopped"),
    interrupted: t("collection.interrupted"),
  };
  const bar = progress({ max: files, value: done || undefined, "aria-label": states.running });
  return div(
    { class: "stack" },
    p({ role: "status" }, states[state]),
    errorLine(error),
    state === "running" && row(bar, action(t("collection.stop"), stopImport)),
    p(null, t("collection.counts", { added, duplicates }, decimal)),
    failed > 0 &&
      details(
        { class: "faults", open: failed <= FEW_FAULTS || undefined },
        foldTitle(t("collection.failed", { number: decimal(failed) })),
        ul(
          { class: "stack scrolling note", tabIndex: 0 },
          faults.map((fault) => li(null, isolated(fault))),
          failed > faults.length && li(null, "…"),
        ),
      ),
  );
}
