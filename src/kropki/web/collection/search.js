// Asking the collection a question, and the fields of one.

import { useEffect, useState } from "preact/hooks";
import { explain, query } from "../lib/api.js";
import { useDebouncedLoad } from "../lib/hooks.js";
import { div, input } from "../lib/html.js";
import { t } from "../lib/words.js";
import { RULES } from "../new-game/options.js";
import { field, menu, textInput } from "../ui/controls.js";

/** @import { Found, Search } from "./types.js" */

/** @type {Search} */
export const ANY_GAME = { player: "", result: "", since: "", until: "", rules: "", sheet: "" };

/**
 * The latest answer. It is `stale` while it is that of an earlier question.
 * @param {object | null} question compared as JSON; with none, nothing is asked
 * @param {unknown} [version] when it changes, the same question is asked again
 * @returns {{found?: Found, error?: string, stale: boolean, reload: () => void}}
 */
export function useFound(question, version) {
  const json = JSON.stringify(question);
  const [answer, setAnswer] = useState({ json: "" });
  const [round, setRound] = useState(0);
  useDebouncedLoad(
    async (wanted) => {
      if (json === "null") return;
      const reply = await query("/page/collection/search", JSON.parse(json)).then(
        (found) => ({ found }),
        (error) => ({ error: explain(error) }),
      );
      if (wanted()) setAnswer({ json, ...reply });
    },
    [json, version, round],
  );
  useEffect(() => {
    if (json === "null") setAnswer({ json });
  }, [json]);
  return { ...answer, stale: answer.json !== json, reload: () => setRound((last) => last + 1) };
}

/**
 * @param {Search} search
 * @param {string[]} sheets the sizes that the collection has
 * @param {(search: Search) => void} onChange
 */
export function searchFields(search, sheets, onChange) {
  /** @type {(name: keyof Search) => (value: string) => void} */
  const set = (name) => (value) => onChange({ ...search, [name]: value });

  /** @type {(name: keyof Search, choices: [string, string][]) => import("preact").VNode} */
  const choice = (name, choices) =>
    menu(search[name], [["", t("collection.any")], ...choices], set(name));

  /** @param {"since" | "until"} name */
  const day = (name) =>
    input({
      type: "date",
      max: "9999-12-31",
      value: search[name],
      onChange: (event) => set(name)(event.currentTarget.value),
    });

  /** @param {string} player */
  function setPlayer(player) {
    // Without a name, "The player won" says nothing.
    const result = player.trim() || !["won", "lost"].includes(search.result) ? search.result : "";
    onChange({ ...search, player: player.replace(/\p{Cc}/gu, " "), result });
  }

  /** @type {[string, string][]} */
  const results = [
    ["won", t("collection.won")],
    ["lost", t("collection.lost")],
    ["blue", t("result.win", { name: t("colour.0") })],
    ["red", t("result.win", { name: t("colour.1") })],
    ["draw", t("result.draw")],
    ["unfinished", t("collection.unfinished")],
  ];
  // A size stays on offer while it is chosen, even if its last game has been removed.
  const sizes = [...new Set([...sheets, search.sheet])].filter(Boolean);
  return div(
    { class: "fields" },
    field(t("collection.player"), textInput(search.player, setPlayer)),
    field(t("collection.result"), choice("result", results.slice(search.player.trim() ? 0 : 2))),
    field(t("collection.since"), day("since")),
    field(t("collection.until"), day("until")),
    field(
      t("options.rules"),
      choice(
        "rules",
        RULES.map((rules) => [rules, t(`options.rules.${rules}`)]),
      ),
    ),
    field(
      t("collection.sheet"),
      choice(
        "sheet",
        sizes.map((size) => [size, size]),
      ),
    ),
  );
}
