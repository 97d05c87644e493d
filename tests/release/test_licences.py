"""A build carries the licence of all that it bundles, or fails."""

import pytest

from release.licences import write_licences
from release.tools import BuildError


def install(folder, name, files):
    files = {f"{name}-1.0.dist-info/METADATA": f"Name: {name}\nVersion: 1.0\n", **files}
    files[f"{name}-1.0.dist-info/RECORD"] = "".join(f"{path},,\n" for path in files)
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def test_licences_are_gathered_from_wherever_a_wheel_keeps_them(tmp_path):
    wheels, other, file = tmp_path / "wheels", tmp_path / "other", tmp_path / "licences.txt"
    install(wheels, "new", {"new-1.0.dist-info/licenses/MIT": "Of the new."})
    install(wheels, "old", {"old/inner/COPYING.md": "Of a part.", "old/license.py": "import os"})
    other.write_text("Of Python.")

    write_licences(file, wheels, {"Python": [other]})

    text = file.read_text(encoding="utf-8")
    for part in ("new 1.0", "Of the new.", "Of a part.", "Of Python.", "Bitstream", "Jason Miller"):
        assert part in text
    assert "import os" not in text


@pytest.mark.parametrize("culprit", ["bare", "stray.py", "Python"])
def test_something_without_a_licence_fails_the_build(tmp_path, culprit):
    if culprit == "bare":
        install(tmp_path, "bare", {"bare.py": ""})
    if culprit == "stray.py":
        (tmp_path / "stray.py").touch()
    others = {"Python": []} if culprit == "Python" else {}

    with pytest.raises(BuildError, match=f"^{culprit}.* licence"):
        write_licences(tmp_path / "licences.txt", tmp_path, others)
