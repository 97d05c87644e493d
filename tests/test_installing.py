"""What a user installs holds all that the program needs."""

import re
import shutil
import subprocess
import tomllib
import zipfile
from importlib.metadata import version

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import parse_wheel_filename
from packaging.version import Version

from tests import helpers
from tests.helpers import ROOT, lacking

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = {
    "Linux": ("linux", "x86_64", "manylinux.*x86_64"),
    "Linux on ARM": ("linux", "aarch64", "manylinux.*aarch64"),
    "Mac": ("darwin", "arm64", "macosx.*(arm64|universal2)"),
    "Intel Mac": ("darwin", "x86_64", "macosx.*(x86_64|universal2)"),
    "Windows": ("win32", "AMD64", "win_amd64"),
}


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    if not shutil.which("uv"):
        lacking("building the wheel needs uv on the PATH")
    subprocess.run(["uv", "build", "--wheel", "--quiet", "-o", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    files = (path for path in (ROOT / "src").rglob("[!.]*.*") if "__pycache__" not in path.parts)
    needed = {path.relative_to(ROOT / "src").as_posix() for path in files}
    assert "kropki/web/index.html" in needed
    assert needed - shipped == set()


def locked_packages(python, platform, extras):
    """What uv would install there, by following the lock's markers."""
    system, machine, _ = PLATFORMS[platform]
    environment = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": system,
        "platform_machine": machine,
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
    }
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    found, wanted = {}, [{"name": "kropki", "extra": extras}]
    for need in wanted:
        if "marker" in need and not Marker(need["marker"]).evaluate(environment):
            continue
        (package,) = (
            candidate
            for candidate in packages
            if candidate["name"] == need["name"]
            and candidate["version"] == need.get("version", candidate["version"])
        )
        if package["name"] not in found:
            wanted += package.get("dependencies", [])
            # `uv run` installs this group unasked.
            wanted += package.get("dev-dependencies", {}).get("dev", [])
        found[package["name"]] = package
        for extra in need.get("extra", []):
            wanted += package["optional-dependencies"][extra]
    del found["kropki"]
    return found


def has_wheel(package, python, platform):
    numbers = tuple(map(int, python.split(".")))
    usable = [*cpython_tags(numbers, ["cp" + python.replace(".", "")], ["any"])]
    usable += compatible_tags(numbers, None, ["any"])
    return any(
        (tag.interpreter, tag.abi) == (fit.interpreter, fit.abi)
        for wheel in package.get("wheels", [])
        for tag in parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
        if re.fullmatch(f"any|{PLATFORMS[platform][2]}", tag.platform)
        for fit in usable
    )


@pytest.mark.parametrize("platform", PLATFORMS)
def test_nothing_in_the_lock_needs_a_compiler(platform):
    extras = list(PROJECT["optional-dependencies"])
    # The last Numba for Intel Macs ends with Python 3.13.
    pythons = PYTHONS[:3] if platform == "Intel Mac" else PYTHONS

    lacking_wheels = [
        (python, name)
        for python in pythons
        for name, package in locked_packages(python, platform, extras).items()
        if not has_wheel(package, python, platform)
    ]

    assert lacking_wheels == []


def test_a_player_gets_none_of_the_developers_tools():
    installed = locked_packages("3.13", "Linux", []).keys()

    assert {"numba", "uvicorn"} <= installed
    assert not installed & {"pytest", "playwright", "mypy", "ruff"}


def test_uvicorn_stays_at_the_release_whose_classes_we_extend():
    (uvicorn,) = (r for r in map(Requirement, PROJECT["dependencies"]) if r.name == "uvicorn")
    major, minor, _ = Version(version("uvicorn")).release

    assert f"{major}.{minor + 1}.0" not in uvicorn.specifier


def test_reference_data_may_be_absent_in_ci_but_not_incomplete(tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setattr(helpers, "REFERENCE", tmp_path / "shared")

    with pytest.raises(pytest.skip.Exception, match="not distributed"):
        helpers.reference("games")
    helpers.REFERENCE.mkdir()
    with pytest.raises(pytest.fail.Exception, match="lacks the reference data games"):
        helpers.reference("games")
