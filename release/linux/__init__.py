"""The Linux download: an archive that runs where it is unpacked, and can `install` itself."""

import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from release.desktop.bundle import PYTHON, VERSION, System, assemble
from release.icons import ICON

HERE = Path(__file__).parent
_LIBRARY = f"lib/python{PYTHON}"
LINUX = System(
    name="linux",
    markers=("linux", "x86_64"),
    wheel_platforms=[f"manylinux{glibc}_x86_64" for glibc in ("_2_28", "_2_27", "_2_17", "2014")],
    conda_platform="linux-64",
    # The usual build of Tk has only bitmap fonts.
    conda_specs=["tk=*=xft*"],
    conda_files={
        "python": [f"bin/python{PYTHON}", f"{_LIBRARY}/**/*"],
        "bzip2": ["lib/libbz2.so.1.0"],
        "libexpat": ["lib/libexpat.so.1"],
        "libffi": ["lib/libffi.so.8"],
        "liblzma": ["lib/liblzma.so.5"],
        "libsqlite": ["lib/libsqlite3.so.0"],
        "libuuid": ["lib/libuuid.so.1"],
        "libzlib": ["lib/libz.so.1"],
        "openssl": ["lib/libcrypto.so.3", "lib/libssl.so.3"],
        "tk": ["lib/libtcl8.6.so", "lib/libtk8.6.so", "lib/tcl8*/**/*", "lib/tk8.6/**/*"],
    },
    module_folders=(_LIBRARY, f"{_LIBRARY}/lib-dynload"),
    path_file=f"bin/python{PYTHON}._pth",
)
_SCRIPTS = {
    "kropki": "-m kropki",
    "kropki-desktop": "-m kropki_launcher",
    "install": "-m kropki_installer install",
    "uninstall": "-m kropki_installer uninstall",
}
_SCRIPT = """#!/bin/sh
exec "$(dirname "$(readlink -f "$0")")/bin/python{python}" {arguments} "$@"
"""


def build(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "kropki")
        assemble(LINUX, folder, Path(scratch))
        for name, arguments in _SCRIPTS.items():
            (folder / name).write_text(_SCRIPT.format(python=PYTHON, arguments=arguments))
            (folder / name).chmod(0o755)
        shutil.copy(HERE / "installer.py", folder / "packages" / "kropki_installer.py")
        shutil.copy(HERE / "kropki.desktop", folder / "lib")
        shutil.copy(ICON, folder / "lib" / "kropki.svg")
        with tarfile.open(Path(scratch, "archive"), "w:xz") as archive:
            archive.add(folder, f"kropki-{VERSION}", filter=_without_owner)
        shutil.move(Path(scratch, "archive"), out / f"kropki-{VERSION}-linux-x86_64.tar.xz")


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry
