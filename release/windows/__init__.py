"""The Windows download: an installer for one user. It is built on Linux."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from release.desktop.bundle import PYTHON, VERSION, System, assemble
from release.icons import icon_png
from release.tools import require, run

HERE = Path(__file__).parent
_PYTHON_DLL = f"python{PYTHON.replace('.', '')}"
WINDOWS = System(
    name="windows",
    markers=("win32", "AMD64"),
    wheel_platforms=["win_amd64"],
    conda_platform="win-64",
    conda_files={
        "python": ["python*.exe", "python*.dll", "DLLs/*.pyd", "Lib/**/*"],
        "bzip2": ["Library/bin/libbz2.dll"],
        "libexpat": ["Library/bin/libexpat.dll"],
        "libffi": ["Library/bin/ffi-8.dll"],
        "liblzma": ["Library/bin/liblzma.dll"],
        "libsqlite": ["Library/bin/sqlite3.dll"],
        "libzlib": ["zlib.dll", "Library/bin/zlib1.dll"],
        "openssl": ["Library/bin/libcrypto-*.dll", "Library/bin/libssl-*.dll"],
        "tk": ["Library/bin/t*86t.dll", "Library/lib/tcl8*/**/*", "Library/lib/tk8.6/**/*"],
        "vc14_runtime": ["vcruntime140.dll", "vcruntime140_1.dll"],
    },
    module_folders=("Lib", "DLLs"),
    path_file=f"{_PYTHON_DLL}._pth",
    licences={
        "NSIS, in the installer": [Path("/usr/share/doc/nsis-common/copyright")],
        "MinGW-w64, in the programs' start-up": [Path("/usr/share/doc/mingw-w64-common/copyright")],
    },
)
_PROGRAMS = {
    "kropki.exe": ["-mconsole", '-DMODULE=L"kropki"', '-DINTERPRETER=L"python.exe"'],
    "kropki-desktop.exe": [
        "-mwindows",
        '-DMODULE=L"kropki_launcher"',
        '-DINTERPRETER=L"pythonw.exe"',
    ],
}
_ICON_SIZES = (256, 64, 48, 32, 24, 16)


def build(out: Path) -> None:
    makensis = require("makensis", "Debian's package nsis")
    gcc, windres = (
        require(f"x86_64-w64-mingw32-{name}", "Debian's package gcc-mingw-w64-x86-64-win32")
        for name in ("gcc", "windres")
    )
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        folder, icon, resources = scratch / "kropki", scratch / "kropki.ico", scratch / "program.o"
        environment = assemble(WINDOWS, folder, scratch)
        _write_icon(icon)
        version = f"-DVERSION={VERSION.replace('.', ',')}"
        run(windres, version, f"-I{scratch}", f"-I{HERE}", HERE / "program.rc", resources)
        inputs = [HERE / "program.c", resources, folder / f"{_PYTHON_DLL}.dll"]
        common = ["-municode", "-O2", "-s", "-Wall", f"-I{environment / 'include'}"]
        for program, options in _PROGRAMS.items():
            run(gcc, *common, *options, *inputs, "-lshlwapi", "-o", folder / program)
        installer = out / f"kropki-{VERSION}-windows-setup.exe"
        names = {"VERSION": VERSION, "FOLDER": folder, "ICON": icon, "INSTALLER": installer}
        _write_picture(picture := scratch / "welcome.bmp")
        names |= {"PICTURE": picture, "PYTHON_DLL": f"{_PYTHON_DLL}.dll"}
        _write_removals(folder, removals := scratch / "removals.nsh")
        names["REMOVALS"] = removals
        defines = (f"-D{name}={value}" for name, value in names.items())
        run(makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")


def _write_removals(folder: Path, file: Path) -> None:
    lines = (
        f'{"RMDir /r" if path.is_dir() else "Delete"} "${{HOME}}\\{path.name}"\n'
        for path in sorted(folder.iterdir())
    )
    file.write_text("".join(lines), encoding="utf-8")


def _write_icon(file: Path) -> None:
    largest, *others = images = [Image.open(io.BytesIO(icon_png(size))) for size in _ICON_SIZES]
    largest.save(file, sizes=[image.size for image in images], append_images=others)


def _write_picture(file: Path) -> None:
    """For the side of the installer's first and last pages, at the size that NSIS asks for."""
    picture, icon = Image.new("RGB", (164, 314), "#efece3"), Image.open(io.BytesIO(icon_png(112)))
    picture.paste(icon, (26, 32), icon)
    picture.save(file)
