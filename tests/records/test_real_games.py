"""Records from the sites and programs, against figures worked out elsewhere."""

import json

import pytest

from kropki.records.files import read_record, write_record
from kropki.records.record import count_moves
from kropki.records.replay import position
from kropki.rules.grounding import captures_after_grounding
from kropki.rules.pools import count_pools
from tests.helpers import reference


def pair(figures):
    return [figures["B"], figures["W"]]


def check(record, known):
    referee = position(record)
    assert (record.settings.width, record.settings.height) == (known["width"], known["height"])
    assert count_moves(record.main_line) == known["moves"]
    assert "BW"[record.settings.first] == known["first"]
    assert referee.sheet.captured == pair(known["captured"])
    assert not record.warnings
    if known["result"] and known["result"][0] in "BW":
        assert referee.outcome.winners == ("BW".index(known["result"][0]),)
    if territory := known.get("territory"):
        count = count_pools(referee.sheet, referee.moves[-1].circuits, referee.turn)
        assert count.captured == pair(territory["captured"])
        assert (count.free, count.neutral) == (pair(territory["free"]), territory["neutral"])
        assert referee.scores[0] - referee.scores[1] == territory["margin_for_B"]
    if grounding := known.get("grounding"):
        grounder = "BW".index(grounding["by"])
        assert (referee.moves[-1].action, referee.moves[-1].player) == ("ground", grounder)
        assert referee.scores == pair(grounding["captured"])
        then = position(record, record.after_move(grounding["after_moves"]))
        assert captures_after_grounding(then.sheet, grounder) == pair(grounding["captured"])


@pytest.mark.parametrize("formats", [(), ("json", "sgf")], ids=["as written", "converted"])
def test_every_real_game_gives_its_known_figures(formats, tmp_path, subtests):
    folder = reference("games")
    expected = json.loads((folder / "expected.json").read_bytes())
    assert len(expected) >= 42
    for name, known in expected.items():
        with subtests.test(name):
            original = record = read_record(folder / name)
            for kind in formats:
                write_record(record, tmp_path / f"game.{kind}")
                record = read_record(tmp_path / f"game.{kind}")
            check(record, known)
            assert (record.lines, record.comment) == (original.lines, original.comment)
            assert record.sgf == original.sgf
