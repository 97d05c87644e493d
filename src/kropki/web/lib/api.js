// Requests to the server, and the words for its refusals.

import { translated } from "./messages.js";
import { pointName } from "./points.js";
import { Store } from "./store.js";
import { hasWords, t } from "./words.js";

export class Refusal extends Error {
  /**
   * @param {{code: string, detail?: string, cause?: string, point?: Point | null}} body
   * @param {number} status 0 if the server was not reached
   */
  constructor(body, status = 0) {
    super(body.detail);
    this.body = body;
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

/** How many requests are under way. */
export const waiting = new Store(0);

const PATIENCE_MS = 120_000;

/**
 * @param {string} path
 * @param {unknown} [body] sent as JSON, unless it is a file; without one, this is a GET
 * @param {number} patience
 */
export async function request(path, body, patience = PATIENCE_MS) {
  /** @type {RequestInit} */
  const options = { signal: AbortSignal.timeout(patience) };
  if (body instanceof Blob) Object.assign(options, { method: "POST", body });
  else if (body !== undefined) {
    const headers = { "content-type": "application/json" };
    Object.assign(options, { method: "POST", headers, body: JSON.stringify(body) });
  }
  waiting.set(waiting.value + 1);
  const response = await fetch(path, options).catch(() => null);
  waiting.set(waiting.value - 1);
  if (!response) throw new Refusal({ code: "unreachable" });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ code: "unreachable" }));
  throw new Refusal(refusal, response.status);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body) {
  const response = await request(path, body);
  if (response.status === 204) return null;
  return response.json().catch(() => {
    throw new Refusal({ code: "unreachable" });
  });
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
