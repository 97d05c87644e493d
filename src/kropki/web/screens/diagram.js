// Small fixed pictures of positions, to illustrate the rules.

import { path, polygon, svg } from "../lib/html.js";
import { DOT_SHAPES, penStyle } from "../lib/theme.js";

/** @typedef {[player: number, corners: string, kind?: "undrawn"]} Outline */

/**
 * @param {string} text rows of symbols: A, B… are dots, and a, b… captives
 * @param {Outline[]} outlines
 * @param {string} description
 */
export function diagram(text, outlines, description) {
  const rows = text
    .trim()
    .split("\n")
    .map((row) => row.trim().split(" "));
  const [width, height] = [rows[0].length, rows.length];
  const grid = [
    ...rows[0].map((_, x) => `M${x} -0.6v${height + 0.2}`),
    ...rows.map((_, y) => `M-0.6 ${y}h${width + 0.2}`),
  ];
  const dots = rows.flatMap((row, y) =>
    row.map((symbol, x) => {
      const player = "abcdefgh".indexOf(symbol.toLowerCase());
      if (player < 0) return null;
      const captive = symbol === symbol.toLowerCase();
      const size = captive ? 0.16 : 0.21;
      const points = DOT_SHAPES[player].map(([dx, dy]) => [x + dx * size, y + dy * size]);
      return polygon({
        class: captive ? "captive" : "dot",
        points: points.join(" "),
        style: penStyle(player),
      });
    }),
  );
  const viewBox = `-0.6 -0.6 ${width + 0.2} ${height + 0.2}`;
  return svg(
    { class: "diagram", viewBox, role: "img", "aria-label": description },
    path({ class: "grid", d: grid.join("") }),
    outlines.map(([player, points, kind]) =>
      polygon({ class: kind ?? "area", points, style: penStyle(player) }),
    ),
    dots,
  );
}
