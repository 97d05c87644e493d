import assert from "node:assert/strict";
import { test } from "node:test";
import { deliver, outbox, resendStored, whenDelivered } from "web/lib/outbox.js";
import { answer, refuse, requests, settle } from "./support/fake-host.js";

const stored = () => Object.keys(localStorage).length;

test("a request is stored until it is answered", async () => {
  const delivery = deliver("/moves", { x: 1 });
  assert.deepEqual([stored(), outbox.value.length], [1, 1]);
  await answer("done");
  assert.deepEqual([await delivery, stored(), outbox.value], ["done", 0, []]);
});

test("a refused request is dropped, but not for an overloaded host", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const refused = assert.rejects(deliver("/moves", {}), ({ body }) => body.code === "taken");
  await refuse("too_fast");
  assert.equal(stored(), 1);
  context.mock.timers.tick(200);
  await refuse("taken");
  await refused;
  assert.deepEqual([stored(), outbox.value], [0, []]);
});

test("the next visit sends what was left, under the same key", async () => {
  deliver("/moves", { x: 2 });
  const left = { ...localStorage };
  const first = await answer();
  Object.assign(localStorage, left, { "kropki.theme": '"dark"' });

  resendStored(() => {});

  const { path, body, key } = await answer();
  assert.deepEqual([path, body, key, requests], ["/moves", { x: 2 }, first.key, []]);
  assert.deepEqual(Object.keys(localStorage), ["kropki.theme"]);
});

test("waiting for a path ends with its last request, whatever else is under way", async () => {
  const delivered = test.mock.fn();
  for (const path of ["/moves", "/moves", "/progress"]) deliver(path, {});
  whenDelivered("/moves").then(delivered);
  await answer();
  assert.equal(delivered.mock.callCount(), 0);
  await answer();
  assert.equal(delivered.mock.callCount(), 1);
  whenDelivered("/moves").then(delivered);
  await settle();
  assert.equal(delivered.mock.callCount(), 2);
  await answer();
});

test("a request is still sent where storage is full", async (context) => {
  context.mock.method(localStorage, "setItem", () => {
    throw new DOMException("full", "QuotaExceededError");
  });
  const delivery = deliver("/moves", {});
  await answer("done");
  assert.equal(await delivery, "done");
});
