// Live analysis on the study board: its switch, and the best moves as a list and as marks.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "../lib/api.js";
import { useLatest } from "../lib/hooks.js";
import { button, div, li, note, ol, progress, section, span, strong } from "../lib/html.js";
import { pointName, samePoint } from "../lib/points.js";
import { rememberedInTab, useStore } from "../lib/store.js";
import { listOf, percent, signed, t } from "../lib/words.js";
import { reveal } from "../play/focus.js";
import { bareRecord } from "../study/tree.js";
import { action, checkbox, errorLine, playerIcon } from "../ui/controls.js";
import { followSearch } from "./search.js";

/**
 * @import { Shown } from "../study/shown.js"
 * @import { Findings, Search } from "./search.js"
 */

/** A position that follows another sooner than this, as when a key is held down, must first stay. */
const DEBOUNCE_MS = 100;
/** The list always has so many places, so that nothing moves and the focus stays. */
const PLACES = 5;

const switchedOn = rememberedInTab("analysis", false);

/**
 * @param {Shown} shown
 * @param {(point: Point) => void} play
 * @param {Marks["line"]} betterLine that of a review's mistake in this position
 */
export function useAnalysis(shown, play, betterLine) {
  const on = useStore(switchedOn);
  const { search, error, resume } = useSearch(shown, on);
  const { found, status } = search;
  // Where grounding is best, a dot that is marked as the first choice would contradict that.
  const choices = found && !found.grounds ? found.choices : [];
  const { pointed, propsOf } = usePointing(choices);
  const toggle = checkbox(t("analysis.title"), on, (checked) => switchedOn.set(checked));
  if (!on) return { toggle, marks: {} };

  const { view, names } = shown;
  const places = Array.from({ length: PLACES }, (_, rank) =>
    li(null, entry(choices.at(rank), rank, view.height, propsOf(rank, play))),
  );
  const hasNone = view.over || error || (found && !choices.length);
  const chosen = choices[pointed];
  const line = chosen && listOf(chosen.line.map(({ point }) => pointName(point, view.height)));
  const hasStopped = error || status === "replaced" || (status === "done" && !hasNone);
  const panel = section(
    { class: "card stack analysis", ref: reveal, "aria-label": t("analysis.title") },
    !hasNone && ol({ "aria-label": t("analysis.best") }, places),
    errorLine(error) || note(line ? t("review.line", { points: line }) : stateText(search, shown)),
    div(
      { class: "footer" },
      found && chances(found, names),
      hasStopped && action(error ? t("study.retry") : t("analysis.longer"), resume),
      !hasStopped &&
        !hasNone &&
        progress({ value: search.progress ?? 0, "aria-label": t("analysis.thinking") }),
    ),
  );
  // Only the better move itself stays, as its whole line could not be read among the choices.
  const better = chosen ? undefined : betterLine?.slice(0, 1);
  /** @type {Marks} */
  const marks = choices.length ? { best: { choices, chosen }, line: better } : {};
  return { toggle, marks, panel };
}

/**
 * The search of the shown position. Nothing that was found for another is ever returned.
 * @param {Shown} shown
 * @param {boolean} on
 */
