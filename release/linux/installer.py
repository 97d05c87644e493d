"""The archive's `install` and `uninstall`, for one user. Neither touches the games."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
from platformdirs import user_data_path


def install(source: Path) -> None:
    target, command, entry = _places()
    if source != target.resolve():
        _refuse_if_running(target)
        # The installed version is removed only once there has been room for the new one.
        draft = target.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(source, draft)
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
    template = (target / "lib" / "kropki.desktop").read_text(encoding="utf-8")
    program, icon = _quoted(target / "kropki-desktop"), _escaped(str(target / "lib" / "kropki.svg"))
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text(template.format(program=program, icon=icon), encoding="utf-8")
    _update_file_types(entry.parent)
    # A `kropki` that pip or uv has put there stays.
    if not os.path.lexists(command):
        command.parent.mkdir(parents=True, exist_ok=True)
        command.symlink_to(target / "kropki")
    print(f"Kropki is now in your menu of applications. To remove it, run {target / 'uninstall'}")


def uninstall() -> None:
    target, command, entry = _places()
    if not target.exists():
        sys.exit(f"kropki: nothing is installed in {target}")
    _refuse_if_running(target)
    if command.resolve() == (target / "kropki").resolve():
        command.unlink()
    entry.unlink(missing_ok=True)
    _update_file_types(entry.parent)
    shutil.rmtree(target)
    print(f"Kropki is removed. Your games stay in {user_data_path('kropki')}")


def _places() -> tuple[Path, Path, Path]:
    """Of the program's folder, the command and the menu entry."""
    local = Path.home() / ".local"
    entry = user_data_path("applications") / "kropki.desktop"
    return local / "lib" / "kropki", local / "bin" / "kropki", entry


def _refuse_if_running(target: Path) -> None:
    """A running Kropki goes on loading files from its folder."""
    programs = (p.info["exe"] for p in psutil.process_iter(["exe"]) if p.pid != os.getpid())
    if any(Path(program).is_relative_to(target.resolve()) for program in programs if program):
        sys.exit("kropki: Kropki is running. Quit it, and try again.")


def _update_file_types(applications: Path) -> None:
    """The desktops that read this index come with the program that writes it."""
    if program := shutil.which("update-desktop-database"):
        subprocess.run([program, "--quiet", applications], check=False)


def _quoted(path: Path) -> str:
    """As the Desktop Entry Specification wants an argument in `Exec`."""
    return _escaped('"' + re.sub(r'["`$\\]', r"\\\g<0>", str(path)).replace("%", "%%") + '"')


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\")


if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["install"]:
                install(Path(__file__).resolve().parent.parent)
            case ["uninstall"]:
                uninstall()
            case _:
                sys.exit("kropki: install and uninstall take no options")
    except OSError as error:
        sys.exit(f"kropki: {error}")
