// The engine's worker. It is started ahead of its first job, and again after a crash.

import { Store } from "../../web/lib/store.js";
import { appDownload, engineDownload } from "./downloads.js";
import { storeForOffline } from "./offline.js";
import { app, startPython } from "./workers.js";

/** The share of the wait that the download stands for. */
const DOWNLOAD_SHARE = 0.8;
const HEAD_START_MS = 500;

/** From 0 to 1 until the engine has loaded, and then null. */
export const engineProgress = new Store(/** @type {number | null} */ (0));

/** @type {ReturnType<typeof start> | undefined} */
let running;

function start() {
  let onCrash = () => {};
  /** @type {Promise<null>} */
  const crashed = new Promise((resolve) => {
    onCrash = () => {
      running = undefined;
      engineProgress.set(null);
      resolve(null);
    };
  });

  async function load() {
    const files = Promise.all([appDownload.files(), engineDownload.files()]).then((all) =>
      all.flat(),
    );
    const python = await startPython(files, (python) => python.startEngine(), onCrash);
    engineProgress.set(null);
    return python;
  }

  return { python: load(), crashed };
}

/** @type {import("./worker.js").Think} */
export function think(job, addresses) {
  running ??= start();
  const result = running.python.then((python) => python.think(job, addresses));
  return Promise.race([result, running.crashed]);
}

engineDownload.share.subscribe((share) => engineProgress.set(DOWNLOAD_SHARE * share));
app.then(async () => {
  // The requests that waited for the app come first, as a phone has few cores to spare.
  await new Promise((resume) => setTimeout(resume, HEAD_START_MS));
  running ??= start();
  await engineDownload.files();
  storeForOffline();
});
