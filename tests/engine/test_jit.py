"""The narrow interface between Python and the compiled engine."""

import json
import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages
from typing import get_type_hints

import kropki.engine
from kropki.engine import jit
from kropki.engine.record import Record

ENTRIES = {
    "bench._play_random_games",
    "board.captures._list_captures",
    "board.captures.try_dot",
    "board.position._lay_out",
    "board.position.close_rings",
    "board.scores.ground_lead",
    "board.scores.loose_dots",
    "board.scores.score_of",
    "board.state.unmake",
    "classic.simulation.simulate",
    "eval.network.evaluate",
    "eval.planes.encode_position",
    "eval.planes.encode_view",
    "search.learned_simulation.simulate",
    "search.tree.reuse_subtree",
    "search.worker.count_owners",
    "tactics.threats.advance",
    "tactics.threats.find_threats",
    "tactics.ways.find_bottlenecks",
    "tactics.ways.find_ways",
}
PLAY_EVERY_KIND_OF_GAME = """
import json
from kropki.engine import bench, compiling, jit, warmup

def signatures():
    return {name: len(entry.signatures) for name, entry in jit.entries.items()}

compiling.warm_up()
warmup.warm_up_classic()
before = signatures()
bench.EFFORT = 2
bench.signature()
print(json.dumps([before, signatures()]))
"""


def test_the_entry_points_are_these_and_take_only_records_and_numbers():
    for module in walk_packages(kropki.engine.__path__, "kropki.engine."):
        import_module(module.name)
    entries = {
        name.removeprefix("kropki.engine."): get_type_hints(entry.py_func)
        for name, entry in jit.entries.items()
        if name.startswith("kropki.engine.")
    }

    assert set(entries) == ENTRIES
    for hints in entries.values():
        assert hints.pop("return") in (int, float, type(None))
        assert all(hint in (int, float) or issubclass(hint, Record) for hint in hints.values())


def test_after_the_warm_up_no_game_compiles_or_loads_anything():
    command = [sys.executable, "-c", PLAY_EVERY_KIND_OF_GAME]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    before, after = json.loads(done.stdout)

    assert before == after
    assert max(after.values()) == 1
