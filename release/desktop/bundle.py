"""One folder that runs Kropki on a computer with no Python."""

import shutil
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from release.desktop.conda import copy_packages, create_environment
from release.engine import build_engine
from release.icons import icon_png
from release.licences import write_licences
from release.tools import ROOT, copy_package, install_wheels, locked_pins, run

PYTHON = "3.11"
"""Later ones crash under Debian's Wine 8, where the Windows download is tested."""
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
_UNUSED_IN_STANDARD_LIBRARY = (
    *("config-*", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "site-packages"),
    *("test", "turtledemo", "venv"),
)
_UNUSED_IN_WHEELS = ("bin", "share", "numpy/**/tests")


@dataclass(frozen=True)
class System:
    name: Literal["linux", "windows"]
    markers: tuple[str, str]
    """Its `sys.platform` and `platform.machine()`."""
    wheel_platforms: Sequence[str]
    conda_platform: str
    conda_files: Mapping[str, Sequence[str]]
    """All that is taken from conda-forge: the patterns of the files, by their package."""
    module_folders: tuple[str, str]
    """The standard library's, and that of its extension modules."""
    path_file: str
    """Python takes its search path from this file, and then ignores the person's own Pythons."""
    conda_specs: Sequence[str] = ()
    licences: Mapping[str, list[Path]] = field(default_factory=dict)
    """Of what the system's own build adds."""


def assemble(system: System, folder: Path, scratch: Path) -> Path:
    """Fill `folder`, and return the whole conda environment from which its Python was taken."""
    environment, packages = scratch / "environment", folder / "packages"
    create_environment(environment, system.conda_platform, f"python={PYTHON}", *system.conda_specs)
    licences = copy_packages(environment, folder, system.conda_files)
    for pattern in _UNUSED_IN_STANDARD_LIBRARY:
        _remove_folders(folder / system.module_folders[0], pattern)

    pins = locked_pins(PYTHON, *system.markers)
    install_wheels(packages, pins.values(), PYTHON, *system.wheel_platforms)
    for pattern in _UNUSED_IN_WHEELS:
        _remove_folders(packages, pattern)
    write_licences(folder / "LICENCES.txt", packages, {**licences, **system.licences})
    _add_kropki(system, packages)

    path_file = folder / system.path_file
    up = "../" * (len(Path(system.path_file).parts) - 1)
    path_file.write_text("".join(f"{up}{name}\n" for name in (*system.module_folders, "packages")))
    _compile_bytecode(folder, scratch)
    return environment


def _add_kropki(system: System, packages: Path) -> None:
    build_engine(system.name, copy_package(packages))
    (about := packages / f"kropki-{VERSION}.dist-info").mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: kropki\nVersion: {VERSION}\n")
    launcher = shutil.copytree(Path(__file__).with_name("launcher"), packages / "kropki_launcher")
    (launcher / "icon.png").write_bytes(icon_png(64))


def _compile_bytecode(folder: Path, scratch: Path) -> None:
    """Otherwise the first start would take several seconds longer."""
    _remove_folders(folder, "**/__pycache__")
    # Bytecode is the same on every system, but differs between Python's versions.
    create_environment(compiler := scratch / "compiler", "linux-64", f"python={PYTHON}")
    # Installing may change the files' times, by which bytecode is usually checked.
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", f"-s{folder}"]
    run(compiler / "bin" / "python", "-I", "-m", "compileall", *options, folder)


def _remove_folders(parent: Path, pattern: str) -> None:
    for folder in list(parent.glob(pattern)):
        shutil.rmtree(folder)
