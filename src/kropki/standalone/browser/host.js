// The web app's host, which the build puts in the place of the page's own `lib/host.js`.
//
// The app runs in one worker and the engine in another, so this thread only passes messages on.

import { proxy } from "comlink";
import { read, whyUnusable } from "./database.js";
import { engineProgress, think } from "./engine.js";
import { applyUpdate, install } from "./offline.js";
import { pngOf } from "./png.js";
import { report, status } from "./status.js";
import { app, startApp } from "./workers.js";

/**
 * @import { Attempt, Reply, TableEvent } from "../../web/lib/host.js"
 * @typedef {typeof import("../../web/lib/host.js")} ServerHost
 */

/** As in `people_store.py`. */
const VISITOR = "owner-of-this-browser0";
const WORTH_KEEPING = /^\/(api\/games|page\/(backup|progress|collection\/import))/;
const UNREACHABLE = { refusal: { code: "unreachable" } };
/** @type {Record<string, string>} */
const MEDIA_TYPES = { svg: "image/svg+xml", sgf: "application/x-go-sgf" };

/** @type {Standalone} */
export const standalone = {
  status,
  applyUpdate,
  install,
  licences: new URL("licences.txt", import.meta.url).href,
};

let askedToPersist = false;

/** @type {ServerHost["ask"]} */
export async function ask(path, body, attempt) {
  if (path === "/page/session") return { answer: await session() };
  // The engine is loaded as soon as the app has started.
  if (path === "/page/engine") return { answer: null };
  if (path.startsWith("/page/study/analysis") && engineProgress.value !== null) {
    return { answer: { status: "loading", progress: engineProgress.value } };
  }
  const reply = await exchange(path, body, attempt);
  if ("refusal" in reply) return reply;
  // Without this, a browser that is short of room may delete the games. Firefox asks the person.
  if (body && WORTH_KEEPING.test(path) && !askedToPersist) {
    askedToPersist = true;
    navigator.storage?.persist().catch(() => {});
  }
  return { answer: parse(reply.answer) };
}

/** @type {ServerHost["getFile"]} */
export async function getFile(path, body, attempt) {
  const format = new URL(path, location.href).searchParams.get("format") ?? "json";
  if (format === "png") {
    const svg = await getFile(path.replace("format=png", "format=svg"), body, attempt);
    return "answer" in svg ? { answer: await pngOf(svg.answer) } : svg;
  }
  const reply = await exchange(path, body, attempt);
  const type = MEDIA_TYPES[format] ?? "application/json";
  return "answer" in reply ? { answer: new Blob([reply.answer], { type }) } : reply;
}

/** @type {ServerHost["getAsset"]} */
export async function getAsset(name, { signal } = {}) {
  try {
    const response = await fetch(new URL(name, import.meta.url), { signal });
    if (response.ok) return { answer: await response.json() };
  } catch {
    // This is the first visit, and the connection has failed.
  }
  return UNREACHABLE;
}

let watches = 0;

/** @type {ServerHost["watchTable"]} */
export function watchTable(id, listener) {
  const number = watches++;
  let watching = true;
  let failed = false;

  const sendStatus = () =>
    listener({ type: "status", lagMs: 0, engine: { progress: engineProgress.value, failed } });

  /** @param {string} text */
  function receive(text) {
    if (!watching) return;
    /** @type {TableEvent | {type: "engine", failed: boolean}} */
    const message = JSON.parse(text);
    if (message.type !== "engine") return listener(message);
    failed = message.failed;
    sendStatus();
  }

  const stopStatus = engineProgress.subscribe(sendStatus);
  sendStatus();
  app.then((worker) => worker.watch(number, id, proxy(receive)));
  return () => {
    watching = false;
    stopStatus();
    app.then((worker) => worker.unwatch(number));
  };
}

/** The first screen waits for this, so Python has no part in it. */
async function session() {
  report({ storage: (await whyUnusable()) ?? status.value.storage });
  const name = (await read("name", "name").catch(() => []))[0]?.[1] ?? "";
  startApp(think);
  return { me: { id: VISITOR, name, rating: null, rated_games: 0 }, shared: false, address: null };
}

/**
 * A request cannot get lost here, so it has no time limit: it waits for Python to start.
 * @param {string} path
 * @param {unknown} body
 * @param {Attempt} [attempt]
 * @returns {Promise<Reply<Uint8Array<ArrayBuffer>>>}
 */
async function exchange(path, body, { key } = {}) {
  const content =
    body instanceof Blob || body === undefined ? body : new Blob([JSON.stringify(body)]);
  try {
    const [accepted, bytes] = await (await app).ask(path, content, key);
    return accepted ? { answer: bytes } : { refusal: parse(bytes) };
  } catch (error) {
    console.error(error);
    return { refusal: { code: "status", status: 500 } };
  }
}

/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

// Tests and benchmarks set games up through this, as they do through a server's routes.
Object.assign(globalThis, { kropkiHost: { ask } });
