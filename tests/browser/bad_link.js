// Runs before the page. Its requests are delayed, lost on the way there or back, and repeated,
// and its sockets lag and break. The test puts SEED and `countFault` in place.

{
  let state = SEED + (Number(sessionStorage.loads) || 0);
  sessionStorage.loads = state - SEED + 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const delay = (longest) => new Promise((resume) => setTimeout(resume, random() * longest));
  const FAULTS = ["lost", "answer lost", "repeated", "late", "late"];

  const send = fetch;
  window.fetch = async (path, options) => {
    const fault = FAULTS[Math.floor(random() * 8)];
    if (fault) countFault(fault);
    if (fault === "late") await delay(400);
    if (fault === "lost") throw new TypeError("Failed to fetch");
    const answer = await send(path, options);
    if (fault === "answer lost") throw new TypeError("Failed to fetch");
    if (fault === "repeated") delay(1500).then(() => send(path, options).catch(() => {}));
    await delay(100);
    return answer;
  };

  window.WebSocket = class extends WebSocket {
    #queue = Promise.resolve();
    #listener = null;

    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => {
        if (random() < 0.1) {
          countFault("socket");
          this.close();
          return;
        }
        this.#queue = this.#queue.then(() => delay(150)).then(() => this.#listener?.(event));
      });
    }

    set onmessage(listener) {
      this.#listener = listener;
    }
  };
}
