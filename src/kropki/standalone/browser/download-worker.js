// Fetches and unzips one large file. Ending the worker then frees the memory that this took.

import { expose } from "comlink";

/**
 * The build compresses these files, since not every file host would. That also shows up any
 * damage, or a Wi-Fi network's sign-in page that came in a file's place.
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<Blob | null>} null if the host has no such file
 */
export async function download(name, onProgress) {
  const response = await fetch(name);
  if (response.status === 404) return null;
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  let received = 0;
  const counting = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      onProgress(received);
      output.enqueue(chunk);
    },
  });
  const content = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Response(content).blob();
}

expose(download);
