// What each overlay's marks look like, and what they mean. The samples follow board/advice.js.

import { li, path, svg, ul } from "../lib/html.js";
import { penStyle } from "../lib/theme.js";
import { t } from "../lib/words.js";

const DOT = "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
const SMALL_DOT = "M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0";
const DIAMOND = "M12 2L22 12L12 22L2 12z";

/** A sample's shapes, by their CSS classes. */
const SAMPLES = {
  owners: { tint: "M1 1h22v22h-22z", hollow: SMALL_DOT },
  danger: { dot: DOT, glow: DIAMOND, solid: DIAMOND },
  laterDanger: { dot: DOT, glow: DIAMOND, dashed: DIAMOND },
  grounded: { dot: DOT, hole: SMALL_DOT },
  links: { link: "M3 21L21 3" },
};

/**
 * @param {Record<string, string>} sample
 * @param {string} words
 */
const entry = (sample, words) =>
  li(
    null,
    svg(
      { viewBox: "0 0 24 24", "aria-hidden": true, style: penStyle(0) },
      Object.entries(sample).map(([name, d]) => path({ class: name, d })),
    ),
    words,
  );

/**
 * @param {string} layer
 * @param {any} found the server's answer for this position, once it has come
 */
export function legendOf(layer, found) {
  const entries = {
    owners: entry(SAMPLES.owners, found?.final ? t("legend.final_owners") : t("legend.owners")),
    danger: [
      entry(SAMPLES.danger, t("legend.danger")),
      entry(SAMPLES.laterDanger, t("legend.later_danger")),
    ],
    grounded: entry(SAMPLES.grounded, t("legend.grounded")),
    links: entry(SAMPLES.links, t("legend.links")),
  }[layer];
  return ul({ class: "legend note" }, entries, found?.length === 0 && li(null, t("legend.none")));
}
