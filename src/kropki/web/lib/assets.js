import { getAsset } from "./host.js";

const RETRY_MS = 1000;

/**
 * A file without which the page cannot even report a failure, so it is retried until it arrives.
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function loadJson(name) {
  for (;;) {
    const reply = await getAsset(name);
    if ("answer" in reply) return reply.answer;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
