// Loading Pyodide in a worker, from the packs that `release/web/packs.py` makes.
//
// Starting Python and importing the app take seconds. So the first start makes a snapshot of
// Python's memory, and later starts copy that back. Pyodide calls this feature experimental.

import { loadPyodide } from "pyodide";
// @ts-expect-error It has no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const ROOT = "/python";

/**
 * @param {Blob[]} downloads the interpreter, and then the packs
 * @param {Blob | undefined} snapshot
 * @returns {Promise<[import("pyodide").PyodideAPI, Blob]>} with the app imported, and its snapshot
 */
export async function loadPython([interpreter, ...packs], snapshot) {
  const memory = await snapshot?.arrayBuffer();
  const files = (await Promise.all(packs.map(filesOf))).flat();
  // Python's memory points into this library, so each start must load it at the same address.
  const library = files.filter(({ name }) => /_pydantic_core.*\.so$/.test(name))[0];
  const addresses = [interpreter, library.content].map((file) =>
    URL.createObjectURL(new Blob([file], { type: "application/wasm" })),
  );
  /** @type {any} The options for snapshots have no types. */
  const options = {
    // Pyodide adds its file's name to this, which after the # changes nothing.
    indexURL: `${addresses[0]}#`,
    // The packs hold the standard library too.
    stdLibURL: "data:,",
    env: { PYTHONPATH: ROOT, PYDANTIC_DISABLE_PLUGINS: "1" },
    lockFileContents: PYODIDE_LOCK,
    _makeSnapshot: !memory,
    _loadSnapshot: memory,
    async createPyodideModule(/** @type {object} */ settings) {
      const libraries = {
        dynamicLibraries: [`${ROOT}/${library.name}`],
        locateFile: () => addresses[1],
      };
      const module = await createPyodideModule(Object.assign(settings, libraries));
      if (memory) module.growMemory(memory.byteLength);
      return module;
    },
    async fsInit(/** @type {any} */ system) {
      // Reading each file from its Blob when Python opens it would save memory. But during such a
      // read Safari runs other callbacks, which then call Python while it has released its GIL.
      for (const { name, content } of files) {
        const path = `${ROOT}/${name}`;
        system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        system.writeFile(path, content, { canOwn: true });
      }
    },
  };
  const pyodide = await loadPyodide(options);
  addresses.forEach(URL.revokeObjectURL);
  if (memory) free(memory);
  if (snapshot) {
    pyodide.runPython("import random; random.seed()");
    return [pyodide, snapshot];
  }
  // Imports leave next to no garbage, and looking for it would slow them down.
  pyodide.runPython(
    "import gc; gc.disable(); import kropki.standalone.bridge; gc.freeze(); gc.enable()",
  );
  const made = /** @type {any} */ (pyodide).makeMemorySnapshot();
  snapshot = new Blob([made]);
  free(made.buffer);
  return [pyodide, snapshot];
}

/**
 * Python never reads a module's file again, and together they take over 10 MB.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function deleteImportedFiles({ FS, runPython }) {
  const paths = runPython(`
import sys
' '.join(vars(m).get('__file__') or '' for m in sys.modules.values() if type(m) is type(sys))`);
  for (const path of paths.split(" ")) {
    const file = path.startsWith(ROOT) && /** @type {any} */ (FS).analyzePath(path).object;
    if (!file) continue;
    free(file.contents.buffer);
    FS.unlink(path);
  }
}

/**
 * A worker that runs Python makes too little garbage for the browser to collect any soon. A buffer
 * that is sent to a closed port is freed at once.
 * @param {ArrayBuffer} buffer
 */
function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

/**
 * A pack holds its files' contents, then JSON with each one's size, and last where that starts.
 * @param {Blob} pack
 */
async function filesOf(pack) {
  const bytes = await pack.arrayBuffer();
  const start = new DataView(bytes).getUint32(bytes.byteLength - 4);
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.slice(start, -4)));
  let next = 0;
  const files = Object.entries(sizes).map(([name, size]) => {
    // Each has a buffer of its own, which can be freed without the others.
    const content = new Uint8Array(bytes.slice(next, next + size));
    next += size;
    return { name, content };
  });
  free(bytes);
  return files;
}
