import { useTitle } from "../lib/hooks.js";
import { a, div, h1 } from "../lib/html.js";
import { t } from "../lib/words.js";
import { mainAction } from "../ui/controls.js";

/**
 * The screen for an exercise that the server has refused to send.
 * @param {{error: string, onRetry?: () => void}} props
 */
export function Failure({ error, onRetry }) {
  useTitle(t("nav.learn"));
  return div(
    { class: "page message" },
    h1(null, error),
    onRetry && mainAction(t("puzzle.again"), onRetry),
    a({ href: "#/learn" }, t("learn.back")),
  );
}
