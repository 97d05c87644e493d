import assert from "node:assert/strict";
import { test } from "node:test";
import { call, explain, pendingRequests, query, Refusal, retryReasons } from "web/lib/api.js";
import { answer, refuse, requests, settle } from "./support/fake-host.js";

test.beforeEach(() => test.mock.timers.enable({ apis: ["setTimeout"] }));
test.afterEach(() => test.mock.timers.reset());

const wait = (ms) => test.mock.timers.tick(ms);
const reasons = () => retryReasons.value.map(({ body }) => body.code);

test("a lost request is sent again with the same key, and its failure shows meanwhile", async () => {
  const result = call("/moves", { x: 1 });
  const first = await refuse("unreachable");
  assert.deepEqual([reasons(), pendingRequests.value], [["unreachable"], 1]);
  wait(200);
  await refuse("storage");
  assert.deepEqual(reasons(), ["storage"]);
  wait(400);
  const last = await answer("stored");

  assert.equal(await result, "stored");
  assert.deepEqual([last.key, last.body], [first.key, { x: 1 }]);
  assert.deepEqual([reasons(), pendingRequests.value], [[], 0]);
});

test("two requests have different keys", async () => {
  call("/games", {});
  call("/games", {});
  assert.notEqual((await answer()).key, (await answer()).key);
});

test("the delay between attempts doubles, up to two seconds", async () => {
  call("/games");
  for (const delay of [200, 400, 800, 1600, 2000, 2000]) {
    await refuse("unreachable");
    wait(delay - 1);
    await settle();
    assert.equal(requests.length, 0);
    wait(1);
  }
  await answer();
});

test("an attempt that runs out of time gets twice as long next", async (context) => {
  const timeout = context.mock.method(AbortSignal, "timeout", (ms) =>
    ms < 4000 ? AbortSignal.abort() : new AbortController().signal,
  );
  call("/games", undefined, { timeoutMs: 1000 });
  for (let failures = 0; failures < 3; failures++) {
    await refuse("unreachable");
    wait(2000);
  }
  await answer();
  assert.deepEqual(
    timeout.mock.calls.map((made) => made.arguments[0]),
    [1000, 2000, 4000, 4000],
  );
});

test("the host's own refusal is final", async () => {
  const refused = assert.rejects(call("/moves", {}), ({ body }) => body.code === "busy");
  await refuse("busy");
  await refused;
  assert.equal(pendingRequests.value, 0);
});

test("an aborted request is not sent again, and its answer is never delivered", async () => {
  for (const finish of [() => refuse("unreachable"), answer]) {
    const [request, settled] = [new AbortController(), test.mock.fn()];
    call("/games", undefined, { signal: request.signal }).then(settled, settled);
    request.abort();
    await finish();
    wait(2000);
    await settle();
    assert.deepEqual([requests, settled.mock.callCount(), pendingRequests.value], [[], 0, 0]);
  }
});

test("a query gets five tries under overload or error pages, and one otherwise", async () => {
  for (const [code, tries] of [
    ["too_fast", 5],
    ["status", 5],
    ["no_game", 1],
  ]) {
    const refused = assert.rejects(query("/frames", {}), Refusal);
    for (let count = 0; count < tries; count++) {
      await refuse(code);
      wait(4000);
    }
    await refused;
  }
});

test("a refusal is explained in the page's words, and a bug is not hidden as one", () => {
  const taken = new Refusal({ code: "taken", point: [2, 1] });
  assert.equal(explain(taken, 5), "There is already a dot on 3-4.");
  assert.equal(explain(new Refusal({ code: "unheard_of", detail: "as sent" })), "as sent");
  assert.throws(() => explain(new TypeError("a bug")), TypeError);
});
