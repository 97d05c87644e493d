import { useEffect, useRef, useState } from "preact/hooks";
import { call, explain, requestAsset } from "./api.js";

/** What passes quickly, as while typing or holding an arrow key down, gets no request. */
const DEBOUNCE_MS = 150;

/**
 * The latest value, for a callback that outlives the render which made it.
 * @template T
 * @param {T} value
 */
export function useLatest(value) {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/**
 * `performance.now()`, with a new render several times a second while `running`.
 * @param {boolean} running
 */
export function useNow(running) {
  const [, redraw] = useState({});
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => redraw({}), 100);
    return () => clearInterval(timer);
  }, [running]);
  return performance.now();
}

/**
 * What a route answers, asked again every `refreshMs` if that is given.
 * @param {string} path a route, or the name of one of the page's own files
 * @param {number} [refreshMs]
 * @returns {{data?: any, error?: string, reload: () => void}}
 */
export function useRequest(path, refreshMs) {
  const [answer, setAnswer] = useState({});
  const [round, setRound] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `reload` works by changing `round`.
  useEffect(() => {
    const request = new AbortController();
    let timer = 0;
    async function load() {
      const options = { signal: request.signal };
      const sent = path[0] === "/" ? call(path, undefined, options) : requestAsset(path, options);
      await sent.then(
        (data) => setAnswer({ data }),
        (error) => setAnswer((last) => ({ ...last, error: explain(error) })),
      );
      loadLater();
    }
    function loadLater() {
      if (refreshMs) timer = setTimeout(() => (document.hidden ? loadLater() : load()), refreshMs);
    }
    load();
    return () => {
      request.abort();
      clearTimeout(timer);
    };
  }, [path, refreshMs, round]);
  return { ...answer, reload: () => setRound((last) => last + 1) };
}

/**
 * The answer to a question, which is asked again when it changes. An old answer is never returned.
 * @template T
 * @param {object | null | undefined} question compared as JSON; with none, nothing is asked
 * @param {(question: object, signal: AbortSignal) => Promise<T>} send
 * @returns {T | undefined}
 */
export function useAnswerTo(question, send) {
  const json = JSON.stringify(question ?? null);
  const [found, setFound] = useState(/** @type {{json: string, answer: T} | null} */ (null));
  const latestSend = useLatest(send);
  useEffect(() => {
    setFound(null);
    if (json === "null") return;
    const request = new AbortController();
    latestSend
      .current(JSON.parse(json), request.signal)
      .then((answer) => setFound({ json, answer }));
    return () => request.abort();
  }, [json]);
  return found?.json === json ? found.answer : undefined;
}

/**
 * An effect that runs once its dependencies have stood still, and after its last run has ended.
 * @param {(wanted: () => boolean) => Promise<void>} load must not reject; `wanted` turns false
 *   when the dependencies change
 * @param {unknown[]} dependencies
 */
export function useDebouncedLoad(load, dependencies) {
  const inFlight = useRef(Promise.resolve());
  const latestLoad = useLatest(load);
  useEffect(() => {
    const load = latestLoad.current;
    let wanted = true;
    const timer = setTimeout(() => {
      inFlight.current = inFlight.current.then(() => (wanted ? load(() => wanted) : undefined));
    }, DEBOUNCE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [...dependencies]);
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = title ? `${title} · Kropki` : "Kropki";
  }, [title]);
}
