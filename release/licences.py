"""One text file with the licences of all that a build bundles."""

import re
from collections.abc import Iterable, Mapping
from importlib.metadata import distributions
from pathlib import Path

from release.tools import PACKAGE, ROOT, BuildError

_OURS = {
    "Kropki": [ROOT / "LICENSE"],
    "DejaVu Sans": [PACKAGE / "records" / "pictures" / "font" / "LICENSE.txt"],
    "Preact": [PACKAGE / "web" / "vendor" / "LICENSE"],
}
_LICENCE_FILE = re.compile(
    r"\.dist-info/licenses/|(^|/)(licen[cs]e|copying|notice)(?!.*\.py)[^/]*$", re.IGNORECASE
)


def write_licences(file: Path, wheels: Path, others: Mapping[str, Iterable[Path]]) -> None:
    """Kropki's own, those of the wheels installed in a folder, and `others` by their names.

    Raises BuildError if any of them has none, or if the folder holds what no wheel accounts for.
    """
    parts = {**_OURS, **others, **_of_wheels(wheels)}
    sections = ["\n".join(["Kropki comes with these works, whose licences follow.", "", *parts])]
    for name, paths in parts.items():
        # A copy under a second name adds nothing, and a few old licences are not in UTF-8.
        texts = dict.fromkeys(path.read_text("utf-8", "replace").strip("\n") for path in paths)
        if not any(texts):
            raise BuildError(f"{name} is bundled, but has no licence file")
        sections += [f"{'=' * 80}\n{name}\n{'=' * 80}", *texts]
    file.write_text("\n\n".join(sections) + "\n", encoding="utf-8")


def _of_wheels(folder: Path) -> dict[str, list[Path]]:
    licences = {}
    unclaimed = {path.name for path in folder.iterdir()} - {"kropki", "__pycache__", "bin"}
    for wheel in sorted(distributions(path=[str(folder)]), key=lambda wheel: wheel.name.lower()):
        files = wheel.files or []
        unclaimed -= {file.parts[0] for file in files}
        paths = (folder / file for file in files if _LICENCE_FILE.search(file.as_posix()))
        licences[f"{wheel.name} {wheel.version}"] = [path for path in paths if path.is_file()]
    if unclaimed:
        raise BuildError(f"{min(unclaimed)} is bundled, but is in no wheel, so it has no licence")
    return licences
