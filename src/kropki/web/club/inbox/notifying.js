// The browser's notifications: once for each thing, however many tabs are open.

import { h } from "preact";
import { useState } from "preact/hooks";
import { note, stack } from "../../lib/html.js";
import { go } from "../../lib/router.js";
import { withStorage } from "../../lib/store.js";
import { listOf, t } from "../../lib/words.js";
import { seatNames } from "../../play/players.js";
import { action } from "../../ui/controls.js";
import { roundText } from "../tournaments/table.js";

/** @import { Item } from "./following.js" */

/** It lists the things that have been told already, and is there only while the user wants them. */
const TOLD = "kropki.notified";
const IN_FRONT = "kropki.in-front";
const MAX_REMEMBERED = 1000;
const MAX_AT_ONCE = 3;

// Android has the permission, but shows only the notifications of a service worker.
const possible =
  isSecureContext && "Notification" in window && !/Android/.test(navigator.userAgent);

/** @returns {string[] | null} */
function told() {
  let keys = null;
  withStorage((storage) => {
    keys = JSON.parse(storage.getItem(TOLD) ?? "null");
  });
  return possible && Notification.permission === "granted" ? keys : null;
}

/** @param {Item} item */
const keyOf = ({ kind, game }) => `${kind} ${game.id} ${kind === "move" ? game.number : ""}`;

// The tab in front holds a lock, so that the others keep quiet while the user is at the page.
let leaveFront = () => {};
function followFocus() {
  leaveFront();
  if (!document.hasFocus()) return;
  const left = new Promise((resolve) => {
    leaveFront = () => resolve(null);
  });
  navigator.locks.request(IN_FRONT, { mode: "shared" }, () => left);
}
if (possible) {
  for (const event of ["focus", "blur"]) addEventListener(event, followFocus);
  followFocus();
}

/** @param {Item[]} items */
export function notify(items) {
  if (!told()) return;
  navigator.locks.request(TOLD, async () => {
    const { held = [] } = await navigator.locks.query();
    const before = told();
    const news = items.filter((item) => before && !before.includes(keyOf(item)));
    if (!before || !news.length) return;
    const keys = [...before, ...news.map(keyOf)].slice(-MAX_REMEMBERED);
    withStorage((storage) => storage.setItem(TOLD, JSON.stringify(keys)));
    if (!held.some(({ name }) => name === IN_FRONT)) news.slice(0, MAX_AT_ONCE).forEach(show);
  });
}

/** @param {Item} item */
function show(item) {
  const { kind, game } = item;
  const body = game.tournament ? roundText(game.tournament) : listOf(seatNames(game.seats));
  // A tab may see another's storage late, and then the tag makes the two notifications one.
  const shown = new Notification(t(`inbox.${kind}`), { body, tag: keyOf(item) });
  shown.onclick = () => {
    focus();
    go(`game/${game.id}`);
    shown.close();
  };
}

export const notificationSwitch = () => possible && h(Switch, null);

function Switch() {
  const [, redraw] = useState({});
  async function toggle() {
    if (told()) withStorage((storage) => storage.removeItem(TOLD));
    else if ((await Notification.requestPermission()) === "granted") {
      withStorage((storage) => storage.setItem(TOLD, "[]"));
    }
    redraw({});
  }
  if (Notification.permission === "denied") return note(t("notify.blocked"));
  return stack(note(t("notify.about")), action(t(told() ? "notify.off" : "notify.on"), toggle));
}
