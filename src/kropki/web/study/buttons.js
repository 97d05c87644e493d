// The study board's buttons that take a position elsewhere: to a file, or to a table.

import { requestFile } from "../lib/api.js";
import { t } from "../lib/words.js";
import { action } from "../ui/controls.js";
import { offerToSave } from "../ui/saving.js";
import { mayAct, settledPlace } from "./current.js";
import { offerToPlayOn } from "./play-on.js";
import { addressOf, pathOf, recordOf } from "./tree.js";

/**
 * @import { Study } from "./current.js"
 * @import { Shown } from "./shown.js"
 */

/**
 * @param {Study} study
 * @param {Shown} shown
 */
export function studyButtons(study, { place: { record, depth }, path, view, ready, open }) {
  const playOn = () => offerToPlayOn(recordOf(record, path.slice(0, depth)), view.turn);
  // The position is not sure until the referee has answered.
  const unsure = !open && (study.waiting.length > 0 || !ready);
  return [
    action(t("save"), () => mayAct() && save(record, study.saver)),
    action(t("study.play_on"), () => mayAct() && playOn(), { disabled: view.over || unsure }),
  ];
}

/**
 * @param {GameRecord} shown
 * @param {object} subject
 */
function save({ players }, subject) {
  offerToSave({
    subject,
    names: players.map(({ name }) => name),
    canNumber: true,
    findPlace: settledPlace,
    async makeFile(format, numbers) {
      const { record, line: leaf, depth } = await settledPlace();
      const { line, after } = addressOf(pathOf(record, leaf), depth);
      return requestFile(
        `/page/study/export?format=${format}&line=${line}&depth=${after}&numbers=${numbers}`,
        { record },
      );
    },
  });
}
