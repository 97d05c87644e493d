import assert from "node:assert/strict";
import { test } from "node:test";
import { remembered, Store } from "web/lib/store.js";

test("a listener hears each value until it unsubscribes", () => {
  const [store, heard] = [new Store(0), []];
  const unsubscribe = store.subscribe((value) => heard.push(value));
  store.set(1);
  unsubscribe();
  store.set(2);
  assert.deepEqual([heard, store.value], [[1], 2]);
});

test("`until` gives the first value that passes, even if another follows at once", async () => {
  const store = new Store(0);
  const passes = test.mock.fn((value) => value > 1);
  const found = store.until(passes);
  for (const value of [1, 2, 3]) store.set(value);
  assert.equal(await found, 2);
  passes.mock.resetCalls();
  store.set(4);
  assert.equal(passes.mock.callCount(), 0);
});

test("a remembered value comes back from its own storage, even if it is false", () => {
  remembered("sounds", true).set(false);
  assert.equal(remembered("sounds", true).value, false);
  assert.equal(remembered("sounds", true, "sessionStorage").value, true);
});

test("a damaged value gives way to the initial one", () => {
  localStorage.setItem("kropki.theme", "{");
  assert.equal(remembered("theme", "auto").value, "auto");
});

test("a value that does not fit lasts for now, and the old one does not come back", (context) => {
  const store = remembered("note", "initial");
  store.set("old");
  context.mock.method(localStorage, "setItem", () => {
    throw new DOMException("full", "QuotaExceededError");
  });
  store.set("new");
  assert.deepEqual([store.value, remembered("note", "initial").value], ["new", "initial"]);
});