function useSearch(shown, on) {
  const position = on && shown.ready ? shown.position : null;
  const player = shown.view.turn;
  const [latest, setLatest] = useState(
    /** @type {{position: Position, player: number, search: Search, error?: string} | null} */ (
      null
    ),
  );
  const [round, setRound] = useState(0);
  const current = latest?.position === position && latest.player === player ? latest : null;
  const now = useLatest({ shown, current });
  const askedAt = useRef(-Infinity);
  // A layout effect does not wait for the next frame, and every frame counts after a step.
  // biome-ignore lint/correctness/useExhaustiveDependencies: `resume` works by changing `round`.
  useLayoutEffect(() => {
    if (!position) return;
    const { place, path } = now.current.shown;
    const request = new AbortController();
    /** @type {(search: Search, error?: string) => void} */
    const show = (search, error) => setLatest({ position, player, search, error });
    const found = now.current.current?.search.found;
    function begin() {
      const record = bareRecord(place.record, path.slice(0, place.depth));
      show({ status: "thinking", found });
      followSearch({ record, player }, request.signal, show, found).catch((error) =>
        show({ status: "done" }, explain(error)),
      );
    }
    const isHurried = performance.now() - askedAt.current < DEBOUNCE_MS;
    askedAt.current = performance.now();
    const timer = isHurried ? setTimeout(begin, DEBOUNCE_MS) : void begin();
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [position, player, round]);
  return {
    search: current?.search ?? /** @type {Search} */ ({ status: "thinking" }),
    error: current?.error,
    resume: () => setRound(round + 1),
  };
}

/**
 * Which place in the list is pointed at. A finger cannot point, so its first tap does that.
 * @param {BestMove[]} choices
 */
function usePointing(choices) {
  const [hovered, setHovered] = useState(-1);
  // The order may change between two taps, and the second must not play a move that was not shown.
  const [tapped, setTapped] = useState(/** @type {Point | null} */ (null));
  const pointed = tapped ? choices.findIndex(({ point }) => samePoint(point, tapped)) : hovered;
  const byFinger = useRef(false);
  /**
   * @param {number} rank
   * @param {(point: Point) => void} play
   * @returns {import("preact").JSX.IntrinsicElements["button"]}
   */
  function propsOf(rank, play) {
    const leave = () => setHovered((last) => (last === rank ? -1 : last));
    return {
      type: "button",
      class: rank === pointed ? "pointed" : "",
      onPointerEnter: ({ pointerType }) => pointerType !== "touch" && setHovered(rank),
      onPointerLeave: ({ pointerType }) => pointerType !== "touch" && leave(),
      onFocus: ({ currentTarget }) => currentTarget.matches(":focus-visible") && setHovered(rank),
      onBlur({ relatedTarget, currentTarget }) {
        leave();
        if (!currentTarget.closest("ol")?.contains(/** @type {Node} */ (relatedTarget))) {
          setTapped(null);
        }
      },
      onPointerDown({ pointerType }) {
        byFinger.current = pointerType === "touch";
      },
      onClick({ currentTarget }) {
        const point = choices.at(rank)?.point ?? null;
        const onlyPoints = byFinger.current && rank !== pointed;
        byFinger.current = false;
        // Safari does not focus a tapped button, and without that no later tap would blur it.
        if (onlyPoints) currentTarget.focus();
        else if (point) play(point);
        setTapped(onlyPoints ? point : null);
      },
    };
  }
  return { pointed, propsOf };
}

/**
 * @param {BestMove | undefined} choice
 * @param {number} rank
 * @param {number} height
 * @param {import("preact").JSX.IntrinsicElements["button"]} props
 */
function entry(choice, rank, height, props) {
  const number = rank + 1;
  if (!choice) return button({ ...props, "aria-disabled": true }, number);
  const point = pointName(choice.point, height);
  const digits = Math.abs(choice.lead) < 99.95 ? 1 : 0;
  const [lead, win] = [signed(choice.lead, digits), percent(choice.win)];
  return button(
    { ...props, "aria-label": t("analysis.choice", { number, point, lead, win }) },
    span(null, `${number}. ${point}`),
    strong(null, lead),
    span(null, win),
  );
}

/**
 * @param {Findings} found
 * @param {string[]} names
 */
const chances = ({ win }, names) =>
  win.map((chance, player) =>
    span(
      {
        class: "chance",
        role: "img",
        title: t("analysis.chance", { name: names[player], win: percent(chance) }),
      },
      playerIcon(player),
      percent(chance),
    ),
  );

/**
 * @param {Search} search
 * @param {Shown} shown
 */
function stateText({ status, found }, { view, names }) {
  const name = names[view.turn];
  if (view.over) return t("analysis.over");
  if (status === "loading") return t("engine.compiling");
  if (status === "waiting") return t("analysis.waiting");
  if (status === "replaced") return t("analysis.replaced");
  if (found?.grounds) return t("analysis.ground", { name });
  return found?.choices.length === 0 ? t("analysis.none") : t("analysis.legend", { name });
}
