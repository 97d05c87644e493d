// What only the web app has to say: its loading, its storage, installing and updating it.

import { useState } from "preact/hooks";
import { a, div, footer, h2, note, p, progress, row, section, span } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { language, t } from "../lib/words.js";
import { action, errorLine, mainAction } from "../ui/controls.js";

/** @typedef {{app: Standalone}} Props */

const percent = new Intl.NumberFormat(language, { style: "percent" });

/**
 * For the header, where it moves nothing on the screen below.
 * @param {Props} props
 */
export function LoadingProgress({ app }) {
  const { loading, failure } = useStore(app.status);
  if (loading === null || failure === "start") return null;
  // Nothing tells how far Python has started, so the bar then has no value.
  const value = loading < 1 ? loading : undefined;
  const words =
    loading < 1 ? t("app.loading", { share: percent.format(loading) }) : t("app.starting");
  return div(
    { class: "loading note" },
    span({ "aria-hidden": true }, words),
    progress({ key: loading < 1, value, "aria-label": words }),
  );
}

/**
 * For the first screen, so that an update is never offered during a game.
 * @param {Props} props
 */
export function WebAppFooter({ app }) {
  const { offline, update, installable, storage } = useStore(app.status);
  const [otherTabs, setOtherTabs] = useState(false);
  const applyUpdate = async () => setOtherTabs(!(await app.applyUpdate()));
  return footer(
    { class: "stack" },
    // An update reloads the page, which would lose the games that are not stored.
    update &&
      storage !== "full" &&
      div(
        { class: "card stack" },
        p({ role: "status" }, t("app.update.about")),
        errorLine(otherTabs ? t("app.update.other_tabs") : ""),
        row(mainAction(t("app.update"), applyUpdate)),
      ),
    storage !== "ok" && p({ class: "error" }, t(`app.storage.${storage}`)),
    p({ class: "note", role: "status" }, offline && t("app.offline")),
    installable && div(null, action(t("app.install"), app.install)),
  );
}

/** @param {Props} props */
export function WebAppSettings({ app }) {
  const { installable, storage } = useStore(app.status);
  const installed = matchMedia("(display-mode: standalone)").matches;
  return section(
    { class: "card stack" },
    h2(null, t("app.title")),
    storage === "ok" && note(t("app.storage.ok")),
    note(t("app.no_server")),
    // Safari and Firefox let no page offer its own installation.
    installable
      ? action(t("app.install"), app.install)
      : !installed && note(t("app.install.about")),
    a({ href: app.licences, target: "_blank" }, t("app.licences")),
  );
}
