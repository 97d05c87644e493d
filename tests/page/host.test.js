import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, getAsset, getFile, watchTable } from "web/lib/host.js";

function serve(context, respond) {
  return context.mock.method(globalThis, "fetch", async () => respond()).mock;
}

test("a body is posted with its key, as JSON unless it is a file", async (context) => {
  const fetched = serve(context, () => Response.json({ id: 7 }));
  const file = new Blob(["(;GM[40])"]);
  assert.deepEqual(await ask("/games", { width: 5 }, { key: "k" }), { answer: { id: 7 } });
  await ask("/open", file, { key: "k" });
  await ask("/games", undefined, { key: "k" });
  await getAsset("pens.json");

  const sent = fetched.calls.map(({ arguments: [path, { method, headers, body }] }) => [
    method,
    path.replace("http://kropki.test/dots", ""),
    Object.fromEntries(headers),
    body,
  ]);
  assert.deepEqual(sent, [
    [
      "POST",
      "/games",
      { "content-type": "application/json", "idempotency-key": "k" },
      '{"width":5}',
    ],
    ["POST", "/open", { "idempotency-key": "k" }, file],
    ["GET", "/games", {}, undefined],
    ["GET", "/web/pens.json", {}, undefined],
  ]);
});

test("every outcome of a request is plain data", async (context) => {
  const unreachable = { refusal: { code: "unreachable" } };
  const outcomes = [
    [() => new Response(null, { status: 204 }), { answer: null }],
    [() => Response.json({ code: "busy" }, { status: 503 }), { refusal: { code: "busy" } }],
    [() => new Response("oops", { status: 500 }), { refusal: { code: "status", status: 500 } }],
    [() => new Response("Bad gateway", { status: 502 }), unreachable],
    [() => new Response('{"cut sh'), unreachable],
    [() => Promise.reject(new TypeError("Failed to fetch")), unreachable],
  ];
  for (const [respond, reply] of outcomes) {
    serve(context, respond);
    assert.deepEqual(await ask("/games"), reply);
  }
});

test("a file comes as a Blob", async (context) => {
  serve(context, () => new Response("(;GM[40])"));
  assert.equal(await (await getFile("/record")).answer.text(), "(;GM[40])");
});

function watching(context) {
  const [sockets, events] = [[], []];
  globalThis.WebSocket = class {
    sent = [];
    constructor(url) {
      sockets.push(Object.assign(this, { url }));
    }
    send(text) {
      this.sent.push(text);
    }
    close() {
      this.closed = true;
      this.onclose?.();
    }
    say(message) {
      this.onmessage?.({ data: JSON.stringify(message) });
    }
  };
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(Math, "random", () => 0);
  const stop = watchTable("abc", (event) => events.push(event.type));
  context.after(stop);
  return { sockets, events, stop, wait: (ms) => context.mock.timers.tick(ms) };
}

const pong = (progress) => ({ type: "pong", engine: { progress, failed: false } });

test("a table is pinged every ten seconds, and every second while the engine compiles", (context) => {
  const {
    sockets: [socket],
    events,
    wait,
  } = watching(context);
  assert.equal(socket.url, "ws://kropki.test/dots/page/games/abc/live");
  socket.onopen();
  socket.say(pong(0.5));
  wait(1000);
  socket.say(pong(null));
  wait(9999);
  assert.equal(socket.sent.length, 2);
  wait(1);
  assert.deepEqual([socket.sent.length, events], [3, ["status", "status"]]);
});

test("changes put a ping off, but only to thirty seconds, and not while the engine fails", (context) => {
  const { sockets, wait } = watching(context);
  const [socket] = sockets;
  let now = 0;
  context.mock.method(performance, "now", () => now);
  function secondsToNextPing() {
    const [began, sent] = [now, socket.sent.length];
    while (socket.sent.length === sent) {
      socket.say({ type: "table" });
      now += 1000;
      wait(1000);
    }
    return (now - began) / 1000;
  }
  socket.onopen();
  socket.say(pong(null));
  assert.equal(secondsToNextPing(), 30);
  socket.say({ type: "pong", engine: { progress: null, failed: true } });
  assert.equal(secondsToNextPing(), 10);
  socket.say({ type: "table" });
  wait(6000);
  assert.ok(socket.closed);
});

test("a socket that does not open, or does not answer a ping, is replaced", (context) => {
  const { sockets, events, wait } = watching(context);
  wait(6000);
  wait(200);
  sockets[1].onopen();
  wait(6000);
  assert.deepEqual(
    sockets.map((socket) => socket.closed),
    [true, true],
  );
  assert.deepEqual(events, ["disconnected", "disconnected"]);
});

test("reconnecting slows down until a table arrives", (context) => {
  const { sockets, wait } = watching(context);
  function reconnectsAfter(delay) {
    const count = sockets.length;
    sockets.at(-1).close();
    wait(delay - 1);
    assert.equal(sockets.length, count);
    wait(1);
    assert.equal(sockets.length, count + 1);
  }
  for (const delay of [200, 400, 800, 1600, 3000, 3000]) reconnectsAfter(delay);
  sockets.at(-1).say({ type: "table" });
  reconnectsAfter(200);
});

test("a game that does not exist is not asked for again, unlike after other refusals", (context) => {
  const { sockets, events, wait } = watching(context);
  for (const code of ["storage", "no_game"]) {
    sockets.at(-1).say({ type: "refused", code });
    sockets.at(-1).close();
    wait(3000);
  }
  assert.deepEqual([sockets.length, events], [2, ["refused", "disconnected", "refused"]]);
});

test("waking or coming online opens a new socket, until the watch is stopped", (context) => {
  const { sockets, stop, wait } = watching(context);
  const wake = () => {
    document.dispatchEvent(new Event("visibilitychange"));
    dispatchEvent(new Event("online"));
  };
  wake();
  stop();
  wake();
  wait(60_000);
  assert.deepEqual(
    sockets.map((socket) => socket.closed),
    [true, true, true],
  );
});
