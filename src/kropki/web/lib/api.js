// Requests to the server, and the words for its refusals.

import { translated } from "./messages.js";
import { pointName } from "./points.js";
import { Store } from "./store.js";
import { hasWords, t } from "./words.js";

export class Refusal extends Error {
  /** @param {{code: string, detail?: string, cause?: string, point?: Point | null, status?: number}} body */
  constructor(body) {
    super(body.detail);
    this.body = body;
  }
}

/** How many requests are under way. */
export const waiting = new Store(0);
/** Why each request that is being sent again has failed. */
export const setbacks = new Store(/** @type {Refusal[]} */ ([]));

const PATIENCE_MS = 120_000;
const LONGEST_PAUSE_MS = 2000;
/** Refusals that say nothing about the request itself. */
const TEMPORARY = ["unreachable", "storage"];

/**
 * @typedef {object} Sending
 * @property {AbortSignal} [signal] stops the tries, and the promise then never settles
 * @property {number} [patience] milliseconds for one try
 * @property {string[]} [despite] more refusals after which to try again
 * @property {string} [key] the same for every try, so that the server acts on only one of them
 */

/** `crypto.randomUUID` needs HTTPS, which a home network lacks. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

/**
 * Send a request until the server answers it. It fails only with the server's own refusal.
 * @param {string} path
 * @param {unknown} [body] sent as JSON, unless it is a file; without one, this is a GET
 * @param {Sending} sending
 * @returns {Promise<Response>} with its body already received
 */
export async function request(path, body, sending = {}) {
  let { signal, patience = PATIENCE_MS, despite = [], key = newKey() } = sending;
  const options = optionsFor(body, key);
  /** @type {Refusal | undefined} */
  let setback;
  /** @param {Refusal} [next] */
  function report(next) {
    const others = setbacks.value.filter((other) => other !== setback);
    if (setback || next) setbacks.set(next ? [...others, next] : others);
    setback = next;
  }
  waiting.set(waiting.value + 1);
  try {
    for (let tries = 0; !signal?.aborted; tries++) {
      const timeout = AbortSignal.timeout(patience);
      const answer = await tryOnce(path, { ...options, signal: timeout });
      // On a link that is only slow, some try must be given time enough.
      if (timeout.aborted) patience *= 2;
      if (signal?.aborted) break;
      if (answer instanceof Response) return answer;
      if (![...TEMPORARY, ...despite].includes(answer.body.code)) throw answer;
      report(answer);
      await new Promise((resume) =>
        setTimeout(resume, Math.min(200 * 2 ** tries, LONGEST_PAUSE_MS)),
      );
    }
  } finally {
    report();
    waiting.set(waiting.value - 1);
  }
  return new Promise(() => {});
}

/**
 * @param {unknown} body
 * @param {string} key
 * @returns {RequestInit}
 */
function optionsFor(body, key) {
  if (body === undefined) return {};
  const headers = { "idempotency-key": key };
  if (body instanceof Blob) return { method: "POST", headers, body };
  const json = { ...headers, "content-type": "application/json" };
  return { method: "POST", headers: json, body: JSON.stringify(body) };
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function tryOnce(path, options) {
  try {
    const response = await fetch(path, options);
    // The link can also break in the middle of an answer.
    const content = await response.clone().text();
    if (response.ok) return response;
    const { headers, status } = response;
    if (headers.get("content-type") === "application/json") return new Refusal(JSON.parse(content));
    // A proxy whose server is away answers with a page of its own, and a status over 500.
    return new Refusal(status > 500 ? { code: "unreachable" } : { code: "status", status });
  } catch {
    return new Refusal({ code: "unreachable" });
  }
}

/**
 * A request whose answer is JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {Sending} [sending]
 * @returns {Promise<any>}
 */
export async function call(path, body, sending) {
  const response = await request(path, body, sending);
  return response.status === 204 ? null : response.json();
}

/**
 * @param {unknown} error
 * @param {number} height of the sheet, to name a point
 */
export function explain(error, height = 0) {
  if (!(error instanceof Refusal)) throw error;
  const { code, cause, point } = error.body;
  if (!hasWords(`refusal.${code}`)) return error.message;
  return t(`refusal.${code}`, {
    ...error.body,
    cause: cause && translated(cause),
    point: point && pointName(point, height),
  });
}

/**
 * Hand a file from the server to the browser's downloads.
 * @param {Promise<Response>} answer
 * @param {string} name
 */
export async function download(answer, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await answer).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
