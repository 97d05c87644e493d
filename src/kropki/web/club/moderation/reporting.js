// The one button by which anyone reports what a screen shows, and a moderator acts on it.

import { h } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../lib/api.js";
import { note, p, stack } from "../../lib/html.js";
import { atClub, session } from "../../lib/session.js";
import { t } from "../../lib/words.js";
import { action, field, menu } from "../../ui/controls.js";
import { closeButton, closeDialog, openDialog } from "../../ui/dialog.js";
import { Form } from "../account/form.js";
import { Acts, reasonField } from "./acts.js";
import { subjectText } from "./subjects.js";

/**
 * @param {Subject[]} all
 * @param {() => void} [onAct]
 */
export function reportButton(all, onAct) {
  const { me, sanctions } = session.value;
  const subjects = all.filter(({ player }) => me.moderator || player !== me.id);
  if (!atClub() || !subjects.length || sanctions?.ban !== undefined) return null;
  const title = t(me.moderator ? "moderation.open" : "report.open");
  return action(title, () => openDialog(title, h(Choice, { subjects, onAct })));
}

/** @param {{subjects: Subject[], onAct?: () => void}} props */
function Choice({ subjects, onAct }) {
  const [index, setIndex] = useState(0);
  const subject = subjects[index];
  /** @type {[number, string][]} */
  const choices = subjects.map((each, n) => [n, subjectText(each)]);
  /** @param {{reason?: string}} values */
  async function send({ reason }) {
    const { player, game, line, tournament } = subject;
    const about = line ? { game, line } : tournament ? { tournament } : { player, game };
    await call("/page/reports", { about, reason });
    openDialog(t("report.sent"), p(null, t("report.sent.about")), closeButton());
  }
  return stack(
    subjects.length > 1
      ? field(t("report.subject"), menu(index, choices, setIndex))
      : p({ class: "quoted" }, choices[0][1]),
    session.value.me.moderator
      ? h(Acts, { subject, onAct, key: index })
      : h(Form, { submit: t("report.send"), send }, reasonField(), note(t("report.about"))),
    action(t("close"), closeDialog),
  );
}
