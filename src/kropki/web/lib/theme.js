// Light or dark, and the players' pens in each.

import { loadJson } from "./assets.js";
import { remembered, Store } from "./store.js";

/** @type {{light: string, dark: string, hatch: number[], shape: number[]}[]} */
export const pens = (await loadJson("pens.json")).pens;

/** @type {Store<"auto" | "light" | "dark">} */
export const chosenTheme = remembered("theme", "auto");
/** @type {Store<"light" | "dark">} */
export const theme = new Store("light");

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const system = systemIsDark.matches ? "dark" : "light";
  const shown = chosenTheme.value === "auto" ? system : chosenTheme.value;
  const root = document.documentElement;
  root.dataset.theme = shown;
  for (const [player, pen] of pens.entries()) root.style.setProperty(`--pen${player}`, pen[shown]);
  theme.set(shown);
}

chosenTheme.subscribe(applyTheme);
systemIsDark.addEventListener("change", applyTheme);
applyTheme();

/**
 * The style that gives an element a player's colour as `--pen`.
 * @param {number} player
 */
export const penStyle = (player) => ({ "--pen": `var(--pen${player})` });

/** The corners of each player's dot. A pen that lists none is round. */
export const DOT_SHAPES = pens.map(({ shape }) => {
  const count = shape.length / 2 || 32;
  return Array.from(
    { length: count },
    /** @returns {Point} */ (_, n) => {
      const angle = (2 * Math.PI * n) / count;
      return shape.length ? [shape[2 * n], shape[2 * n + 1]] : [Math.cos(angle), Math.sin(angle)];
    },
  );
});
