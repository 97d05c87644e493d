// The page's only way to its host, the program that runs the games. This one reaches a server over
// HTTP and WebSockets. Only plain data and Blobs cross it, so another host can take its place.
//
// Each request is tried once, and never throws. Retrying is the business of api.js.

/**
 * @template T
 * @typedef {{answer: T} | {refusal: RefusalBody}} Reply
 */

/**
 * @typedef {{key?: string, signal?: AbortSignal, method?: "DELETE"}} Attempt
 *   The host acts once on all requests with one `key`. An aborted request counts as unreachable.
 *
 * @typedef {{type: "table", view: TableView} & Changes
 *   | {type: "chat", lines: ChatLine[], anew?: boolean}
 *   | {type: "status", lagMs: number, engine: EngineStatus}
 *   | {type: "refused"} & RefusalBody
 *   | {type: "disconnected"}} TableEvent
 */

/**
 * What only the web app has, whose host runs inside the browser. With a server it is null.
 * @type {Standalone | null}
 */
export const standalone = null;

const PING_MS = 10_000;
/** Each change of the table shows that the link works, and puts the next ping off, up to this. */
const MAX_PING_MS = 30_000;
const PING_WHILE_COMPILING_MS = 1000;
const SOCKET_TIMEOUT_MS = 6000;
const MAX_RECONNECT_DELAY_MS = 3000;
/** Refusals that connecting again cannot cure. */
const PERMANENT = ["no_game", "damaged", "damaged_database"];

/** @param {string} path from the page's own folder, which need not be the root of its site */
const addressOf = (path) => new URL(`.${path}`, location.href).href;

/**
 * @param {string} path
 * @param {unknown} [body] plain data or a Blob; a request without one changes nothing
 * @param {Attempt} [attempt]
 * @returns {Promise<Reply<any>>}
 */
export const ask = (path, body, attempt) =>
  exchange(path, body, attempt, (response) => (response.status === 204 ? null : response.json()));

/** @type {(path: string, body?: unknown, attempt?: Attempt) => Promise<Reply<Blob>>} */
export const getFile = (path, body, attempt) =>
  exchange(path, body, attempt, (response) => response.blob());

/**
 * One of the page's own JSON files.
 * @param {string} name such as "words/en.json"
 * @param {Attempt} [attempt]
 */
export const getAsset = (name, attempt) => ask(`/web/${name}`, undefined, attempt);

/**
 * @param {string} path
 * @param {unknown} body
 * @param {Attempt | undefined} attempt
 * @param {(response: Response) => unknown} read
 * @returns {Promise<Reply<any>>}
 */
async function exchange(path, body, { key, signal, method: given } = {}, read) {
  const headers = new Headers(key && body !== undefined ? { "idempotency-key": key } : {});
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("content-type", "application/json");
  const method = given ?? (body === undefined ? "GET" : "POST");
  const content = isJson ? JSON.stringify(body) : body;
  try {
    const response = await fetch(addressOf(path), { method, headers, body: content, signal });
    if (response.ok) return { answer: await read(response) };
    if (response.headers.get("content-type") === "application/json") {
      return { refusal: await response.json() };
    }
    // A proxy whose server is down answers with a page of its own, and a status over 500.
    if (response.status <= 500) return { refusal: { code: "status", status: response.status } };
  } catch {
    // The connection failed, perhaps in the middle of the answer.
  }
  return { refusal: { code: "unreachable" } };
}

/**
 * Report a whole table and then each change. After "disconnected" this reconnects by itself, and
 * the whole table comes again.
 * @param {string} id
 * @param {(event: TableEvent) => void} listener
 * @returns {() => void} stops watching
 */
export function watchTable(id, listener) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** What is due next: a ping, a new connection, or giving up on an answer. */
  let timer = 0;
  let failures = 0;
  let pingedAt = 0;
  /** Until when a ping may be put off. */
  let pingBy = 0;

  /** @type {(task: () => void, ms: number) => void} */
  function schedule(task, ms) {
    clearTimeout(timer);
    timer = setTimeout(task, ms);
  }

  function open() {
    close();
    socket = new WebSocket(addressOf(`/page/games/${id}/live`).replace("http", "ws"));
    socket.onopen = ping;
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = reconnect;
    schedule(reconnect, SOCKET_TIMEOUT_MS);
  }

  function close() {
    clearTimeout(timer);
    pingBy = 0;
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
  }

  function reconnect() {
    close();
    // The jitter keeps a restarted server's players from all coming back at once.
    const jitter = 1 - Math.random() / 2;
    schedule(open, Math.min(200 * 2 ** failures++, MAX_RECONNECT_DELAY_MS) * jitter);
    listener({ type: "disconnected" });
  }

  function ping() {
    pingedAt = performance.now();
    pingBy = 0;
    schedule(reconnect, SOCKET_TIMEOUT_MS);
    socket?.send("ping");
  }

  /** @param {TableEvent | {type: "pong", engine: EngineStatus} | {type: "dropped"}} message */
  function receive(message) {
    if (message.type === "dropped") return reconnect();
    if (message.type === "pong") {
      // Only a pong tells how far the engine has compiled, or that it works again.
      const { progress, failed } = message.engine;
      schedule(ping, progress === null ? PING_MS : PING_WHILE_COMPILING_MS);
      if (progress === null && !failed) pingBy = performance.now() + MAX_PING_MS;
      listener({ type: "status", lagMs: performance.now() - pingedAt, engine: message.engine });
      return;
    }
    if (message.type === "table") {
      failures = 0;
      if (pingBy) schedule(ping, Math.min(PING_MS, pingBy - performance.now()));
    }
    if (message.type === "refused" && PERMANENT.includes(message.code)) close();
    listener(message);
  }

  const watching = new AbortController();
  const { signal } = watching;
  // A computer with no network still reaches its own server, so being offline stops no attempt.
  addEventListener("offline", reconnect, { signal });
  addEventListener("online", open, { signal });
  // A phone that wakes may hold a socket that died in its sleep.
  document.addEventListener("visibilitychange", () => document.hidden || open(), { signal });
  open();
  return () => {
    watching.abort();
    close();
  };
}
