import { call } from "../lib/api.js";
import { div } from "../lib/html.js";
import { go } from "../lib/router.js";
import { t } from "../lib/words.js";
import { choices } from "../screens/choices.js";
import { action } from "../ui/controls.js";
import { closeButton, closeDialog, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";

/**
 * Open a table at the end of a record.
 * @param {GameRecord} record
 * @param {number | null} mine the one seat that the computer does not take, if it takes any
 */
export async function playOn(record, mine) {
  closeDialog();
  const seats = record.players.map(({ name }, seat) =>
    mine === null || seat === mine
      ? { kind: "here", name: [...name.replace(/\p{Cc}/gu, " ")].slice(0, 60).join("") }
      : { kind: "computer", level: choices.value.level },
  );
  const table = await attempt(call("/page/study/play-on", { record, table: { seats } }));
  if (table) go(`game/${table.id}`);
}

/**
 * @param {GameRecord} record
 * @param {number} turn
 * @param {string} name of the player on turn
 */
export function offerToPlayOn(record, turn, name) {
  const { level } = choices.value;
  const ways = div(
    { class: "stack" },
    action(t("home.here"), () => playOn(record, null)),
    action(t("study.against_computer", { name, level }), () => playOn(record, turn)),
  );
  openDialog(t("study.play_on"), ways, closeButton());
}
