"""What every build needs: other programs, a copy of the package, and its dependencies."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from platformdirs import user_cache_path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "kropki"


class BuildError(Exception):
    """A failure that the command explains in one message."""


def require(program: str, source: str) -> str:
    """The path of a program. `source` says where to get it, such as "Debian's package lld"."""
    if path := shutil.which(program):
        return path
    raise BuildError(f"this build needs {program} on the PATH, from {source}")


def run(*command: str | Path, **options: Any) -> None:
    if status := subprocess.run(command, check=False, **options).returncode:
        raise BuildError(f"{Path(command[0]).name} failed with status {status}")


def cache_folder(name: str) -> Path:
    """For what takes long to make, and is the same in the next build."""
    folder = user_cache_path("kropki-release") / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def copy_package(folder: Path) -> Path:
    return shutil.copytree(PACKAGE, folder / "kropki", ignore=shutil.ignore_patterns("__pycache__"))


def locked_pins(python: str, system: str, machine: str) -> dict[str, str]:
    """`name==version` by name, for all that uv.lock gives a player there, except the compiler.

    `system` and `machine` are as `sys.platform` and `platform.machine()` name them.
    """
    uv = require("uv", "its makers, or PyPI")
    options = ["--frozen", "--no-hashes", "--no-header", "--no-annotate", "--no-emit-project"]
    lines = subprocess.check_output([uv, "export", *options, "--prune=numba"], cwd=ROOT, text=True)
    place = {"python_full_version": f"{python}.0", "python_version": python}
    place |= {"sys_platform": system, "platform_machine": machine}
    return {
        pin.name: f"{pin.name}{pin.specifier}"
        for pin in map(Requirement, lines.splitlines())
        if not pin.marker or pin.marker.evaluate(place)
    }


def install_wheels(folder: Path, pins: Iterable[str], python: str, *platforms: str) -> None:
    """Unpack exactly these releases, as built for another Python and system."""
    options = ["--quiet", "--no-deps", "--no-compile", "--only-binary=:all:"]
    options += [f"--target={folder}", f"--python-version={python}", "--root-user-action=ignore"]
    options += [f"--platform={platform}" for platform in platforms]
    run(sys.executable, "-m", "pip", "install", *options, *pins)
