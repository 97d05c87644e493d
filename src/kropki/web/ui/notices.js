// Error notices, and announcements for a screen reader.

import { explain, retryReasons } from "../lib/api.js";
import { div, p } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { action } from "./controls.js";

export const notice = new Store("");
/** @type {Store<{id: number, text: string}[]>} */
const announced = new Store([]);
let announcedCount = 0;

/** @param {string} text */
export function announce(text) {
  announced.set([...announced.value.slice(-4), { id: announcedCount++, text }]);
}

/**
 * Await some work. If it is refused, show why and return undefined.
 * @template T
 * @param {Promise<T>} work
 */
export async function attempt(work) {
  try {
    const result = await work;
    if (notice.value) notice.set("");
    return result;
  } catch (error) {
    notice.set(explain(error));
    return undefined;
  }
}

export function Notices() {
  const text = useStore(notice);
  const [retryReason] = useStore(retryReasons);
  const lines = useStore(announced).map((line) => p({ key: line.id }, line.text));
  const shown = retryReason ? `${explain(retryReason)} ${t("retrying")}` : text;
  const close = !retryReason && action(t("close"), () => notice.set(""));
  return [
    div({ class: "sr-only", role: "log" }, lines),
    shown && div({ class: "notice", role: "alert" }, p(null, shown), close),
  ];
}
