// `node compile.js FOLDER` replaces each .py file by the bytecode of Pyodide's own Python.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/python", process.argv[2]);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/python").rglob("*.py")):
    compile(
        source,
        source.with_suffix(".pyc"),
        doraise=True,
        optimize=2,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
