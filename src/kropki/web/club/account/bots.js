// A member's bots, and their tokens.

import { h } from "preact";
import { useState } from "preact/hooks";
import { call, remove } from "../../lib/api.js";
import { useRequest } from "../../lib/hooks.js";
import { a, card, h2, li, note, p, row, stack, ul } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { dates } from "../../screens/game-list.js";
import { action, errorLine } from "../../ui/controls.js";
import { closeDialog, confirmFirst, openDialog } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { ShareLink } from "../../ui/share.js";
import { memberMark } from "../member-mark.js";
import { Form, textField } from "./form.js";

/** @typedef {{id: string, name: string, token_made: number | null}} Bot */

export function Bots() {
  const { data, error, reload } = useRequest("/page/bots");
  // Only this screen has a token. One that is lost is simply replaced.
  const [tokens, setTokens] = useState(/** @type {Record<string, string>} */ ({}));
  /** @param {{id: string, token: string}} made */
  function show({ id, token }) {
    setTokens((others) => ({ ...others, [id]: token }));
    reload();
  }

  function askForName() {
    /** @param {object} values */
    const send = (values) => call("/page/bots", values).then(show).then(closeDialog);
    const name = textField(t("bots.name"), "name", { maxLength: 60, autocomplete: "off" });
    const form = h(Form, { submit: t("bots.make"), send }, name);
    openDialog(t("bots.make"), stack(form, action(t("cancel"), closeDialog)));
  }

  /** @param {Bot} bot */
  function line({ id, name, token_made: made }) {
    const path = `/page/bots/${id}`;
    const replace = () => call(`${path}/token`, {}).then(show);
    /** @type {(text: string, about: string, work: () => Promise<unknown>) => any} */
    const confirmed = (text, about, work) =>
      action(text, () => confirmFirst(name, about, text, () => attempt(work()).then(reload)));
    return li(
      { class: "stack", key: id },
      a({ href: `#/player/${id}` }, memberMark({ bot: true }), isolated(name)),
      note(made ? t("bots.token.made", { date: dates.format(made * 1000) }) : t("bots.token.none")),
      made &&
        tokens[id] && [
          p({ role: "status" }, t("bots.token.about")),
          h(ShareLink, { link: tokens[id], name: t("bots.token"), qr: false, key: tokens[id] }),
          p({ class: "command" }, `kropki bot ${location.origin} --token TOKEN --engine level:5`),
        ],
      row(
        made
          ? confirmed(t("bots.token.new"), t("bots.token.ends"), replace)
          : action(t("bots.token.new"), () => attempt(replace())),
        made && confirmed(t("bots.revoke"), t("bots.token.ends"), () => remove(`${path}/token`)),
        confirmed(t("bots.delete"), t("bots.delete.about"), () => remove(path)),
      ),
    );
  }

  return card(
    h2(null, t("bots.title")),
    note(t("bots.about")),
    errorLine(error),
    data?.length > 0 && ul({ class: "stack bots" }, data.map(line)),
    action(t("bots.make"), askForName),
  );
}
