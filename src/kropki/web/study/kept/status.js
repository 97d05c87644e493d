// What the study board says of its study: whether it is saved, whose it is, and its link.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { explain, Refusal } from "../../lib/api.js";
import { useTitle } from "../../lib/hooks.js";
import { standalone } from "../../lib/host.js";
import { a, card, div, note, p, row, strong } from "../../lib/html.js";
import { Store, useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { action, errorLine } from "../../ui/controls.js";
import { closeButton, openDialog } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { GameLink } from "../../ui/share.js";
import { mayAct, settledPlace, studied } from "../current.js";
import { catchUp, studyPath } from "./keeping.js";
import { positionKey } from "./link.js";

/**
 * @import { Study } from "../current.js"
 * @import { Saver } from "./saver.js"
 */

const POLL_MS = 2000;
/** @type {Store<Pick<StandaloneStatus, "storage">>} */
const SERVER_STATUS = new Store({ storage: "ok" });

/**
 * What the person must not overlook. Usually there is nothing.
 * @param {{study: Study}} props
 */
export function StudyNews({ study: { saver, storageFailed } }) {
  const kept = useStore(saver);
  const { id, news, refusal } = kept;
  const close = action(t("close"), () => saver.set({ ...saver.value, news: undefined }));
  if (refusal) {
    const text = t("study.refused", { cause: explain(new Refusal(refusal)) });
    return card(
      errorLine(text),
      action(t("study.retry"), () => saver.flush()),
    );
  }
  if (!news) return storageFailed && !id ? card(errorLine(t("study.not_stored"))) : null;
  const other = a({ href: `#/${studyPath(news.id)}` }, t("study.other_version"));
  const text = {
    copied: t("study.copied"),
    conflict: [t("study.conflict"), " ", other],
    deleted: t(id ? "study.deleted.kept" : "study.deleted"),
  }[news.kind];
  return card(p({ role: "alert" }, text), close);
}

/** @param {{study: Study}} props */
export function ReaderCard({ study: { saver } }) {
  if (useStore(saver).mine) return null;
  return card(
    note(t("study.not_mine")),
    action(t("study.copy"), () => saver.keep()),
  );
}

/** @param {{study: Study}} props */
export function StudyStatus({ study: { saver, waiting } }) {
  const { id, name, mine, refusal } = useStore(saver);
  const { storage } = useStore(standalone?.status ?? SERVER_STATUS);
  useTitle(name || t("study.title"));
  useCatchingUp(saver);
  const saving = saver.unsaved || waiting.length > 0;
  function state() {
    if (refusal || (id && storage !== "ok")) return t("study.unsaved");
    if (saving) return t("study.saving");
    return id ? mine && t("study.saved") : t("study.not_kept");
  }
  return div(
    { class: "stack keeping" },
    name && strong(null, name),
    note(state()),
    row(
      !id && !saving && action(t("study.keep"), () => saver.keep()),
      !standalone && action(t("study.share"), () => mayAct() && attempt(share(saver))),
    ),
  );
}

/** @param {Saver} saver */
function useCatchingUp(saver) {
  useEffect(() => {
    const watching = new AbortController();
    const { signal } = watching;
    let asking = false;
    async function ask() {
      if (asking || document.hidden) return;
      asking = true;
      await catchUp(saver, signal);
      asking = false;
    }
    const timer = setInterval(ask, POLL_MS);
    addEventListener("focus", ask, { signal });
    document.addEventListener("visibilitychange", ask, { signal });
    ask();
    return () => {
      clearInterval(timer);
      watching.abort();
    };
  }, [saver]);
}

/** @param {Saver} saver */
async function share(saver) {
  const key = positionKey(await settledPlace());
  const { id, refusal } = await (saver.value.id ? saver.finish() : saver.keep());
  if (refusal || studied.value?.saver !== saver) return;
  const link = { route: `${studyPath(id)}/${key}`, name: t("study.link") };
  openDialog(t("study.share"), p(null, t("study.share.about")), h(GameLink, link), closeButton());
}
