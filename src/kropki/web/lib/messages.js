// The server words a record's faults in English, as the library does. This translates them.

import { loadJson } from "./assets.js";
import { language } from "./words.js";

/** Stays on one side of the colon in "place: cause". */
const CLAUSE = "(?:(?!: ).)*?";
/**
 * What a template's slot matches, by its name. A `message` is translated in its turn.
 * @type {Record<string, string>}
 */
const SLOTS = {
  number: String.raw`-?\d+(?:,\d{3})*`,
  point: String.raw`(?:\d+|\(-\d+\))-(?:\d+|\(-\d+\))`,
  text: CLAUSE,
  message: CLAUSE,
};
const SLOT = /\{(number|point|text|message)(\d?)\}/g;
/** A message may quote its file at any length, and matching that could stall the page. */
const LONGEST = 1000;

/** @type {Record<string, string>} */
const catalogue = language === "en" ? {} : await loadJson(`words/server/${language}.json`);

/** @param {string} template */
const fixedLength = (template) => template.replace(SLOT, "").length;

/** The most specific comes first. */
const templates = Object.keys(catalogue)
  .sort((a, b) => fixedLength(b) - fixedLength(a))
  .map((template) => ({ pattern: patternOf(template), words: catalogue[template] }));

/** @param {string} template */
function patternOf(template) {
  const source = template
    .replace(/[\\^$.*+?()[\]|]/g, "\\$&")
    .replace(SLOT, (slot, kind, digit) => {
      const takesTheRest = SLOTS[kind] === CLAUSE && template.endsWith(slot);
      return `(?<${kind}${digit}>${takesTheRest ? ".*" : SLOTS[kind]})`;
    });
  return new RegExp(`^${source}$`, "s");
}

/**
 * A message of the server in the player's language. Any part that we do not know stays as it is.
 * @param {string} english
 * @returns {string}
 */
export function translated(english) {
  if (english.length > LONGEST) return english;
  for (const { pattern, words } of templates) {
    const match = pattern.exec(english);
    if (!match) continue;
    return words.replace(SLOT, (_, kind, digit) => {
      const value = match.groups?.[kind + digit] ?? "";
      if (kind === "message") return translated(value);
      const grouped = kind === "number" && value.includes(",");
      return grouped ? Number(value.replaceAll(",", "")).toLocaleString(language) : value;
    });
  }
  return english;
}
