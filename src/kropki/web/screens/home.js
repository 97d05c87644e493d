import { h } from "preact";
import { useRef } from "preact/hooks";
import { useAnswer, useTitle } from "../lib/hooks.js";
import { classes, details, div, h1, h2, p, section, span, strong, summary } from "../lib/html.js";
import { go } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { offerToOpen } from "../study/opening.js";
import { action, menu } from "../ui/controls.js";
import { faultIn } from "./choice-faults.js";
import { gameWords, levels, playerWords } from "./choice-words.js";
import { against, choices, choose, start } from "./choices.js";
import { drawing } from "./drawing.js";
import { gameList, REFRESH_MS } from "./game-list.js";
import { invite } from "./inviting.js";
import { Options } from "./options.js";

/** @import { SeatChoice } from "./choices.js" */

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
  const options = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  /** @type {Listing[]} */
  const games = useAnswer("/page/games", REFRESH_MS).data ?? [];
  const unfinished = games.filter((game) => !game.over).slice(0, 3);
  /** @type {(name: string, onClick: () => unknown, about?: string) => any} */
  const way = (name, onClick, about) =>
    action(
      [strong(null, t(`home.${name}`)), span(null, about || t(`home.${name}.about`))],
      onClick,
      { class: classes("choice", name === "computer" && "main") },
    );
  /** @type {(name: string, kind: SeatChoice["kind"]) => any} */
  const wayToPlay = (name, kind) => {
    const game = against(kind, chosen);
    function play() {
      // The invitation's dialog has the box for a rated game, and says what stands in its way.
      const fault = faultIn({ ...game, rated: false });
      if (fault && options.current) options.current.open = true;
      if (fault || kind !== "invited") return start(game);
      return invite(game, { confirm: game.public || game.rated });
    }
    return way(name, play, playerWords(game));
  };
  const fault = faultIn({ ...chosen, rated: false });
  const terms = span({ class: fault ? "fault" : "note" }, fault || gameWords(chosen));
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
        wayToPlay("computer", "computer"),
        menu(chosen.level, levels(), (level) => choose({ level }), {
          "aria-label": t("home.level"),
        }),
      ),
      wayToPlay("here", "here"),
      wayToPlay("invite", "invited"),
      way("learn", () => go("learn")),
      way("open", offerToOpen),
    ),
    details(
      { class: "card", ref: options },
      summary(null, strong(null, t("options")), " ", terms),
      h(Options, null),
    ),
    unfinished.length > 0 && section(null, h2(null, t("home.continue")), gameList(unfinished)),
  );
}
