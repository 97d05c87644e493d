"""What the editor asks of the referee: a position as a set-up, and the possible results."""

import json
from random import Random

import pytest

import kropki
from kropki.app.studies import editing, files
from kropki.records.record import Address
from tests.app.helpers import CAPTURE, request
from tests.app.studies.test_study import SPORT, TERRITORY, frames, opened, record, record_of

RING = ";B[ba];W[bb];B[ab];W[ee];B[cb];W[ff];B[bc.baabbccbba]"


def reopened(data, kind):
    return opened(files.export(request(record=data), kind, Address(0, 0), False))


def last_view(data):
    return frames(data)["frames"][-1]["view"]


def as_setup(data, **more):
    return json.loads(editing.as_setup(request(record=data, **more)))


def endings(data):
    return json.loads(editing.endings(request(record=data)))


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_a_set_up_from_a_game_has_its_position_or_says_that_it_differs(rules):
    exact = 0
    for seed in range(20):
        game, random = kropki.Game(7, 7, rules=rules), Random(seed)
        while len(game.moves) < 31 and not game.over:
            game.play(*random.choice(game.legal_moves()))
        points = [move.point for move in game.moves]
        data = record(points, width=7, height=7, rules=rules)

        answer = as_setup(data)

        assert answer["record"]["moves"] == []
        if answer["exact"]:
            exact += 1
            assert last_view(reopened(answer["record"], "sgf")["record"]) == last_view(data)
    assert exact >= 18


def test_a_set_up_keeps_a_tournament_games_rings_but_not_those_drawn_on_paper():
    tournament = record_of(TERRITORY + RING)
    on_paper = tournament | {"rules": "paper", "options": {"lines": "by-hand"}}

    answer = as_setup(tournament)

    assert answer["exact"]
    assert last_view(reopened(answer["record"], "sgf")["record"]) == last_view(tournament)
    assert last_view(as_setup(tournament, player=0)["record"])["turn"] == 0
    assert not as_setup(on_paper)["exact"]


@pytest.mark.parametrize(
    ("data", "kinds"),
    [
        (record(), {"finish", "resign", "timeout"}),
        (record(CAPTURE[:2], players=[{}] * 3), {"finish"}),
        (record_of(SPORT + "RE[W+R];B[cc]"), {"finish", "resign", "timeout", "ground", "verdict"}),
        (record_of(TERRITORY + RING), {"finish", "resign", "timeout", "verdict"}),
    ],
    ids=["paper", "three", "sport", "territory"],
)
def test_each_result_that_is_offered_survives_a_file(data, kinds):
    answer = endings(data)
    played = data["moves"][: answer["at"]]
    unfinished, *others = answer["endings"]

    assert all("point" in step for step in played)
    assert unfinished == {"move": None, "outcome": None}
    assert {ending["move"]["action"] for ending in others} == kinds
    for ending in others:
        ended = data | {"moves": [*played, ending["move"]]}
        assert endings(ended) == answer
        for kind in ("json", "sgf")[: 1 + (len(data["players"]) == 2)]:
            again = reopened(ended, kind)
            assert again["warnings"] == []
            view = last_view(again["record"])
            assert view["winners"] == ending["outcome"]["winners"]
            assert view["ending"] == ending["outcome"]["ending"]


def test_a_start_dot_is_refused_by_the_move_that_it_makes_illegal_in_any_line():
    # The last variation is illegal as it came, and that bars no edit.
    data = record_of(SPORT + ";B[aa](;W[bb])(;W[cc];B[dd])(;W[aa];B[ee])")

    def check(*point):
        setup = [{"player": 0, "point": point}]
        return editing.check_edit(request(record=data | {"setup": setup}, former_setup=[]))

    assert check(4, 4) == check(0, 4) == "{}"
    with pytest.raises(kropki.RecordError, match=r"^move 2: there is already a dot"):
        check(1, 1)
    with pytest.raises(kropki.RecordError, match=r"^inside a variation: move 3: there is already"):
        check(3, 3)
