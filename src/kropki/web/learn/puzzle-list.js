import { a, classes, details, foldTitle, li, span, ul } from "../lib/html.js";
import { t } from "../lib/words.js";

/**
 * The puzzles of one grade, by number.
 * @param {import("./puzzle.js").Puzzle[]} puzzles
 * @param {number} grade
 * @param {Set<string>} solved
 */
export function gradeList(puzzles, grade, solved) {
  const graded = puzzles.filter((puzzle) => puzzle.grade === grade);
  const done = graded.filter(({ id }) => solved.has(`puzzle:${id}`));
  const counts = { done: done.length, all: graded.length };
  const links = graded.map((puzzle) => {
    const [number, isDone] = [puzzles.indexOf(puzzle) + 1, done.includes(puzzle)];
    const props = { href: `#/puzzle/${puzzle.id}`, title: t(`rules.${puzzle.rules}`) };
    return li(
      null,
      a({ ...props, class: classes("button", isDone && "main") }, number, isDone && " ✓"),
    );
  });
  return details(
    { class: "card" },
    foldTitle(t("puzzle.grade", { grade }), span({ class: "note" }, t("puzzle.progress", counts))),
    ul({ class: "numbers" }, links),
  );
}
