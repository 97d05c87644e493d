// Takes the place of lib/host.js. Each request waits in `requests` until a test replies to it.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

export const requests = [];

/** Let every promise that can go on do so. */
export const settle = () => setImmediate();

/** Reply to the oldest request, and return it. */
export async function reply(content) {
  await settle();
  const request = requests.shift();
  request.resolve(content);
  await settle();
  return request;
}

export const answer = (value = null) => reply({ answer: value });
export const refuse = (code, more) => reply({ refusal: { code, ...more } });

export const ask = (path, body, attempt) =>
  new Promise((resolve) => requests.push({ path, body, ...attempt, resolve }));
export const getFile = ask;
export const watchTable = () => () => {};

export async function getAsset(name) {
  const file = new URL(`../../../src/kropki/web/${name}`, import.meta.url);
  return { answer: JSON.parse(readFileSync(file, "utf-8")) };
}

export const standalone = null;
