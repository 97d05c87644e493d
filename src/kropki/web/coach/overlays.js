// Layers over the position that can be switched on, at an unrated table and on the study board.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "../lib/api.js";
import { useDebouncedLoad, useLatest } from "../lib/hooks.js";
import { details, div, foldTitle, p, stack } from "../lib/html.js";
import { pointName } from "../lib/points.js";
import { remembered, useStore } from "../lib/store.js";
import { pointList, t } from "../lib/words.js";
import { action, checkbox } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { legendOf } from "./legend.js";

/** @typedef {{kind: string, path: Point[], gap: Point[], by: number | null}} Cause */

/** In the order in which they are requested: the slowest last. */
const LAYERS = ["links", "grounded", "danger", "owners"];
const MAX_ANNOUNCED = 12;

const switchedOn = remembered("overlays", /** @type {string[]} */ ([]));

/**
 * @param {Position} position
 * @param {string[]} names
 * @param {((layer: string) => Promise<any>) | null} ask none, where overlays are not allowed
 */
export function useOverlays(position, names, ask) {
  const on = useStore(switchedOn);
  const { layers, error } = useLayers(position.moves, on, ask);
  const why = useWhy(position, names, ask);
  if (!ask) return { marks: /** @type {Marks} */ ({}) };

  /** @type {Marks} */
  const marks = {
    links: layers.links,
    grounded: layers.grounded,
    dangers: layers.danger,
    owners: layers.owners,
    ...why.marks,
  };
  const endangered = (marks.dangers ?? []).slice(0, MAX_ANNOUNCED).map(({ point }) => point);
  const points = pointList(endangered, position.rows.length);
  const switches = LAYERS.toReversed().map((layer) => [
    checkbox(t(`overlay.${layer}`), on.includes(layer), (checked) =>
      switchedOn.set(LAYERS.filter((other) => (other === layer ? checked : on.includes(other)))),
    ),
    on.includes(layer) && legendOf(layer, layers[layer]),
  ]);
  const panel = details(
    { class: "card overlays" },
    foldTitle(t("overlays")),
    stack(switches, action(t("why"), why.begin), error && p({ class: "error" }, error)),
    points && p({ class: "sr-only" }, t("overlay.danger.spoken", { points })),
  );
  return { marks, panel, prompt: why.prompt, board: why.board };
}

/**
 * @param {Move[]} moves
 * @param {string[]} on
 * @param {((layer: string) => Promise<any>) | null} ask
 * @returns {{layers: Record<string, any>, error?: string}}
 */
function useLayers(moves, on, ask) {
  const [found, setFound] = useState({ moves, layers: {}, error: "" });
  const latestAsk = useLatest(ask);
  useDebouncedLoad(
    async (wanted) => {
      /** @type {Record<string, unknown>} */
      const layers = {};
      try {
        for (const layer of on) {
          if (!wanted() || !latestAsk.current) return;
          layers[layer] = await latestAsk.current(`overlays/${layer}`);
          if (wanted()) setFound({ moves, layers: { ...layers }, error: "" });
        }
      } catch (error) {
        if (wanted()) setFound({ moves, layers, error: explain(error) });
      }
    },
    [moves, on, !!ask],
  );
  if (found.moves !== moves) return { layers: {} };
  const current = Object.entries(found.layers).filter(([layer]) => on.includes(layer));
  return { layers: Object.fromEntries(current), error: found.error };
}

/**
 * "Why was that not a capture?": the next pick asks about a point, and puts no dot.
 * @param {Position} position
 * @param {string[]} names
 * @param {((layer: string) => Promise<any>) | null} ask
 */
function useWhy(position, names, ask) {
  const { moves } = position;
  const [asked, setAsked] = useState(
    /** @type {{moves: Move[], point?: Point, cause?: Cause} | null} */ (null),
  );
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  // On a phone the button is far below the board, and the answer may not fit under it.
  useLayoutEffect(() => {
    if (asked) element.current?.scrollIntoView({ block: "nearest" });
  }, [asked]);
  const begin = () => {
    setAsked({ moves });
    scrollTo({ top: 0 });
  };
  if (!ask || asked?.moves !== moves) return { begin };

  /** @param {Point} point */
  const onPick = async (point) => {
    setAsked({ moves, point });
    const cause = await attempt(ask(`overlays/why?x=${point[0]}&y=${point[1]}`));
    // Ignore the answer if another point has been picked since, or the card has been closed.
    setAsked((last) => (last?.point === point ? { moves, point, cause } : last));
  };
  const { point, cause } = asked;
  const words =
    point && cause
      ? t(`why.${cause.kind}`, {
          point: pointName(point, position.rows.length),
          name: names[cause.by ?? 0],
          count: cause.gap.length,
          gap: pointList(cause.gap, position.rows.length),
        })
      : t("why.ask");
  const prompt = div(
    { class: "card stack why", ref: element },
    p({ role: "status" }, words),
    action(t("close"), () => setAsked(null)),
  );
  return {
    begin,
    prompt,
    marks: { escape: cause?.path, targets: cause?.gap },
    board: { mover: null, onPick },
  };
}
