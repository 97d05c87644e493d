// A table's socket. It reconnects by itself, and the server then sends everything again.

import { useEffect, useMemo } from "preact/hooks";
import { changed, NO_POSITION } from "../board/position.js";
import { Refusal } from "../lib/api.js";
import { startSession } from "../lib/session.js";
import { Store, useStore } from "../lib/store.js";

/**
 * @typedef {object} Live
 * @property {TableView | null} view
 * @property {Position} position
 * @property {ChatLine[]} chat
 * @property {ChatLine | null} news the latest line that was said while this screen was open
 * @property {"connecting" | "up" | "lost"} link
 * @property {Refusal | null} refusal why there is no table to show
 * @property {{progress: number | null, failed: boolean}} engine `progress` is of its compilation
 * @property {number} heardAt when the view came, by `performance.now()`
 * @property {number} lostAt when the link was last lost
 * @property {number} turnSeenAt when the moves last changed
 * @property {number} lagMs the latest round trip
 */

const PING_MS = 10_000;
const PROGRESS_MS = 1000;
const SILENCE_MS = 6000;
const LONGEST_PAUSE_MS = 3000;
const LASTING = ["no_game", "damaged", "damaged_database"];

class Connection {
  /** @type {Store<Live>} */
  live = new Store({
    view: null,
    position: NO_POSITION,
    chat: [],
    news: null,
    link: "connecting",
    refusal: null,
    engine: { progress: null, failed: false },
    heardAt: 0,
    lostAt: 0,
    turnSeenAt: 0,
    lagMs: 250,
  });
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #askedAt = 0;
  /** The timer that gives up on an awaited answer, or 0. */
  #silence = 0;
  #retry = 0;
  #nextPing = 0;

  /** @param {string} id */
  constructor(id) {
    this.url = `${location.origin.replace("http", "ws")}/page/games/${id}/live`;
  }

  start() {
    const stopped = new AbortController();
    const { signal } = stopped;
    // A computer with no network still reaches its own server, so "offline" only means "try".
    addEventListener("offline", () => this.#lose(), { signal });
    addEventListener("online", () => this.#open(), { signal });
    // A phone that wakes may hold a socket that died in its sleep.
    document.addEventListener("visibilitychange", () => document.hidden || this.#open(), {
      signal,
    });
    this.#open();
    return () => {
      stopped.abort();
      this.#close();
    };
  }

  /** @param {Partial<Live>} change */
  #update(change) {
    this.live.set({ ...this.live.value, ...change });
  }

  #open() {
    this.#close();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#awaitAnswer();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    socket.onopen = () => {
      this.#stopWaiting();
      this.#ping();
    };
  }

  #close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#nextPing);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#stopWaiting();
  }

  #lose() {
    this.#close();
    if (this.live.value.link !== "lost") this.#update({ link: "lost", lostAt: performance.now() });
    // Chance keeps a restarted server's players from all coming back at once.
    const pause = Math.min(200 * 2 ** this.#failures++, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), pause);
  }

  #ping() {
    if (this.#silence || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#awaitAnswer();
    this.#socket.send("ping");
  }

  #awaitAnswer() {
    this.#askedAt = performance.now();
    this.#silence = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  /** @param {any} message */
  #receive(message) {
    const [live, now] = [this.live.value, performance.now()];
    if (message.type === "table") {
      this.#failures = 0;
      const position = changed(live.position, message);
      // Moves that are only sent again keep their list, on which a half-made turn hangs.
      if (sameMoves(position.moves, live.position.moves)) position.moves = live.position.moves;
      const turnSeenAt = position.moves === live.position.moves ? live.turnSeenAt : now;
      this.#update({
        view: message.view,
        position,
        link: "up",
        refusal: null,
        heardAt: now,
        turnSeenAt,
      });
    } else if (message.type === "chat") {
      const chat = [...(message.anew ? [] : live.chat), ...message.lines];
      const grew = !message.anew || (live.chat.length > 0 && chat.length > live.chat.length);
      this.#update({ chat, news: grew ? chat.at(-1) : live.news });
    } else if (message.type === "pong") {
      this.#update({ lagMs: now - this.#askedAt, engine: message.engine });
      // These answers are the only news of the engine's compilation.
      const pause = message.engine.progress === null ? PING_MS : PROGRESS_MS;
      this.#nextPing = setTimeout(() => this.#ping(), pause);
      this.#stopWaiting();
    } else {
      this.#update({ refusal: new Refusal(message) });
      if (message.code === "no_identity") startSession().catch(() => {});
      if (LASTING.includes(message.code)) this.#close();
    }
  }
}

/** @type {(a: Move[], b: Move[]) => boolean} */
const sameMoves = (a, b) =>
  a === b || (a.length === b.length && JSON.stringify(a) === JSON.stringify(b));

/** @param {string} id */
export function useLive(id) {
  const connection = useMemo(() => new Connection(id), [id]);
  useEffect(() => connection.start(), [connection]);
  return useStore(connection.live);
}
