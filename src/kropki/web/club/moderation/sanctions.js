// Telling someone that they are muted or banned, and why.

import { useEffect } from "preact/hooks";
import { lastRefusal } from "../../lib/api.js";
import { div, p } from "../../lib/html.js";
import { route } from "../../lib/router.js";
import { session, startSession } from "../../lib/session.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";

const refresh = () => void startSession().catch(() => {});

/** Above every screen but a table's, where it takes the place of the field for chat. */
export function BanNotice() {
  const { sanctions = {} } = useStore(session);
  const [screen] = useStore(route);
  const any = Object.keys(sanctions).length > 0;
  useEffect(
    () =>
      lastRefusal.subscribe((r) => ["banned", "muted"].includes(r?.body.code ?? "") && refresh()),
    [],
  );
  // It may be lifted at any time.
  useEffect(() => (any ? route.subscribe(refresh) : undefined), [any]);
  if (sanctions.ban === undefined || screen === "game") return null;
  return div({ class: "ban-notice" }, sanctionNote());
}

/** Null for anyone who may chat. */
export function sanctionNote() {
  const { ban, mute } = session.value.sanctions ?? {};
  const reason = ban ?? mute;
  if (reason === undefined) return null;
  return div(
    { class: "card stack quoted", role: "status" },
    p({ class: "error" }, t(ban === undefined ? "refusal.muted" : "refusal.banned")),
    reason && p(null, t("moderation.reason", { reason: isolated(reason) })),
  );
}
