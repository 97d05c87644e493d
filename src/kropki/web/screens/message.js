import { a, div, h1 } from "../lib/html.js";
import { t } from "../lib/words.js";

/**
 * A screen that has only one thing to say.
 * @param {{text: string}} props
 */
export const Message = ({ text }) =>
  div({ class: "page message" }, h1(null, text), a({ href: "#/" }, t("nav.new")));
