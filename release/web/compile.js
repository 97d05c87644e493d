// `node compile.js FOLDER PATH` replaces each .py file by the bytecode of Pyodide's own Python.
// PATH is where the folder will be in the browser, for tracebacks.

import { loadPyodide } from "pyodide";

const [folder, path] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/library", folder);
pyodide.globals.set("path", path);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/library").rglob("*.py")):
    compile(
        source,
        source.with_suffix(".pyc"),
        f"{path}/{source.relative_to('/library')}",
        doraise=True,
        optimize=2,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
