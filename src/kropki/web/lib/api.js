// Requests to the host, sent again until they are answered, and the text for its refusals.

import { ask, getAsset, getFile, standalone } from "./host.js";
import { pointName } from "./points.js";
import { Store } from "./store.js";
import { hasWords, say, t } from "./words.js";

/** @import { Attempt, Reply } from "./host.js" */

export class Refusal extends Error {
  /** @param {RefusalBody} body */
  constructor(body) {
    super(body.detail);
    this.body = body;
  }
}

/** How many requests are under way. */
export const pendingRequests = new Store(0);
/** The latest failure of each request that is being retried. */
export const retryReasons = new Store(/** @type {Refusal[]} */ ([]));

/** The latest refusal that was final. */
export const lastRefusal = new Store(/** @type {Refusal | null} */ (null));

/** For what the host answers at once, so that a lost request is soon noticed. */
export const SHORT_TIMEOUT = { timeoutMs: 8000 };
/** Refusals that may not be repeated once the host has less to do. */
export const OVERLOADED = ["busy", "too_fast", "too_much_work"];
/** Refusals that say nothing about the request itself. */
const TRANSIENT = ["unreachable", "storage"];
const TIMEOUT_MS = 120_000;
const MAX_RETRY_DELAY_MS = 2000;
const QUERY_DELAYS_MS = [500, 1000, 2000, 4000];

/**
 * @typedef {object} RequestOptions
 * @property {AbortSignal} [signal] stops the attempts, and the promise then never settles
 * @property {number} [timeoutMs] of the first attempt
 * @property {string[]} [retryOn] the codes of more refusals after which to try again
 * @property {boolean} [quiet] nobody is waiting for it, so the page does not look busy
 * @property {string} [key] the idempotency key: the host acts once on all requests that share it
 */

/** `crypto.randomUUID` needs HTTPS, which a home network lacks. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

/** @param {number} ms */
export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * Send a request until the host answers it. It fails only with the host's own refusal.
 * @template T
 * @param {(attempt: Attempt) => Promise<Reply<T>>} send
 * @param {RequestOptions} options
 * @returns {Promise<T>}
 */
async function withRetries(send, options = {}) {
  let { signal, timeoutMs = TIMEOUT_MS, retryOn = [], key = newKey(), quiet } = options;
  /** @type {Refusal | undefined} */
  let reason;
  /** @param {Refusal} [next] */
  function report(next) {
    const others = retryReasons.value.filter((other) => other !== reason);
    if (reason || next) retryReasons.set(next ? [...others, next] : others);
    reason = next;
  }
  if (!quiet) pendingRequests.set(pendingRequests.value + 1);
  try {
    for (let failures = 0; !signal?.aborted; failures++) {
      // The web app's host loses no request, but holds them all for as long as it is loading.
      const timeout = standalone ? undefined : AbortSignal.timeout(timeoutMs);
      const reply = await send({ key, signal: timeout });
      // On a connection that is only slow, some attempt must get enough time.
      if (timeout?.aborted) timeoutMs *= 2;
      if (signal?.aborted) break;
      if ("answer" in reply) return reply.answer;
      const refusal = new Refusal(reply.refusal);
      if (![...TRANSIENT, ...retryOn].includes(refusal.body.code)) {
        lastRefusal.set(refusal);
        throw refusal;
      }
      report(refusal);
      await sleep(Math.min(200 * 2 ** failures, MAX_RETRY_DELAY_MS));
    }
  } finally {
    report();
    if (!quiet) pendingRequests.set(pendingRequests.value - 1);
  }
  return new Promise(() => {});
}

/** @type {(path: string, body?: unknown, options?: RequestOptions) => Promise<any>} */
export const call = (path, body, options) =>
  withRetries((attempt) => ask(path, body, attempt), options);

/** @param {string} path */
export const remove = (path) =>
  withRetries((attempt) => ask(path, undefined, { ...attempt, method: "DELETE" }), SHORT_TIMEOUT);

/** @type {(path: string, body?: unknown, options?: RequestOptions) => Promise<Blob>} */
export const requestFile = (path, body, options) =>
  withRetries((attempt) => getFile(path, body, attempt), options);

/** @type {(name: string, options?: RequestOptions) => Promise<any>} */
export const requestAsset = (name, options) =>
  withRetries((attempt) => getAsset(name, attempt), options);

/**
 * Like `call`, for a request that is safe to repeat: it gets a few more tries if the host is
 * overloaded, or if a proxy answers with a bare error page.
 * @type {typeof call}
 */
export async function query(path, body, options) {
  for (const delay of QUERY_DELAYS_MS) {
    try {
      return await call(path, body, options);
    } catch (error) {
      const code = error instanceof Refusal ? error.body.code : "";
      if (![...OVERLOADED, "status"].includes(code)) throw error;
      await sleep(delay);
    }
  }
  return call(path, body, options);
}

/**
 * @param {unknown} error
 * @param {number} height of the sheet, to name a point
 */
export function explain(error, height = 0) {
  if (!(error instanceof Refusal)) throw error;
  const { code, message, point } = error.body;
  // A form has one name, so the path of its field would only puzzle.
  const inner = message?.code === "at" ? message.values.cause : null;
  if (typeof inner === "object" && inner?.code === "member_name") return sentence(say(inner));
  const cause = message ? say(message) : error.message;
  if (hasWords(`refusal.${code}`)) {
    return t(`refusal.${code}`, { ...error.body, cause, point: point && pointName(point, height) });
  }
  return message ? sentence(cause) : cause;
}

/** @param {string} text */
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
