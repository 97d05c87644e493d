"""The page and its host, bundled by esbuild. On a first visit, a hundred modules would be slow."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from kropki.records.files import MAX_FILE_BYTES
from release.tools import PACKAGE, ROOT, BuildError, require, run

MODULES = ROOT / "node_modules"
_HOST = Path("standalone", "browser")
_WORKERS = ("worker.js", "download-worker.js")
_BROWSERS = "chrome110,firefox115,safari16.4"


def require_packages() -> None:
    require("node", "Node.js")
    if not (MODULES / "pyodide").exists():
        raise BuildError("this build needs the packages of package.json; run `npm ci` first")


def bundle_page(folder: Path, download_sizes: dict[str, int]) -> None:
    """Write main.js, styles.css and the workers."""
    with TemporaryDirectory() as scratch:
        source = Path(scratch)
        page = Path(shutil.copytree(PACKAGE / "web", source / "web"))
        shutil.copytree(PACKAGE / _HOST, source / _HOST)
        (source / "node_modules").symlink_to(MODULES)
        (page / "lib" / "host.js").write_text(f'export * from "../../{_HOST.as_posix()}/host.js";')
        index = (page / "index.html").read_text(encoding="utf-8")
        sheets = re.findall(r'rel="stylesheet" href="web/(.*?)"', index)
        (page / "styles.css").write_text("".join(f'@import "./{sheet}";' for sheet in sheets))
        lock = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_bytes())
        constants = {
            "DOWNLOAD_SIZES": download_sizes,
            "MAX_FILE_BYTES": MAX_FILE_BYTES,
            "PYODIDE_LOCK": json.dumps(lock | {"packages": {}}),
        }
        entries = [
            page / "main.js",
            page / "styles.css",
            *(source / _HOST / name for name in _WORKERS),
        ]
        # Pyodide imports the last two only when it runs in Node.
        options = ["--format=esm", "--external:node:*", "--external:ws"]
        _esbuild(entries, folder, constants, *options)


def bundle_service_worker(folder: Path, version: dict[str, object]) -> None:
    _esbuild([PACKAGE / _HOST / "service-worker.js"], folder, {"VERSION": version})


def _esbuild(entries: list[Path], folder: Path, constants: dict[str, object], *more: str) -> None:
    options = ["--bundle", "--minify", "--log-level=warning", f"--target={_BROWSERS}", *more]
    options += [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]
    run(
        MODULES / ".bin" / "esbuild",
        *entries,
        f"--outdir={folder}",
        "--entry-names=[name]",
        *options,
    )
