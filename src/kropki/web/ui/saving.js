import { h } from "preact";
import { useState } from "preact/hooks";
import { explain } from "../lib/api.js";
import { span, stack, strong } from "../lib/html.js";
import { t } from "../lib/words.js";
import { action, checkbox, errorLine } from "./controls.js";
import { closeButton, closeDialog, openDialog } from "./dialog.js";

/**
 * @typedef {object} Saving
 * @property {string[]} [names] of the players, for the file's name
 * @property {(format: string, numbers: boolean) => Promise<Blob>} makeFile
 * @property {boolean} [canNumber]
 */

/**
 * Hand a file to the browser's downloads.
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Saving} saving */
export const offerToSave = (saving) =>
  openDialog(t("save.title"), h(Formats, saving), closeButton());

/** @param {Saving} props */
function Formats({ names = [], makeFile, canNumber }) {
  const [numbers, setNumbers] = useState(false);
  const [error, setError] = useState("");

  /** @param {string} format */
  async function save(format) {
    const day = new Date().toLocaleDateString("sv");
    const parts = [day, ...names.slice(0, 3).map((name) => name.slice(0, 24))].join(" ");
    const stem = parts.match(/[\p{L}\p{N}]+/gu)?.join("-");
    try {
      download(await makeFile(format, numbers), `kropki-${stem}.${format}`);
      closeDialog();
    } catch (error) {
      setError(explain(error));
    }
  }

  return stack(
    ["json", "sgf", "png", "svg"].map((format) =>
      action(
        [strong(null, t(`save.${format}`)), span(null, t(`save.${format}.about`))],
        () => save(format),
        { class: "choice" },
      ),
    ),
    canNumber && checkbox(t("save.numbers"), numbers, setNumbers),
    errorLine(error),
  );
}
