"""Runs Python beside an engine that was compiled ahead of time: in Pyodide, or on Linux."""

import gzip
import json
import os
import subprocess
import sys

from release.engine import build_engine
from release.tools import copy_package
from tests.helpers import ROOT

IN_NODE = """
import { loadPyodide } from "pyodide";
const [library, code] = process.argv.slice(1);
const python = await loadPyodide();
python.mountNodeFS("/library", library);
python.globals.set("memory_size", () => python._module.HEAP8.length);
python.runPython("import sys; sys.path.append('/library')");
try {
  python.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""
WITHOUT_NUMBA = "import sys; sys.modules.update(numba=None, llvmlite=None)\n"
WITHOUT_AVX2 = "import numpy; numpy._core._multiarray_umath.__cpu_features__['AVX2'] = False\n"


def unpack_web_app(web_app, folder):
    """The folder of Python's library as the web app ships it, less all that its build prunes."""
    for name in ("app.bin", "engine.bin"):
        [file] = web_app.glob(f"*/{name}")
        pack, start = gzip.decompress(file.read_bytes()), 0
        for path, size in json.loads(pack[int.from_bytes(pack[-4:]) : -4]).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(pack[start : start + size])
            start += size
    return folder


def in_pyodide(folder, code):
    """The options for `subprocess` that run this code, with the folder on its path."""
    return {"args": ["node", "--input-type=module", "-e", IN_NODE, folder, code], "cwd": ROOT}


def build_for_linux(folder):
    build_engine("linux", copy_package(folder))
    return folder


def on_linux(folder, code, *, avx2=True):
    """Like `in_pyodide`."""
    start = WITHOUT_NUMBA + ("" if avx2 else WITHOUT_AVX2)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return {"args": [sys.executable, "-c", start + code], "cwd": folder, "env": environment}


def last_json(options):
    done = subprocess.run(**options, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout.splitlines()[-1])
