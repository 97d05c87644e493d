// A member's own account. A guest gets the ways into one.

import { h } from "preact";
import { useState } from "preact/hooks";
import { call, remove } from "../../lib/api.js";
import { useRequest, useTitle } from "../../lib/hooks.js";
import { a, card, div, h1, h2, note, p, stack } from "../../lib/html.js";
import { go } from "../../lib/router.js";
import { changedIdentity, session } from "../../lib/session.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../play/players.js";
import { Backup } from "../../screens/backup.js";
import { OwnRating } from "../../screens/club.js";
import { action } from "../../ui/controls.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { attempt } from "../../ui/notices.js";
import { download } from "../../ui/saving.js";
import { memberMark } from "../member-mark.js";
import { Bots } from "./bots.js";
import { Recover, SignIn, SignUp } from "./entering.js";
import { Form, newPasswordField, passwordField } from "./form.js";
import { RecoveryCode, unsavedCode } from "./recovery-code.js";
import { Sessions } from "./sessions.js";

/** @import { ComponentChildren } from "preact" */

/** @param {{part: string}} props */
export function AccountScreen({ part }) {
  const { me } = useStore(session);
  if (part === "recover") return h(Recover, { code: "" });
  if (me.member) return h(OwnAccount, { me });
  return h(part === "new" ? SignUp : SignIn, null);
}

/** @param {{me: Profile}} props */
function OwnAccount({ me }) {
  useTitle(t("nav.account"));
  const signOut = () => attempt(remove("/api/sessions/current").then(leave));
  return div(
    { class: "page narrow" },
    h1(null, memberMark(me), isolated(me.name)),
    h(RecoveryCode, null),
    h(GuestGames, null),
    card(h(OwnRating, null), action(t("account.sign_out"), signOut)),
    h(Sessions, null),
    h(Security, null),
    h(Bots, null),
    h(Backup, null),
    card(
      h2(null, t("account.data")),
      note(t("account.data.about")),
      action(t("account.data.save"), () => attempt(saveData())),
      action(t("account.delete"), askToDelete),
    ),
  );
}

async function leave() {
  unsavedCode.set(null);
  await changedIdentity();
  go("");
}

function GuestGames() {
  const count = useRequest("/page/account/guest").data?.games;
  const [copied, setCopied] = useState(false);
  const copy = () => attempt(call("/page/account/guest", {}).then(() => setCopied(true)));
  if (!count) return null;
  return card(
    p(null, t("account.guest.after", { count })),
    !copied && action(t("account.guest.copy"), copy),
    p({ role: "status" }, copied && a({ href: "#/games" }, t("account.guest.copied"))),
  );
}

function Security() {
  const [changed, setChanged] = useState(false);
  const changePassword = () =>
    askForPassword(
      t("account.change"),
      t("account.change.about"),
      change,
      newPasswordField("new_password"),
    );
  /** @param {object} values */
  const change = (values) => call("/page/account/password", values).then(() => setChanged(true));
  /** @param {object} values */
  async function replaceCode(values) {
    const { recovery_code: code } = await call("/page/account/recovery-code", values);
    unsavedCode.set({ visitor: session.value.me.id, code });
    // The closing dialog gives the focus back to its button, and the code is above that.
    setTimeout(() => scrollTo({ top: 0 }), 100);
  }
  return card(
    h2(null, t("account.password")),
    action(t("account.change"), changePassword),
    p({ class: "note", role: "status" }, changed && t("account.changed")),
    action(t("account.code.new"), () =>
      askForPassword(t("account.code.new"), t("account.code.new.about"), replaceCode),
    ),
  );
}

async function saveData() {
  const text = JSON.stringify(await call("/page/account/data"), null, 1);
  download(new Blob([text], { type: "application/json" }), "kropki-account.json");
}

const askToDelete = () =>
  askForPassword(t("account.delete"), t("account.delete.about"), (values) =>
    call("/page/account/delete", values).then(leave),
  );

/**
 * @param {string} title of the dialog and of its button
 * @param {string} about
 * @param {(values: object) => Promise<unknown>} work
 * @param {ComponentChildren} [more] fields
 */
function askForPassword(title, about, work, more) {
  const send = (/** @type {object} */ values) => work(values).then(closeDialog);
  const form = h(Form, { submit: title, send }, p(null, about), passwordField(), more);
  openDialog(title, stack(form, action(t("cancel"), closeDialog)));
}
