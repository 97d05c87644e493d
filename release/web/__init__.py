"""The web app, as static files. docs/web-app.md says how they fit together.

`packs` makes the Python half, `scripts` the JavaScript half, and `shell` the files that load them.
"""

import hashlib
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from release.tools import PACKAGE, BuildError
from release.web import packs, scripts, shell

_ASSETS = ("icon.svg", "startup.js", "pens.json", "learn/*.json", "words/*.json")
_VERSION_FOLDER = re.compile("version-[0-9a-f]{16}")


def build(out: Path) -> None:
    if (out / "index.html").exists() and not _versions(out):
        raise BuildError(f"{out} holds another site's index.html; choose another folder")
    scripts.require_packages()
    with TemporaryDirectory() as scratch:
        files = Path(scratch)
        sizes = packs.write_packs(files)
        scripts.bundle_page(files, sizes)
        _copy_assets(files)
        publish(files, out)


def publish(files: Path, out: Path) -> None:
    """Make these files the one version in `out`, in a folder that is named after their content.

    So no cache on the way to a player can ever mix the files of two versions.
    """
    content = hashlib.sha256()
    for path in sorted(path for path in files.rglob("*") if path.is_file()):
        content.update(path.relative_to(files).as_posix().encode() + path.read_bytes())
    version = out / f"version-{content.hexdigest()[:16]}"
    shutil.copytree(files, version, dirs_exist_ok=True)
    # A temporary folder is closed to other users, such as that of a web server.
    version.chmod(0o755)
    shell.write_shell(version)
    for folder in _versions(out) - {version}:
        shutil.rmtree(folder)


def _versions(out: Path) -> set[Path]:
    return {folder for folder in out.iterdir() if _VERSION_FOLDER.fullmatch(folder.name)}


def _copy_assets(files: Path) -> None:
    page = PACKAGE / "web"
    for source in (path for pattern in _ASSETS for path in page.glob(pattern)):
        copy = files / source.relative_to(page)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, copy)
