"""The engine as the builds compile it: the web app's in Pyodide, and both libraries for Linux."""

import platform
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.helpers import lacking
from tests.release import engine_trials
from tests.release.built_engine import (
    build_for_linux,
    in_pyodide,
    last_json,
    on_linux,
    unpack_web_app,
)

TRIALS = """
import json, sys
import engine_trials as trials
from kropki.engine import compiling, jit

in_browser = sys.platform == "emscripten"
compiling.warm_up()
print(json.dumps({
    "dots": trials.play_and_review_on_the_usual_sheet(),
    "memory": in_browser and memory_size(),
    "large": trials.moves_on_large_sheets(),
    "board": trials.board_against_referee(),
    "winners": trials.winners_against_level_one(threads=1 if in_browser else 2),
    "network": trials.network_outputs(),
    "library": jit.library._name,
}))
"""
EVERY_BUILD = pytest.mark.parametrize("build", ["wasm", "linux", "linux_without_avx2"])


def with_trials(folder):
    shutil.copy(engine_trials.__file__, folder)
    return folder


@pytest.fixture(scope="module")
def wasm(web_app, tmp_path_factory):
    folder = unpack_web_app(web_app, tmp_path_factory.mktemp("wasm"))
    return last_json(in_pyodide(with_trials(folder), TRIALS))


@pytest.fixture(scope="module")
def linux_folder(tmp_path_factory):
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("the Linux download is for x86-64")
    if not shutil.which("ld.lld"):
        lacking("compiling the engine ahead of time needs ld.lld on the PATH")
    return with_trials(build_for_linux(tmp_path_factory.mktemp("linux")))


@pytest.fixture(scope="module")
def linux(linux_folder):
    return last_json(on_linux(linux_folder, TRIALS))


@pytest.fixture(scope="module")
def linux_without_avx2(linux_folder):
    return last_json(on_linux(linux_folder, TRIALS, avx2=False))


@pytest.fixture
def found(request, build):
    return request.getfixturevalue(build)


@EVERY_BUILD
def test_the_board_agrees_with_the_referee_move_for_move(found):
    assert len(found["board"]) == len(engine_trials.KINDS_OF_GAME)
    for kind, (faults, captured) in found["board"].items():
        assert faults == [], kind
        assert captured, kind


@EVERY_BUILD
def test_both_searches_beat_the_first_level(found):
    assert found["winners"] == [[1]] * 5


@EVERY_BUILD
def test_the_network_gives_what_it_does_under_numba(found):
    expected = engine_trials.network_outputs()

    assert max(map(abs, expected)) > 1
    # Without fused multiply-add, a number may now and then round to the next level.
    assert np.abs(np.subtract(found["network"], expected)).mean() < 0.01


@EVERY_BUILD
def test_every_level_moves_on_the_usual_sheet_and_the_highest_on_larger_ones(found):
    assert found["dots"] == 8
    assert found["large"] == ["dot", "dot"]


def test_the_web_apps_engine_leaves_most_of_the_tabs_memory(wasm):
    assert wasm["memory"] < 130_000_000


def test_the_library_suits_the_processor(linux, linux_without_avx2):
    has_avx2 = {"avx2", "fma"} <= set(Path("/proc/cpuinfo").read_text().split())

    assert Path(linux["library"]).name == ("engine-avx2.so" if has_avx2 else "engine.so")
    assert Path(linux_without_avx2["library"]).name == "engine.so"


def test_a_record_of_the_wrong_kind_never_reaches_the_library(linux_folder):
    code = """
import json
from kropki.engine.board.scores import score_of
from kropki.engine.search.worker import Stats
try:
    score_of(Stats(), 1)
except TypeError as error:
    print(json.dumps(str(error)))
"""
    assert last_json(on_linux(linux_folder, code)) == "expected a Board, not a Stats"
