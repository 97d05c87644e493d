"""A new user's Linux and Windows, on which nothing but a download has any Python.

On both, a program that opens the browser reaches our `xdg-open`, which only notes the address.
"""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import psutil

from release.desktop.bundle import VERSION
from release.desktop.conda import create_environment
from tests.helpers import ROOT
from tests.running import eventually

USER = "Zoë K"
"""Not plain ASCII, but within Windows-1252, which is all that Wine's shortcuts can hold."""


class Computer:
    def __init__(self, folder, programs):
        self.folder = folder
        self.home = folder / USER
        self.home.mkdir()
        (path := folder / "path").mkdir()
        for name in programs:
            (path / name).symlink_to(shutil.which(name))
        self._opened = folder / "opened"
        self._opened.touch()
        (path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        (path / "xdg-open").chmod(0o755)
        self.environment = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")}
        self.environment |= {"HOME": str(self.home), "PATH": str(path), "LANG": "C.UTF-8"}
        # What another Python's user may have set must not reach ours.
        self.environment |= {"PYTHONHOME": str(folder), "PYTHONPATH": str(folder)}
        self.started = []

    def start(self, *command, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL} | options
        process = subprocess.Popen(command, env=self.environment, cwd=self.home, **options)
        self.started.append(process)
        return process

    def run(self, *command, status=0):
        process = self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate(timeout=600)
        assert process.returncode == status, errors
        return output.decode()

    def opened_address(self):
        address = eventually(self._opened.read_text, 120).strip()
        self._opened.write_text("")
        return address

    def processes(self):
        """The installed download's. Under Wine too, each has files of that folder in memory."""
        folder = f"{self.program_folder}/"
        return [
            process
            for process in psutil.process_iter(["memory_maps"])
            if any(file.path.startswith(folder) for file in process.info["memory_maps"] or [])
        ]

    def close(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        for process in self.started:
            process.kill()
            process.wait()


class Linux(Computer):
    download = ROOT / "dist" / "linux" / f"kropki-{VERSION}-linux-x86_64.tar.xz"

    def __init__(self, folder):
        super().__init__(folder, ["dirname", "readlink", "update-desktop-database"])
        local = self.home / ".local"
        self.program_folder = local / "lib" / "kropki"
        self.menu_entry = local / "share" / "applications" / "kropki.desktop"
        self.games = local / "share" / "kropki" / "kropki.sqlite3"
        self.command = [local / "bin" / "kropki"]
        self.launcher = [self.program_folder / "kropki-desktop"]

    def install(self, status=0):
        subprocess.run(["tar", "-xf", self.download, "-C", self.home], check=True)
        self.run(self.home / f"kropki-{VERSION}" / "install", status=status)
        shutil.rmtree(self.home / f"kropki-{VERSION}")
        subprocess.run(["desktop-file-validate", self.menu_entry], check=True)

    def uninstall(self):
        self.run(self.program_folder / "uninstall")

    def click_menu_entry(self):
        self.start(shutil.which("gio"), "launch", self.menu_entry)

    def click_file(self, file):
        self.start(shutil.which("gio"), "open", file)


class Windows(Computer):
    download = ROOT / "dist" / "windows" / f"kropki-{VERSION}-windows-setup.exe"

    def __init__(self, folder):
        super().__init__(folder, [])
        self._wine = "/usr/lib/wine/wine64"
        # Wine 8's own C library lacks functions that NumPy calls.
        libraries = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
        self.environment |= {"WINEDLLOVERRIDES": libraries, "WINEDEBUG": "-all", "USER": USER}
        self.environment |= {"WINESERVER": "/usr/lib/wine/wineserver64"}
        self._drive = drive = self.home / ".wine" / "drive_c"
        data = drive / "users" / USER / "AppData"
        self.program_folder = data / "Local" / "Programs" / "Kropki"
        self.menu_entry = data / "Roaming/Microsoft/Windows/Start Menu/Programs/Kropki.lnk"
        self.games = data / "Local" / "kropki" / "kropki.sqlite3"
        self.command = [self._wine, self.program_folder / "kropki.exe"]
        self.launcher = [self._wine, self.program_folder / "kropki-desktop.exe"]
        self._boot(drive / "windows" / "system32")

    def _boot(self, system):
        (self.home / ".wine").mkdir()
        # It stays up between programs, as a real Windows does.
        self.start(self.environment["WINESERVER"], "--foreground", "--persistent")
        self.start(self._wine, "winecfg", "-v", "win10", stderr=subprocess.DEVNULL).wait(600)
        create_environment(self.folder / "ucrt", "win-64", "ucrt")
        (system / "ucrtbase.dll").unlink()
        shutil.copy(self.folder / "ucrt" / "ucrtbase.dll", system)
        source = Path(__file__).with_name("bcryptprimitives.c")
        library = system / "bcryptprimitives.dll"
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", source, "-o", library], check=True)

    def install(self, status=0):
        self.run(self._wine, self.download, "/S", status=status)
        # Windows merges the user's file types into the machine's, but Wine does not.
        self.run(
            self._wine,
            "reg",
            "copy",
            r"HKCU\Software\Classes",
            r"HKLM\Software\Classes",
            "/s",
            "/f",
        )

    def uninstall(self):
        self.run(self._wine, self.program_folder / "uninstall.exe", "/S")

    def click_menu_entry(self):
        self.click_file(self.menu_entry)

    def click_file(self, file):
        self.start(self._wine, "start", self._windows_path(file))

    def _windows_path(self, file):
        if file.is_relative_to(self._drive):
            return str(PureWindowsPath("C:/", file.relative_to(self._drive)))
        return str(PureWindowsPath("Z:/", file))

    def close(self):
        self.start(self.environment["WINESERVER"], "--kill").wait()
        super().close()
