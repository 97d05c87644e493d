import { call, SHORT_TIMEOUT } from "../../lib/api.js";
import { useAnswerTo } from "../../lib/hooks.js";
import { card, h2, p, row } from "../../lib/html.js";
import { session } from "../../lib/session.js";
import { rememberedInTab, useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { action, mainAction } from "../../ui/controls.js";
import { download } from "../../ui/saving.js";

/** The server cannot show a code again, so the tab keeps it until its owner has saved it. */
export const unsavedCode = rememberedInTab(
  "recovery",
  /** @type {{visitor: string, code: string} | null} */ (null),
);

/**
 * Another device may have used or replaced it. Without an answer, it is better shown than lost.
 * @type {(kept: object, signal: AbortSignal) => Promise<boolean>}
 */
const stillWorks = (kept, signal) =>
  call("/page/account/recovery-code/check", kept, { ...SHORT_TIMEOUT, signal }).then(
    ({ works }) => works,
    () => true,
  );

export function RecoveryCode() {
  const unsaved = useStore(unsavedCode);
  const { id, name } = session.value.me;
  const works = useAnswerTo(unsaved?.visitor === id ? { code: unsaved.code } : null, stillWorks);
  if (!unsaved || !works) return null;
  const text = `${t("account.code")}: ${unsaved.code}\n${name}, ${location.origin}\n`;
  const save = () => download(new Blob([text], { type: "text/plain" }), "kropki-recovery.txt");
  return card(
    h2(null, t("account.code")),
    p(null, t("account.code.about")),
    p({ class: "recovery-code", role: "status" }, unsaved.code),
    row(
      action(t("games.download"), save),
      mainAction(t("account.code.saved"), () => unsavedCode.set(null)),
    ),
  );
}
