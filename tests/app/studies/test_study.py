"""The study board: files, positions, new moves, and playing on."""

import json

import pytest

from kropki import RecordError
from kropki.app.studies import board, files
from kropki.records.record import Address
from tests.app.helpers import CAPTURE, points_of, refusal, request
from tests.helpers import FIXTURES

SPORT = "RU[russian]"
TERRITORY = "RU[Punish=0,Holes=1,AddTurn=0,MustSurr=0,MinArea=0]"


def record(points=CAPTURE, **more):
    moves = [{"player": number % 2, "point": point} for number, point in enumerate(points)]
    heading = {"format": "kropki", "version": 1, "width": 5, "height": 5, "rules": "paper"}
    return heading | {"players": [{}, {}], "moves": moves} | more


def opened(content, game=None, encoding=None, skip=0):
    return json.loads(files.open_file(content, game, encoding, skip))


def record_of(body, size=9):
    return opened(f"(;GM[40]SZ[{size}]{body})".encode())["record"]


def frames(record, known=0):
    return json.loads(board.frames(request(record=record), known))


def test_a_file_opens_as_a_record_or_a_list_of_games():
    clean, two, cut = (
        (FIXTURES / "untidy" / f"{name}.sgf").read_bytes()
        for name in ("clean", "collection-of-two-games", "broken-truncated")
    )

    assert opened(clean)["record"]["moves"]
    assert len(opened(two)["games"]) == 2
    assert opened(two, game=2)["record"]["moves"]
    with pytest.raises(RecordError):
        opened(cut)
    with pytest.raises(RecordError, match="encoding"):
        opened(clean, encoding="no-such")


def test_a_collection_is_listed_in_pages():
    text = "".join(f"(;GM[40]SZ[9]PB[{number}])" for number in range(1, 2002)).encode()

    first, last = opened(text), opened(text, skip=2000)

    assert (len(first["games"]), first["earlier"], first["later"]) == (500, None, 500)
    assert [game["names"][0] for game in last["games"]] == ["2001"]
    assert (last["earlier"], last["later"]) == (1500, None)


def test_frames_come_as_changes_and_stop_at_an_illegal_step():
    whole, rest = frames(record([*CAPTURE, (1, 0)])), frames(record(), known=6)

    assert len(whole["frames"]) == 8
    assert whole["fault"]["code"] == "taken"
    assert [len(frame["rows"]) for frame in whole["frames"][:2]] == [5, 1]
    assert rest == {"frames": whole["frames"][6:], "fault": None}


def test_new_moves_are_judged():
    by_hand = record(CAPTURE[:-1], rules="territory")

    step = board.try_move(request(record=record(), turn={"point": [3, 3]}))
    draft = board.draft(request(record=by_hand, turn={"point": [1, 2]}))

    assert json.loads(step) == {"player": 1, "point": [3, 3]}
    assert len(json.loads(draft)["suggested"]) == 1
    assert refusal(board.try_move, request(record=record(), turn={"point": [1, 0]})) == "taken"


def test_a_study_is_exported():
    def export(kind, depth):
        return files.export(request(record=record()), kind, Address(0, depth), False)

    assert len(json.loads(export("json", 7))["moves"]) == 7
    assert export("svg", 2) != export("svg", 7)
    with pytest.raises(RecordError, match="no such position"):
        export("svg", 8)


def test_a_table_plays_on_from_a_record_and_keeps_its_comments(host, ann):
    earlier = record()
    earlier["moves"][1]["comment"] = "too deep"

    game = ann.play_on(earlier)
    host.restart()
    ann.move(game, 7, 3, 3)

    assert points_of(ann.state(game)) == [*CAPTURE, (3, 3)]
    assert ann.record(game)["moves"][1]["comment"] == "too deep"


@pytest.mark.parametrize("rules", [SPORT, TERRITORY], ids=["sport", "territory"])
@pytest.mark.parametrize(
    ("moves", "player"),
    [("", 1), (";B[cc]", 0), (";B[cc];PL[B]", None), (";B[cc];AW[dd]", None), (";B[cc];AW[dd]", 0)],
)
def test_a_table_plays_on_with_the_turn_that_was_shown(ann, rules, moves, player):
    earlier = record_of(rules + moves)
    turn = frames(earlier)["frames"][-1]["view"]["turn"] if player is None else player

    game = ann.play_on(earlier, player=player)

    assert ann.state(game)["turn"] == turn
    again = opened(ann.export(game, "sgf")[0])
    assert again["warnings"] == []
    assert ann.state(ann.play_on(again["record"]))["turn"] == turn


def test_some_records_cannot_be_played_on(ann):
    out_of_turn = record_of(SPORT + ";B[cc];PL[B]") | {"rules": "paper", "options": {}}
    for earlier, table, words in (
        (record(moves=[{"action": "finish"}]), {}, "over"),
        (record(), {"rated": True}, "rated"),
        (record(moves=[{"point": [0, 0], "comment": "x" * 2**21}]), {}, "2 MB"),
        (out_of_turn, {}, "out of turn"),
    ):
        with pytest.raises(RecordError, match=words):
            ann.play_on(earlier, table=table)
    assert ann.games() == []
