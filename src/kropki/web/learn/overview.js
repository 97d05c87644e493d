// All that there is to learn from, and how far one has come.

import { useTitle } from "../lib/hooks.js";
import { a, classes, div, h1, note, p, page, part, row, span, strong } from "../lib/html.js";
import { decimal, language, t } from "../lib/words.js";
import { action, errorLine } from "../ui/controls.js";
import { useLessons } from "./lesson.js";
import { useProgress } from "./progress.js";
import { usePuzzles } from "./puzzle.js";
import { gradeList } from "./puzzle-list.js";

const MISTAKES_SHOWN = 30;
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

export function Learn() {
  useTitle(t("nav.learn"));
  const sources = /** @type {const} */ ([useProgress(), useLessons(), usePuzzles()]);
  const [{ solved, mistakes, reviewing }, { data: lessons = [] }, { data: puzzles = [] }] = sources;
  const failed = sources.filter((source) => source.error);
  const retry = () => {
    for (const source of failed) source.reload();
  };
  const grades = [...new Set(puzzles.map((puzzle) => puzzle.grade))];
  const own = mistakes
    .toSorted((x, y) => Number(solved.has(x.name)) - Number(solved.has(y.name)))
    .slice(0, MISTAKES_SHOWN);
  return page(
    h1(null, t("nav.learn")),
    failed.length > 0 && row(errorLine(failed[0].error), action(t("puzzle.again"), retry)),
    div(
      { class: "tiles" },
      lessons.map(({ id }, index) =>
        tile(
          `lesson/${id}`,
          t(`lesson.${id}`),
          t(`lesson.${id}.about`),
          solved.has(`lesson:${id}`),
          index === 0,
        ),
      ),
      tile("rules", t("learn.title"), t("learn.about"), false),
      tile("puzzle", t("puzzle.next"), t("puzzle.about"), false),
    ),
    part(
      t("puzzles"),
      grades.map((grade) => gradeList(puzzles, grade, solved)),
    ),
    part(
      t("mistakes"),
      note(t("mistakes.about")),
      reviewing && p({ role: "status" }, t("mistakes.reviewing")),
      div(
        { class: "tiles" },
        own.map(({ name, about, added }) =>
          tile(
            name.replaceAll(":", "/"),
            t("mistake.title", { number: about?.number }),
            `${t("review.loss", { loss: decimal(about?.loss ?? 0) })} · ${dates.format(added * 1000)}`,
            solved.has(name),
          ),
        ),
      ),
    ),
  );
}

/**
 * @param {string} path
 * @param {string} title
 * @param {string} about
 * @param {boolean} solved
 */
const tile = (path, title, about, solved, first = false) =>
  a(
    { href: `#/${path}`, class: classes("button choice", first && !solved && "main") },
    strong(null, title, solved && span({ role: "img", "aria-label": t("puzzle.solved") }, " ✓")),
    span(null, about),
  );
