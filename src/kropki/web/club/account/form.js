// What the forms about an account share. Their fields are left to the browser's password manager.

import { useState } from "preact/hooks";
import { explain } from "../../lib/api.js";
import { form, input } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { errorLine, field, submitButton } from "../../ui/controls.js";

/** @import { ComponentChildren } from "preact" */

const MIN_PASSWORD = 8;

/**
 * @typedef {object} FormProps
 * @property {string} submit the text of its button
 * @property {(values: Record<string, string>) => Promise<unknown>} send gets the fields, by name
 * @property {ComponentChildren} [children]
 */

/** @param {FormProps} props */
export function Form({ submit, send, children }) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  function onSubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.ariaBusy === "true") return;
    // A second press may come before the next render.
    element.ariaBusy = "true";
    setBusy(true);
    setError("");
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    send(Object.fromEntries(values))
      .catch((refusal) => {
        const nameless = !element.elements.namedItem("name");
        const wrong = nameless && refusal.body?.code === "wrong_password";
        setError(wrong ? t("account.wrong_password") : explain(refusal));
      })
      .finally(() => {
        element.ariaBusy = "false";
        setBusy(false);
      });
  }
  return form(
    { class: "stack", onSubmit },
    children,
    errorLine(error),
    submitButton(submit, { class: "main", "aria-disabled": busy }),
  );
}

/** @type {(label: string, name: string, more?: object) => ComponentChildren} */
export const textField = (label, name, more) =>
  field(
    label,
    input({
      type: "text",
      name,
      required: true,
      autocapitalize: "none",
      spellcheck: false,
      ...more,
    }),
  );

/** @param {string} [defaultValue] */
export const accountNameField = (defaultValue) =>
  textField(t("your_name"), "name", { autocomplete: "username", maxLength: 60, defaultValue });

export const passwordField = () =>
  textField(t("account.password"), "password", {
    type: "password",
    autocomplete: "current-password",
  });

/** @param {string} name */
export const newPasswordField = (name = "password") =>
  textField(t("account.new_password", { limit: MIN_PASSWORD }), name, {
    type: "password",
    autocomplete: "new-password",
    minLength: MIN_PASSWORD,
  });
