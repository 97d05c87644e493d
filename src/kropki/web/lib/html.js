// Preact's `h` for each tag, so that the type checker sees every attribute.

import { h } from "preact";

/** @import { ComponentChildren, JSX, VNode } from "preact" */

/**
 * @template {keyof JSX.IntrinsicElements} Name
 * @param {Name} name
 * @returns {(props?: JSX.IntrinsicElements[Name] | null, ...children: ComponentChildren[]) => VNode}
 */
const tag =
  (name) =>
  (props, ...children) =>
    h(name, /** @type {{}} */ (props ?? null), ...children);

export const a = tag("a");
export const abbr = tag("abbr");
export const button = tag("button");
export const canvas = tag("canvas");
export const details = tag("details");
export const dialog = tag("dialog");
export const div = tag("div");
export const fieldset = tag("fieldset");
export const footer = tag("footer");
export const form = tag("form");
export const h1 = tag("h1");
export const h2 = tag("h2");
export const header = tag("header");
export const img = tag("img");
export const input = tag("input");
export const label = tag("label");
export const legend = tag("legend");
export const li = tag("li");
export const main = tag("main");
export const nav = tag("nav");
export const ol = tag("ol");
export const option = tag("option");
export const p = tag("p");
export const path = tag("path");
export const polygon = tag("polygon");
export const progress = tag("progress");
export const section = tag("section");
export const select = tag("select");
export const span = tag("span");
export const strong = tag("strong");
export const summary = tag("summary");
export const svg = tag("svg");
export const table = tag("table");
export const tbody = tag("tbody");
export const td = tag("td");
export const textarea = tag("textarea");
export const th = tag("th");
export const thead = tag("thead");
export const tr = tag("tr");
export const ul = tag("ul");

/** @type {(name: string) => (...children: ComponentChildren[]) => VNode} */
const box =
  (name) =>
  (...children) =>
    div({ class: name }, ...children);

export const row = box("row");
export const stack = box("stack");
export const card = box("card stack");
export const page = box("page");

/** @param {ComponentChildren[]} children */
export const note = (...children) => p({ class: "note" }, ...children);

/** @type {(title: string, ...children: ComponentChildren[]) => VNode} */
export const part = (title, ...children) => section(null, h2(null, title), ...children);

/** @type {(title: string, ...children: ComponentChildren[]) => VNode} */
export const group = (title, ...children) =>
  fieldset({ class: "stack" }, legend(null, title), ...children);

/** @type {(title: string, aside?: ComponentChildren) => VNode} */
export const foldTitle = (title, aside) => summary(null, strong(null, title), " ", aside);

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");
