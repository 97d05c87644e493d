import { h } from "preact";
import { useState } from "preact/hooks";
import { DiagramForm } from "../diagram/form.js";
import { explain } from "../lib/api.js";
import { span, stack, strong } from "../lib/html.js";
import { t } from "../lib/words.js";
import { action, checkbox, errorLine } from "./controls.js";
import { closeButton, closeDialog, openDialog } from "./dialog.js";

/**
 * @import { Place } from "../study/tree.js"
 *
 * @typedef {object} Saving
 * @property {string[]} [names] of the players, for the file's name
 * @property {(format: string, numbers: boolean) => Promise<Blob>} makeFile
 * @property {() => Promise<Place>} findPlace the position of which to make a diagram
 * @property {boolean} [canNumber]
 * @property {object} [subject] for which the choices of a diagram are remembered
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

/**
 * Download a file under the day's date and the players' names.
 * @param {string[]} names
 * @param {string} format
 * @param {Promise<Blob>} file
 * @returns {Promise<string>} why that failed, or nothing
 */
async function saveFile(names, format, file) {
  const day = new Date().toLocaleDateString("sv");
  const parts = [day, ...names.slice(0, 3).map((name) => name.slice(0, 24))].join(" ");
  const stem = parts.match(/[\p{L}\p{N}]+/gu)?.join("-");
  try {
    download(await file, `kropki-${stem}.${format}`);
    return "";
  } catch (error) {
    return explain(error);
  }
}

/** @param {Saving} saving */
export const offerToSave = (saving) =>
  openDialog(t("save.title"), h(Formats, saving), closeButton());

/** @param {Saving} props */
function Formats({ names = [], makeFile, findPlace, canNumber, subject }) {
  const [numbers, setNumbers] = useState(false);
  const [error, setError] = useState("");

  /** @param {string} format */
  async function save(format) {
    const failure = await saveFile(names, format, makeFile(format, numbers));
    setError(failure);
    if (!failure) closeDialog();
  }

  /** @param {Place} place */
  function offerDiagram(place) {
    // The diagram's dialog stays open after saving, since a handout has several diagrams.
    const form = h(DiagramForm, {
      subject,
      place,
      onSave: (format, file) => saveFile(names, format, file),
    });
    openDialog(t("save.diagram"), form, closeButton());
  }

  return stack(
    ["json", "sgf", "png", "svg"].map((format) => choice(format, () => save(format))),
    canNumber && checkbox(t("save.numbers"), numbers, setNumbers),
    choice("diagram", () => findPlace().then(offerDiagram, (error) => setError(explain(error)))),
    errorLine(error),
  );
}

/** @type {(kind: string, onChoose: () => unknown) => import("preact").VNode} */
const choice = (kind, onChoose) =>
  action([strong(null, t(`save.${kind}`)), span(null, t(`save.${kind}.about`))], onChoose, {
    class: "choice",
  });
