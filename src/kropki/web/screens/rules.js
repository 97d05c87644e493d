// The rules, in pictures.

import { useTitle } from "../lib/hooks.js";
import { div, h1, h2, p, page, section } from "../lib/html.js";
import { t } from "../lib/words.js";
import { diagram } from "./diagram.js";

/** @type {Record<string, [rows: string, ...import("./diagram.js").Outline[]]>} */
const DIAGRAMS = {
  turns: [
    `. . . . . .
     . . A B . .
     . . B A . .
     . . . A . .
     . . . . . .`,
  ],
  enclose: [
    `. . . . . .
     . A . . . .
     A b A . A .
     . A . . A A
     . . . . . .`,
    [0, "1,1 2,2 1,3 0,2"],
    [0, "4,2 5,3 4,3"],
  ],
  cut: [
    `. . . . . .
     . . A B . .
     . . B a B .
     . . . B . .
     . . . . . .`,
    [1, "3,1 4,2 3,3 2,2"],
  ],
  inside: [
    `. . B . . .
     . B a B . .
     B a b a B .
     . B a B . .
     . . B . . .`,
    [1, "2,0 4,2 2,4 0,2"],
  ],
  edge: [
    `. A B A . .
     . . A . . .
     . . . . A .
     . . . A b A
     . . . . A .`,
    [0, "4,2 5,3 4,4 3,3"],
  ],
  sport: [
    `. . . . . .
     . A . . B .
     A b A B . B
     . A . . B .
     . . . . . .`,
    [0, "1,1 2,2 1,3 0,2"],
    [1, "4,1 5,2 4,3 3,2", "undrawn"],
  ],
  territory: [
    `. . A A . .
     . A . . A .
     . A . B A .
     . . A A B .
     . . . . . .`,
    [0, "2,0 3,0 4,1 4,2 3,3 2,3 1,2 1,1", "undrawn"],
  ],
};

const TOPICS = [
  "turns",
  "enclose",
  "cut",
  "inside",
  "edge",
  "end",
  "sport",
  "territory",
  "controls",
];

/** @param {string} name */
function topic(name) {
  const text = [h2(null, t(`learn.${name}`)), p(null, t(`learn.${name}.text`))];
  if (!(name in DIAGRAMS)) return section({ class: "card" }, text);
  const [rows, ...outlines] = DIAGRAMS[name];
  const picture = diagram(rows, outlines, t(`learn.${name}.picture`));
  return section({ class: "card rule" }, picture, div(null, text));
}

export function Rules() {
  useTitle(t("learn.title"));
  return page(h1(null, t("learn.title")), TOPICS.map(topic));
}
