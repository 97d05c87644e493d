// From a position on the study board to a table.

import { call, newKey } from "../lib/api.js";
import { stack } from "../lib/html.js";
import { go } from "../lib/router.js";
import { listOf, t } from "../lib/words.js";
import { choices } from "../new-game/choices.js";
import { nameOrColour } from "../play/players.js";
import { action } from "../ui/controls.js";
import { closeButton, closeDialog, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";

/**
 * A record has no field for the computer's level, so it is read from the player's name.
 * @param {string} name
 */
const levelIn = (name) => Number(/^Computer, level ([1-8])\b/.exec(name)?.[1]) || undefined;

/**
 * Each computer of the record keeps its level. Another seat gets that of the first computer.
 * @param {GameRecord} record
 */
function levelsOf({ players }) {
  const levels = players.map(({ name }) => levelIn(name));
  return levels.map((level) => level ?? levels.find(Boolean) ?? choices.value.level);
}

/**
 * What playing on against the computer would mean.
 * @param {GameRecord} record
 * @param {number} player
 */
export function againstComputerText(record, player) {
  const levels = new Set(levelsOf(record).toSpliced(player, 1).map(String));
  const name = nameOrColour(personsName(record.players[player].name), player);
  return t("study.against_computer", { name, level: listOf([...levels]) });
}

/** @param {string} name */
const personsName = (name) =>
  levelIn(name) ? "" : [...name.replace(/\p{Cc}/gu, " ").trim()].slice(0, 60).join("");

/**
 * Open a table at the end of a record.
 * @param {GameRecord} record
 * @param {number} player who moves next
 * @param {{alone: boolean, key: string}} how `alone` gives the other seats to the computer, and
 *   all presses with one `key` lead to one table
 */
export async function playOn(record, player, { alone, key }) {
  const levels = levelsOf(record);
  const seats = record.players.map(({ name }, seat) =>
    alone && seat !== player
      ? { kind: "computer", level: levels[seat] }
      : { kind: "here", name: personsName(name) },
  );
  const table = await attempt(
    call("/page/study/play-on", { record, player, table: { seats } }, { key }),
  );
  closeDialog();
  if (table) go(`game/${table.id}`);
}

/**
 * @param {GameRecord} record
 * @param {number} player who moves next
 */
export function offerToPlayOn(record, player) {
  const key = newKey();
  const ways = stack(
    action(t("home.here"), () => playOn(record, player, { alone: false, key })),
    action(againstComputerText(record, player), () => playOn(record, player, { alone: true, key })),
  );
  openDialog(t("study.play_on"), ways, closeButton());
}
