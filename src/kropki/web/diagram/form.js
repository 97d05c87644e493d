// A diagram for a forum or a handout: its crop, numbered moves and caption, with a preview.

import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { div, img, input, note, row, stack, textarea } from "../lib/html.js";
import { clamp, pointName } from "../lib/points.js";
import { t } from "../lib/words.js";
import { bareRecord, isNumbered, pathOf } from "../study/tree.js";
import { action, checkbox, errorLine, field, mainAction } from "../ui/controls.js";
import { around, wholeSheet } from "./crop.js";
import { Cropper } from "./cropper.js";
import { requestDiagram, usePreview } from "./preview.js";

/**
 * @import { Place } from "../study/tree.js"
 * @import { Corners } from "./crop.js"
 */

const MAX_CAPTION_LENGTH = 500;
const USUAL_MOVE_COUNT = 10;

/**
 * @typedef {object} Choices
 * @property {Place} place
 * @property {Corners} corners
 * @property {boolean} numbered
 * @property {{first: number, last: number}} range
 * @property {boolean} renumber
 * @property {string} caption
 */

/** The latest choices for each study. @type {WeakMap<object, Choices>} */
const remembered = new WeakMap();

/**
 * @param {object} props
 * @param {object} [props.subject] the same object brings back the last choices
 * @param {Place} props.place
 * @param {(format: string, file: Promise<Blob>) => Promise<string>} props.onSave gives any error
 */
export function DiagramForm({ subject, place, onSave }) {
  const { record, line, depth } = place;
  const path = useMemo(() => pathOf(record, line), [record, line]);
  /** The depth just before each move. */
  const starts = path.flatMap(({ step }, index) => (isNumbered(step) ? [index] : []));
  const played = starts.filter((start) => start < depth).length;

  const last = subject && remembered.get(subject);
  // The range and the caption speak of one position, and would be wrong for another.
  const here = last?.place.line === line && last.place.depth === depth ? last : undefined;
  const [corners, setCorners] = useState(last?.corners ?? wholeSheet(record));
  const [cropping, setCropping] = useState(false);
  const [numbered, setNumbered] = useState(!!last?.numbered && starts.length > 0);
  const [range, setRange] = useState(
    here?.numbered && here.range.last <= starts.length
      ? here.range
      : {
          first: Math.max(1, played - USUAL_MOVE_COUNT + 1),
          last: played || Math.min(starts.length, USUAL_MOVE_COUNT),
        },
  );
  const [renumber, setRenumber] = useState(last?.renumber ?? false);
  const [caption, setCaption] = useState(here?.caption ?? "");
  const [saveError, setSaveError] = useState("");
  if (subject) remembered.set(subject, { place, corners, numbered, range, renumber, caption });

  const end = numbered && range.last !== played ? (starts[range.last] ?? path.length) : depth;
  const moves = numbered ? { first: range.first, renumber } : {};
  const choices = { corners, caption, ...moves };
  /** @param {object} chosen */
  const body = (chosen) => ({ record: bareRecord(record, path.slice(0, end)), ...chosen });
  const shown = cropping ? moves : choices;
  const key = JSON.stringify([end, shown]);
  const { preview, error } = usePreview(key, () => body(shown));
  const ready = preview?.key === key;

  const dots = path
    .slice(starts[range.first - 1], end)
    .flatMap(({ step }) => (numbered && step.point ? [step.point] : []));
  const [from, to] = corners.map((corner) => pointName(corner, record.height));
  const cropButtons = [
    note(t("diagram.crop.how", { from, to })),
    row(
      action(t("diagram.whole"), () => setCorners(wholeSheet(record))),
      dots.length > 0 && action(t("diagram.fit"), () => setCorners(around(dots, record))),
    ),
  ];
  /** @param {string} format */
  async function save(format) {
    setSaveError(await onSave(format, requestDiagram(format, body(choices))));
  }
  const fields = [
    starts.length > 0 && checkbox(t("diagram.numbers"), numbered, setNumbered),
    numbered && [
      row(
        h(MoveField, {
          name: t("diagram.first"),
          value: range.first,
          max: starts.length,
          onChoose: (first) => setRange({ first, last: Math.max(first, range.last) }),
        }),
        h(MoveField, {
          name: t("diagram.last"),
          value: range.last,
          max: starts.length,
          onChoose: (last) => setRange({ first: Math.min(last, range.first), last }),
        }),
      ),
      checkbox(t("diagram.renumber"), renumber, setRenumber),
    ],
    field(
      t("diagram.caption"),
      textarea({
        rows: 2,
        maxLength: MAX_CAPTION_LENGTH,
        value: caption,
        onInput: ({ currentTarget }) => setCaption(currentTarget.value),
      }),
    ),
    row(["png", "svg"].map((format) => mainAction(t(`save.${format}`), () => save(format)))),
  ];
  return div(
    { class: "diagram-form" },
    div(
      { class: "preview", "aria-busy": !ready && !error },
      preview && img({ src: preview.url, alt: t("diagram.preview") }),
      cropping &&
        ready &&
        h(Cropper, { viewBox: preview.viewBox, size: record, corners, onChange: setCorners }),
    ),
    stack(
      action(t(cropping ? "diagram.crop.done" : "diagram.crop"), () => setCropping(!cropping), {
        class: cropping ? "main" : "",
      }),
      cropping ? cropButtons : fields,
      errorLine(error || saveError),
    ),
  );
}

/**
 * A move's number. It counts once it is entered, since a half-typed one would move the other end.
 * @param {{name: string, value: number, max: number, onChoose: (value: number) => void}} props
 */
function MoveField({ name, value, max, onChoose }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const box = input({
    type: "number",
    min: 1,
    max,
    value: typed ?? value,
    onInput: ({ currentTarget }) => setTyped(currentTarget.value),
    onChange({ currentTarget: { valueAsNumber } }) {
      setTyped(null);
      if (!Number.isNaN(valueAsNumber)) onChoose(clamp(Math.round(valueAsNumber), 1, max));
    },
  });
  return field(name, box);
}
