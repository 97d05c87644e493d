// All the page's words come from the catalogue of one language.

import { loadJson } from "./assets.js";
import { standalone } from "./host.js";
import { pointName } from "./points.js";
import { remembered } from "./store.js";

/**
 * Each language is named in itself, so that its speakers can find it in any menu.
 * @type {Record<string, string>}
 */
export const LANGUAGES = { en: "English", pl: "Polski", ru: "Русский", cs: "Čeština" };

/** One of the languages, or "auto" to follow the browser. */
export const chosenLanguage = remembered("language", "auto");
// Modules read the catalogue and make their formatters as they load, so a change needs a reload.
chosenLanguage.subscribe(() => location.reload());

export const language =
  [chosenLanguage.value, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())].find(
    (code) => Object.hasOwn(LANGUAGES, code),
  ) ?? "en";

/** @type {Record<string, string | Record<string, string>>} */
const catalogue = await loadJson(`words/${language}.json`);
const plurals = new Intl.PluralRules(language);
const lists = new Intl.ListFormat(language);

/** @param {string} key */
export const hasWords = (key) => key in catalogue;

/**
 * An entry with several forms is chosen by the plural of `values.count`. An entry that speaks of
 * the server has a twin for the web app, whose key starts with "standalone".
 * @param {string} key
 * @param {Record<string, unknown>} values
 * @param {(value: any, name: string) => string} show turns each value into text
 */
export function t(key, values = {}, show = String) {
  const entry = (standalone && catalogue[`standalone.${key}`]) || catalogue[key];
  if (entry === undefined) throw new Error(`no words for ${key}`);
  const text =
    typeof entry === "string" ? entry : entry[plurals.select(Number(values.count))] || entry.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => show(values[name], name));
}

/**
 * A message of the host in the player's language. Its English comes with it.
 * @param {Message | string} message
 * @returns {string}
 */
export function say(message) {
  if (typeof message === "string") return message;
  if (!hasWords(`message.${message.code}`)) return message.text;
  return t(`message.${message.code}`, message.values, (value, name) => {
    if (name === "rules") return t(`options.rules.${value}`);
    if (name === "opening") return t(`opening.${value}`);
    return typeof value === "number" ? decimal(value) : say(value);
  });
}

/** @param {string[]} items */
export const listOf = (items) => lists.format(items);

/** @type {(points: Point[], height: number) => string} */
export const pointList = (points, height) =>
  listOf(points.map((point) => pointName(point, height)));

/** @param {number} value a whole number or a half */
export function halves(value) {
  const whole = Math.trunc(Math.abs(value));
  const digits = Number.isInteger(value) ? `${whole}` : `${whole || ""}½`;
  return value < 0 ? `−${digits}` : digits;
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = { day: 86400, hour: 3600, minute: 60 };
  const [unit, size] = Object.entries(units).find(([, n]) => seconds % n === 0) ?? ["second", 1];
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "short" });
  return format.format(seconds / size);
}

/** @param {number} value */
export const decimal = (value) => value.toLocaleString(language, { maximumFractionDigits: 1 });

const percents = new Intl.NumberFormat(language, { style: "percent" });

/** @param {number} lead */
export function signed(lead, digits = 1) {
  const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return lead
    .toLocaleString(language, { ...fraction, signDisplay: "exceptZero" })
    .replace("-", "−");
}

/**
 * Only a result that is certain is shown as 0% or 100%.
 * @param {number} chance from 0 to 1
 */
export const percent = (chance) =>
  percents.format(Number.isInteger(chance) ? chance : Math.min(Math.max(chance, 0.01), 0.99));
