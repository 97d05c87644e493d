import { h } from "preact";
import { useRef } from "preact/hooks";
import { useRequest, useTitle } from "../lib/hooks.js";
import { standalone } from "../lib/host.js";
import { classes, details, div, foldTitle, h1, p, part, span, strong } from "../lib/html.js";
import { go } from "../lib/router.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { errorIn } from "../new-game/checks.js";
import { against, choices, choose, start } from "../new-game/choices.js";
import { invite } from "../new-game/inviting.js";
import { Options } from "../new-game/options.js";
import { gameText, levels, playersText } from "../new-game/summary.js";
import { offerToOpen } from "../study/opening.js";
import { action, menu } from "../ui/controls.js";
import { diagram } from "./diagram.js";
import { gameList, REFRESH_MS } from "./game-list.js";
import { WebAppFooter } from "./web-app.js";

/** @import { SeatChoice } from "../new-game/choices.js" */

const PICTURE = `
  . . A A . . . .
  . A b b A . B .
  A . b . A B a B
  . A b A B . a B
  . . A B . B B .`;
/** @type {import("./diagram.js").Outline[]} */
const OUTLINES = [
  [0, "2,0 3,0 4,1 4,2 3,3 2,4 1,3 0,2 1,1"],
  [1, "6,1 7,2 7,3 6,4 5,4 4,3 5,2"],
];

export function Home() {
  useTitle("");
  const chosen = useStore(choices);
  const options = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  /** @type {Listing[]} */
  const games = useRequest("/page/games", REFRESH_MS).data ?? [];
  const unfinished = games.filter((game) => !game.over).slice(0, 3);
  /** @type {(name: string, onClick: () => unknown, about?: string) => any} */
  const tile = (name, onClick, about) =>
    action(
      [strong(null, t(`home.${name}`)), span(null, about || t(`home.${name}.about`))],
      onClick,
      { class: classes("choice", name === "computer" && "main") },
    );
  /** @type {(name: string, kind: SeatChoice["kind"]) => any} */
  const playTile = (name, kind) => {
    const game = against(kind, chosen);
    function play() {
      // What rules out a rated game is left to the invitation's dialog, which has that checkbox.
      const error = errorIn({ ...game, rated: false });
      if (error && options.current) options.current.open = true;
      if (error || kind !== "invited") return start(game);
      return invite(game, { confirm: game.public || game.rated });
    }
    return tile(name, play, playersText(game));
  };
  const error = errorIn({ ...chosen, rated: false });
  const overview = span({ class: error ? "error" : "note" }, error || gameText(chosen));
  return div(
    { class: "page home" },
    div(
      { class: "hero" },
      div(null, h1(null, t("home.title")), p(null, t("home.about"))),
      diagram(PICTURE, OUTLINES, t("home.picture")),
    ),
    div(
      { class: "tiles" },
      div(
        { class: "lead" },
        playTile("computer", "computer"),
        menu(chosen.level, levels(), (level) => choose({ level }), {
          "aria-label": t("home.level"),
        }),
      ),
      playTile("here", "here"),
      !standalone && playTile("invite", "invited"),
      tile("learn", () => go("learn")),
      tile("open", offerToOpen),
    ),
    details({ class: "card", ref: options }, foldTitle(t("options"), overview), h(Options, null)),
    unfinished.length > 0 && part(t("home.continue"), gameList(unfinished)),
    standalone && h(WebAppFooter, { app: standalone }),
  );
}
