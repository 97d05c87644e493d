// The host draws a diagram, so the preview is the very file that will be saved.

import { useEffect, useState } from "preact/hooks";
import { explain, OVERLOADED, requestFile } from "../lib/api.js";
import { useLatest } from "../lib/hooks.js";

/** @typedef {{url: string, viewBox: string, key: string}} Preview */

const TYPING_PAUSE_MS = 200;

/** @type {(format: string, body: object, signal?: AbortSignal) => Promise<Blob>} */
export const requestDiagram = (format, body, signal) =>
  requestFile(`/page/study/diagram?format=${format}`, body, { signal, retryOn: OVERLOADED });

/**
 * The latest picture that has come. It stays until the next one has.
 * @param {string} key changes whenever the diagram does
 * @param {() => object} makeBody
 */
export function usePreview(key, makeBody) {
  const [preview, setPreview] = useState(/** @type {Preview | null} */ (null));
  const [error, setError] = useState("");
  const latestBody = useLatest(makeBody);
  useEffect(() => {
    const request = new AbortController();
    async function load() {
      const file = await requestDiagram("svg", latestBody.current(), request.signal);
      const picture = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
      const viewBox = picture.documentElement.getAttribute("viewBox") ?? "";
      if (!request.signal.aborted) setPreview({ url: URL.createObjectURL(file), viewBox, key });
    }
    const timer = setTimeout(
      () => load().catch((error) => setError(explain(error))),
      TYPING_PAUSE_MS,
    );
    setError("");
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [key]);
  useEffect(() => () => preview && URL.revokeObjectURL(preview.url), [preview]);
  return { preview, error };
}
