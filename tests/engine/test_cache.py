"""The compile cache on a rough machine. One small function stands for the engine."""

import os
import subprocess
import sys
import time

import pytest

from kropki.engine import cache, compiling

DAY = 24 * 3600
PROGRAM = """
from kropki.engine.jit import entry

@entry
def double(number):
    return 2 * number

print(double(21), "compiled" if double.stats.cache_misses else "loaded")
"""
NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The usual cache and the temporary folder, both empty, here and in new processes."""
    usual, temporary = tmp_path / "cache", tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(usual))
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    return usual, temporary


@pytest.fixture
def run(folders, tmp_path):
    def run(prelude=""):
        (tmp_path / "program.py").write_text(prelude + PROGRAM)
        command = [sys.executable, "-B", tmp_path / "program.py"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.stderr == ""
        return done.stdout.strip()

    return run


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_a_file_that_was_cut_short_is_compiled_again_and_mended(folders, run):
    assert run() == "42 compiled"
    for file in files_in(folders[0]):
        os.truncate(file, file.stat().st_size // 2)

    assert [run(), run()] == ["42 compiled", "42 loaded"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], flip_a_bit])
def test_a_damaged_file_counts_as_missing(folders, damage):
    cache.write("code", b"x" * 1000)
    cache.write(compiling.INDEX, b"code")
    assert compiling.is_compiled()

    (file,) = folders[0].rglob("code")
    file.write_bytes(damage(file.read_bytes()))

    assert cache.read("code") is None
    assert not compiling.is_compiled()


@posix_only
def test_with_no_room_on_the_disk_it_runs_and_leaves_no_file(folders, run):
    assert run(NO_ROOM) == "42 compiled"
    assert files_in(folders[0]) == files_in(folders[1]) == []


def test_a_cache_that_cannot_be_written_has_one_substitute_that_is_used_again(folders, run):
    usual, temporary = folders
    usual.touch()

    assert [run(), run()] == ["42 compiled", "42 loaded"]
    assert len(list(temporary.iterdir())) == 1


@posix_only
def test_a_substitute_that_others_can_write_is_not_used(folders):
    usual, temporary = folders
    usual.touch()
    cache.write("first", b"code")
    assert cache.read("first") == b"code"

    next(temporary.iterdir()).chmod(0o777)
    cache.write("second", b"code")

    assert cache.read("first") is None
    assert [file.name for file in files_in(temporary)] == ["first"]


def test_only_our_own_folders_that_nothing_has_used_for_a_month_are_pruned(folders):
    usual, _ = folders
    cache.write("code", b"code")
    (current,) = usual.iterdir()
    abandoned, recent, released = (usual / f"engine-{digit * 16}" for digit in "012")
    foreign = usual / "engine-of-another-program"
    for folder, days in (
        (current, 40),
        (abandoned, 40),
        (recent, 20),
        (released, 40),
        (foreign, 40),
    ):
        folder.mkdir(exist_ok=True)
        (folder / "ready").touch()
        then = time.time() - days * DAY
        for path in (folder, folder / "ready"):
            os.utime(path, (then, then))
    (released / "ready").touch()

    cache.prune()

    assert set(usual.iterdir()) == {current, recent, released, foreign}
    assert current.stat().st_mtime > time.time() - DAY


def test_a_compilation_tells_its_progress_and_a_load_says_nothing(tmp_path, monkeypatch):
    """In a copy of the real cache, of which one file is lost."""
    compiling.warm_up()
    index = cache.read(compiling.INDEX)
    kept = {name: cache.read(name) for name in index.decode().split() if "_lay_out" not in name}
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    for name, data in (kept | {compiling.INDEX: index}).items():
        cache.write(name, data)

    def heard():
        code = "from kropki.engine.compiling import warm_up; warm_up(print)"
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
        return list(map(float, done.stdout.split()))

    shares = heard()

    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == sorted(shares)
    assert len(set(shares)) > 4
    assert heard() == []


def test_a_terminal_gets_a_line_for_each_tenth(monkeypatch):
    shares, lines = (0, 0.04, 0.13, 0.19, 0.55, 0.99, 1), []
    monkeypatch.setattr(compiling, "warm_up", lambda progress: list(map(progress, shares)))

    compiling.warm_up_aloud(lines.append)

    assert [line.split()[-1] for line in lines] == ["0%", "10%", "50%", "90%", "100%"]
