// A moderator's screen: the open reports, a way to any member, and the log.

import { useState } from "preact/hooks";
import { call } from "../../lib/api.js";
import { useRequest, useTitle } from "../../lib/hooks.js";
import { a, card, div, h1, li, note, p, page, part, strong, ul } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { dates, pager } from "../../screens/game-list.js";
import { action, errorLine } from "../../ui/controls.js";
import { attempt } from "../../ui/notices.js";
import { memberSearch } from "../member-search.js";
import { reportButton } from "./reporting.js";
import { nameText, subjectText } from "./subjects.js";

const REFRESH_MS = 10_000;

export function ModerationScreen() {
  useTitle(t("nav.moderation"));
  const reports = useEntries("reports");
  const log = useEntries("log");

  /** @param {ModerationEntry} report */
  function buttons(report) {
    const body = { action: "close-report", report: report.id };
    const close = () =>
      attempt(call("/page/moderation/acts", body)).then(reports.reload).then(log.reload);
    return div(
      { class: "buttons" },
      reportButton([report], log.reload),
      action(t("act.close-report"), close),
    );
  }

  return page(
    h1(null, t("nav.moderation")),
    errorLine(reports.error),
    part(t("moderation.reports"), reports.list(t("moderation.reports.none"), buttons)),
    card(memberSearch(t("moderation.find"), "player")),
    part(t("moderation.log"), log.list(t("moderation.log.none"))),
  );
}

/** @param {"reports" | "log"} kind */
function useEntries(kind) {
  const [number, setNumber] = useState(0);
  const { data, error, reload } = useRequest(`/page/moderation/${kind}?page=${number}`, REFRESH_MS);
  /** @type {(none: string, more?: (entry: ModerationEntry) => any) => any} */
  function list(none, more) {
    if (!data) return null;
    const items = data.map((/** @type {ModerationEntry} */ entry) =>
      li({ key: entry.id, class: "card stack quoted" }, described(entry), more?.(entry)),
    );
    return [
      items.length ? ul({ class: "stack" }, items) : note(none),
      pager(number, data, setNumber),
    ];
  }
  return { error, reload, list };
}

/** @param {ModerationEntry} entry */
function described(entry) {
  const { action: act, game, tournament, player, new_name: newName, reason } = entry;
  const place = game
    ? `game/${game}`
    : tournament
      ? `tournament/${tournament}`
      : `player/${player}`;
  return div(
    null,
    p(
      null,
      act && [strong(null, t(`act.${act}`)), " · "],
      a({ href: `#/${place}` }, subjectText(entry)),
      typeof newName === "string" && ` → ${nameText(newName)}`,
    ),
    reason && p(null, isolated(reason)),
    note(
      act && !entry.author_name
        ? t("moderation.operator")
        : a({ href: `#/player/${entry.author}` }, nameText(entry.author_name)),
      ` · ${dates.format(entry.at * 1000)}`,
    ),
  );
}
