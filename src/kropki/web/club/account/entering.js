// The ways into an account: signing in, making one, and setting a lost password anew.

import { h } from "preact";
import { call, SHORT_TIMEOUT } from "../../lib/api.js";
import { useRequest, useTitle } from "../../lib/hooks.js";
import { a, card, div, h1, note, p } from "../../lib/html.js";
import { replaceRoute } from "../../lib/router.js";
import { changedIdentity, session } from "../../lib/session.js";
import { t } from "../../lib/words.js";
import { accountNameField, Form, newPasswordField, passwordField, textField } from "./form.js";
import { unsavedCode } from "./recovery-code.js";

/** @import { ComponentChildren } from "preact" */

/** @type {(path: string, body: object) => Promise<void>} */
async function enter(path, body) {
  const { id, recovery_code: code } = await call(path, body, SHORT_TIMEOUT);
  if (code) unsavedCode.set({ visitor: id, code });
  await changedIdentity();
  replaceRoute("account");
}

/** @type {(title: string, form: ComponentChildren, ...below: ComponentChildren[]) => any} */
function useScreen(title, form, ...below) {
  useTitle(title);
  return div({ class: "page narrow" }, h1(null, title), card(form), ...below);
}

function GuestGames() {
  const count = useRequest("/page/account/guest").data?.games;
  return count > 0 && !session.value.me.member ? note(t("account.guest.before", { count })) : null;
}

export function SignIn() {
  const send = (/** @type {object} */ values) => enter("/api/sessions", values);
  return useScreen(
    t("account.sign_in"),
    h(Form, { submit: t("account.sign_in"), send }, accountNameField(), passwordField()),
    p(null, a({ href: "#/account/new" }, t("account.make"))),
    p(null, a({ href: "#/account/recover" }, t("account.forgot"))),
    h(GuestGames, null),
  );
}

export function SignUp() {
  const send = (/** @type {object} */ values) => enter("/api/accounts", values);
  return useScreen(
    t("account.make"),
    h(
      Form,
      { submit: t("account.make"), send },
      note(t("account.make.about")),
      accountNameField(session.value.me.name),
      newPasswordField(),
    ),
    p(null, a({ href: "#/account" }, t("account.have_one"))),
  );
}

/** @param {{code: string}} props `code` is that of a moderator's link, or else empty */
export function Recover({ code }) {
  const send = (/** @type {object} */ values) =>
    enter("/page/account/recover", { code, ...values });
  return useScreen(
    t("account.recover"),
    h(
      Form,
      { submit: t("account.recover"), send },
      note(t("account.recover.about")),
      !code && textField(t("account.code"), "code", { autocomplete: "off", maxLength: 100 }),
      newPasswordField(),
    ),
    !code && note(t("account.recover.no_code")),
    h(GuestGames, null),
  );
}
