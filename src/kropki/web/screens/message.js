import { a, div, h1 } from "../lib/html.js";
import { t } from "../lib/words.js";

/**
 * A screen that has only one thing to say.
 * @param {{text: string, children?: import("preact").ComponentChildren}} props `children` lead on
 */
export const Message = ({ text, children }) =>
  div({ class: "page message" }, h1(null, text), children ?? a({ href: "#/" }, t("nav.new")));
