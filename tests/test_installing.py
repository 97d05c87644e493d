"""What a user installs holds all that the program needs."""

import shutil
import subprocess
import zipfile

from tests.helpers import ROOT, lacking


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
