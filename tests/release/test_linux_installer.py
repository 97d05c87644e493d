"""The Linux archive's `install` and `uninstall`, on a stand-in for the archive."""

import shutil
import sys

import pytest

from tests.helpers import ROOT, need_extra

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is for Linux")


@pytest.fixture
def installer():
    need_extra("release", "resvg_py")
    from release.linux import installer

    return installer


@pytest.fixture
def local(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "Żaneta $5 100%"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return tmp_path / "Żaneta $5 100%" / ".local"


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "archive" / "lib").mkdir(parents=True)
    shutil.copy(ROOT / "release" / "linux" / "kropki.desktop", tmp_path / "archive" / "lib")
    (tmp_path / "archive" / "kropki").write_text("ours")
    return tmp_path / "archive"


def test_the_menu_entry_quotes_the_path_of_the_program(installer, archive, local, tmp_path):
    installer.install(archive)

    entry = (local / "share" / "applications" / "kropki.desktop").read_text(encoding="utf-8")
    assert rf'Exec="{tmp_path}/Żaneta \\$5 100%%/.local/lib/kropki/kropki-desktop" %f' in entry


def test_installing_again_leaves_nothing_of_the_old_version(installer, archive, local):
    installer.install(archive)
    (local / "lib" / "kropki" / "old.py").touch()

    installer.install(archive)
    installer.install(local / "lib" / "kropki")

    assert sorted(path.name for path in (local / "lib").glob("*/*")) == ["kropki", "lib"]
    assert (local / "bin" / "kropki").read_text() == "ours"


def test_the_games_and_another_kropki_command_are_left_alone(installer, archive, local):
    others = [local / "bin" / "kropki", local / "share" / "kropki" / "kropki.sqlite3"]
    for file in others:
        file.parent.mkdir(parents=True)
        file.write_text("theirs")

    installer.install(archive)
    installer.uninstall()

    assert [file.read_text() for file in others] == ["theirs", "theirs"]
    assert not (local / "lib" / "kropki").exists()
    assert not (local / "share" / "applications" / "kropki.desktop").exists()
