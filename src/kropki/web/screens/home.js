import { h } from "preact";
import { useAnswer, useTitle } from "../lib/hooks.js";
import { details, div, h1, h2, p, section, span, strong, summary } from "../lib/html.js";
import { go } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { offerToOpen } from "../study/opening.js";
import { action, menu } from "../ui/controls.js";
import { choices, choose, startAgainst } from "./choices.js";
import { drawing } from "./drawing.js";
import { gameList } from "./game-list.js";
import { choiceWords, levels, Options } from "./options.js";

const PICTURE = `
  . . A A . . . .
  . A b b A . B .
  A . b . A B a B
  . A b A B . a B
  . . A B . B B .`;
/** @type {import("./drawing.js").Outline[]} */
const OUTLINES = [
  [0, "2,0 3,0 4,1 4,2 3,3 2,4 1,3 0,2 1,1"],
  [1, "6,1 7,2 7,3 6,4 5,4 4,3 5,2"],
];

export function Home() {
  useTitle("");
  const chosen = useStore(choices);
  /** @type {Listing[]} */
  const games = useAnswer("/api/games").data ?? [];
  const unfinished = games.filter((game) => !game.over).slice(0, 3);
  /** @type {(name: string, onClick: () => unknown, style?: string) => any} */
  const way = (name, onClick, style = "") =>
    action([strong(null, t(`home.${name}`)), span(null, t(`home.${name}.about`))], onClick, {
      class: `choice ${style}`,
    });
  return div(
    { class: "page home" },
    div(
      { class: "hero" },
      div(null, h1(null, t("home.title")), p(null, t("home.about"))),
      drawing(PICTURE, OUTLINES, t("home.picture")),
    ),
    div(
      { class: "ways" },
      div(
        { class: "lead" },
        way("computer", () => startAgainst("computer"), "main"),
        menu(chosen.level, levels(), (level) => choose({ level }), {
          "aria-label": t("home.level"),
        }),
      ),
      way("here", () => startAgainst("here")),
      way("invite", () => startAgainst("invited")),
      way("learn", () => go("learn")),
      way("open", offerToOpen),
    ),
    details(
      { class: "card" },
      summary(null, strong(null, t("options")), " ", span({ class: "note" }, choiceWords(chosen))),
      h(Options, null),
    ),
    unfinished.length > 0 && section(null, h2(null, t("home.continue")), gameList(unfinished)),
  );
}
