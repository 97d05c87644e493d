"""The files whose names never change: index.html, the manifest, its icons, the service worker."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from release.icons import icon_png
from release.web import scripts

_PAPER = "#fdfcf7"
_ICONS = {"icon-192.png": (192, "any"), "icon-512.png": (512, "any")}
_ICONS |= {"icon-maskable.png": (512, "maskable")}
_MANIFEST = {
    "name": "Kropki",
    "description": "Dots (Kropki, Точки, Židi), the game of enclosing on squared paper",
    "start_url": ".",
    "display": "standalone",
    "background_color": _PAPER,
    "theme_color": _PAPER,
    "icons": [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, (size, purpose) in _ICONS.items()
    ],
}


def write_shell(version: Path) -> None:
    """Beside the folder of the version that they load."""
    out = version.parent
    for name, (size, purpose) in _ICONS.items():
        (out / name).write_bytes(icon_png(size, maskable=purpose == "maskable"))
    (out / "manifest.json").write_text(json.dumps(_MANIFEST, indent=2), encoding="utf-8")
    template = Template(Path(__file__).with_name("index.html").read_text(encoding="utf-8"))
    page = template.substitute(version=version.name)
    (out / "index.html").write_text(page, encoding="utf-8")
    stored = [*sorted(version.rglob("*.*")), *(out / name for name in (*_ICONS, "manifest.json"))]
    files = {path.relative_to(out).as_posix(): _integrity(path) for path in stored}
    scripts.bundle_service_worker(out, {"folder": version.name, "files": files, "page": page})


def _integrity(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
