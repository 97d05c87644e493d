import { h } from "preact";
import { call } from "../lib/api.js";
import { go } from "../lib/router.js";
import { t } from "../lib/words.js";
import { Form, textField } from "./account/form.js";

/**
 * @param {string} submit the text of its button
 * @param {"player" | "challenge"} screen which opens for the member who is found
 */
export function memberSearch(submit, screen) {
  /** @param {Record<string, string>} values */
  const send = (values) =>
    call(`/page/member?${new URLSearchParams(values)}`).then(({ id }) => go(`${screen}/${id}`));
  const name = textField(t("member.name"), "name", { maxLength: 60, autocomplete: "off" });
  return h(Form, { submit, send }, name);
}
