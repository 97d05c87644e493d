// Error notices, and announcements for a screen reader.

import { useState } from "preact/hooks";
import { explain, retryReasons } from "../lib/api.js";
import { standalone } from "../lib/host.js";
import { div, p } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { action } from "./controls.js";

export const notice = new Store("");
/** @type {Store<{id: number, text: string}[]>} */
const announced = new Store([]);
let announcedCount = 0;
/** How much work the player is waiting for. */
const attempts = new Store(0);
/** @type {Store<Pick<StandaloneStatus, "loading" | "failure" | "storage">>} */
const SERVER_STATUS = new Store({ loading: null, failure: null, storage: "ok" });

/** @param {string} text */
export function announce(text) {
  announced.set([...announced.value.slice(-4), { id: announcedCount++, text }]);
}

/** What was said of one screen is out of place on the next. */
export function clearNotices() {
  notice.set("");
  announced.set([]);
}

/**
 * Await some work. If it is refused, show why and return undefined.
 * @template T
 * @param {Promise<T>} work
 */
export async function attempt(work) {
  attempts.set(attempts.value + 1);
  try {
    const result = await work;
    if (notice.value) notice.set("");
    return result;
  } catch (error) {
    notice.set(explain(error));
    return undefined;
  } finally {
    attempts.set(attempts.value - 1);
  }
}

export function Notices() {
  const text = useStore(notice);
  const [retryReason] = useStore(retryReasons);
  const { loading, failure, storage } = useStore(standalone?.status ?? SERVER_STATUS);
  const waiting = useStore(attempts) > 0 && loading !== null;
  const [storageSeen, setStorageSeen] = useState("ok");
  // Storage that fills up a second time is news again.
  if (storage === "ok" && storageSeen !== "ok") setStorageSeen("ok");
  const lines = useStore(announced).map((line) => p({ key: line.id }, line.text));

  function close() {
    setStorageSeen(storage);
    notice.set("");
  }

  function mostUrgent() {
    const closeButton = action(t("close"), close);
    const reloadButton = action(t("app.reload"), () => location.reload());
    if (failure === "start") return box("alert", t("app.failure.start"), reloadButton);
    if (failure === "download")
      return box("alert", `${t("app.failure.download")} ${t("retrying")}`, reloadButton);
    if (retryReason) return box("alert", `${explain(retryReason)} ${t("retrying")}`);
    if (storage !== "ok" && storage !== storageSeen) {
      return box("alert", t(`app.storage.${storage}`), closeButton);
    }
    if (text) return box("alert", text, closeButton);
    return waiting && box("status", t("app.waiting"));
  }

  return [div({ class: "sr-only", role: "log" }, lines), mostUrgent()];
}

/** @type {(role: "alert" | "status", text: string, button?: import("preact").VNode) => any} */
const box = (role, text, button) => div({ class: "notice", role }, p(null, text), button);
