"""Python and its C libraries from conda-forge, whose builds run from any folder."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from release.tools import BuildError, cache_folder, require, run


def create_environment(prefix: Path, platform: str, *specs: str) -> None:
    micromamba = require("micromamba", "conda-forge")
    options = ["--quiet", "--yes", "--no-pyc", "--override-channels", "--channel=conda-forge"]
    options += [f"--root-prefix={cache_folder('conda')}", f"--platform={platform}"]
    # Libraries look for their settings under this path, which must not be one that anyone can make.
    options += ["--relocate-prefix=/opt/kropki"]
    run(micromamba, "create", f"--prefix={prefix}", *options, *specs)


def copy_packages(
    prefix: Path, target: Path, wanted: Mapping[str, Iterable[str]]
) -> dict[str, list[Path]]:
    """Copy the files of each package that match its patterns, and return their licence files."""
    records = [json.loads(file.read_bytes()) for file in prefix.glob("conda-meta/*.json")]
    packages = {record["name"]: record for record in records}
    licences = {}
    for name, patterns in wanted.items():
        for pattern in patterns:
            if not (files := [path for path in prefix.glob(pattern) if path.is_file()]):
                raise BuildError(f"conda-forge's {name} no longer has {pattern}")
            for file in files:
                copy = target / file.relative_to(prefix)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy)
        licences[f"{name} {packages[name]['version']}"] = _licence_files(packages[name])
    return licences


def _licence_files(package: Mapping[str, str]) -> list[Path]:
    if package["name"] == "libsqlite":
        return [Path(__file__).with_name("sqlite-licence.txt")]
    files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
    # Microsoft's terms also come in the formats of word processors.
    return sorted(f for f in files if f.is_file() and f.suffix.lower() not in (".rtf", ".docx"))
