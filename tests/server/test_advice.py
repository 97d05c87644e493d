"""What the page asks before a move, at a table and on the study board."""

import json

import pytest

from tests.helpers import FIXTURES
from tests.server.helpers import CAPTURE, RING, ok, play, points_of, refusal


def record(points=CAPTURE, **more):
    moves = [{"player": number % 2, "point": point} for number, point in enumerate(points)]
    heading = {"format": "kropki", "version": 1, "width": 5, "height": 5, "rules": "paper"}
    return heading | {"players": [{}, {}], "moves": moves} | more


def study(person, route, params=None, **body):
    return person.post(f"/page/study/{route}", params=params, json=body)


def test_a_draft_suggests_a_circuit_shows_it_and_changes_nothing(ann):
    game = ann.create(rules="territory")
    play(game, [ann], CAPTURE[:-1])
    before = ann.state(game)

    (suggested,) = ok(ann.ask(game, "draft", point=[1, 2]))["suggested"]
    drawn = ok(ann.ask(game, "draft", point=[1, 2], circuits=[suggested]))
    broken = ann.ask(game, "draft", point=[1, 2], circuits=[RING[:3]])

    assert sorted(suggested) == sorted(RING)
    assert (drawn["rings"], drawn["suggested"]) == ([0, [suggested]], [])
    assert refusal(broken) == (422, "circuit_jumps")
    assert ann.state(game) == before


def test_grounding_costs_what_it_said(ann):
    game = ann.create(rules="sport")
    play(game, [ann], [(2, 2), (0, 0)])

    cost = ok(ann.ask(game, "grounding"))
    ended = ok(ann.act(game, "ground", number=2))

    assert cost == {"scores": [0, 1], "winners": [1], "loose": [[2, 2]], "freed": 0}
    assert [player["score"] for player in ended["players"]] == cost["scores"]
    assert refusal(ann.ask(ann.create(), "grounding")) == (422, "no_grounding")


def test_a_count_proposes_pools_and_takes_others(ann):
    game = ann.create(rules="territory")
    play(game, [ann], CAPTURE)

    proposed = ok(ann.ask(game, "count"))

    assert (proposed["scores"], proposed["pools"][0]["player"]) == ([1, 0], 0)
    assert ok(ann.ask(game, "count", pools=[]))["scores"] == [0, 0]
    assert refusal(ann.ask(game, "count", pools=[[]])) == (422, "circuit_too_short")
    assert not ann.state(game)["over"]


def test_a_file_opens_as_a_record_or_a_list_of_games(ann):
    def opened(name, **params):
        content = (FIXTURES / "untidy" / name).read_bytes()
        return ann.post("/page/study/open", content=content, params=params)

    assert ok(opened("clean.sgf"))["record"]["moves"]
    assert len(ok(opened("collection-of-two-games.sgf"))["games"]) == 2
    assert ok(opened("collection-of-two-games.sgf", game=2))["record"]["moves"]
    assert refusal(opened("broken-truncated.sgf")) == (422, "bad_record")
    assert refusal(opened("clean.sgf", encoding="no-such")) == (422, "bad_record")


@pytest.mark.parametrize("route", ["open", "frames", "move", "draft", "play-on"])
def test_rubbish_gets_one_clear_message(ann, route):
    for content in (b"", b"\xff\x00\x01", b'{"a":' * 50_000, b'{"record": {"format": 1}}'):
        assert refusal(ann.post(f"/page/study/{route}", content=content)) == (422, "bad_record")


def test_frames_come_as_changes_and_stop_at_an_illegal_step(ann):
    whole = ok(study(ann, "frames", record=record([*CAPTURE, (1, 0)])))
    rest = ok(study(ann, "frames", {"known": 6}, record=record()))

    assert len(whole["frames"]) == 8
    assert "already a dot" in whole["fault"]
    assert [len(frame["rows"]) for frame in whole["frames"][:2]] == [5, 1]
    assert rest == {"frames": whole["frames"][6:], "fault": None}


def test_the_study_board_has_its_moves_judged(ann):
    by_hand = record(CAPTURE[:-1], rules="territory")

    step = ok(study(ann, "move", record=record(), turn={"point": [3, 3]}))
    taken = study(ann, "move", record=record(), turn={"point": [1, 0]})
    draft = ok(study(ann, "draft", record=by_hand, turn={"point": [1, 2]}))

    assert step == {"player": 1, "point": [3, 3]}
    assert (refusal(taken), taken.json()["point"]) == ((422, "taken"), [1, 0])
    assert len(draft["suggested"]) == 1


def test_a_study_is_exported(ann):
    def export(kind, depth):
        return study(ann, "export", {"format": kind, "line": 0, "depth": depth}, record=record())

    assert len(ok(export("json", 7))["moves"]) == 7
    assert export("svg", 2).text != export("svg", 7).text
    assert refusal(export("svg", 8)) == (422, "bad_record")


def test_a_table_plays_on_from_a_record_and_keeps_its_comments(ann):
    earlier = record()
    earlier["moves"][1]["comment"] = "too deep"

    game = ok(study(ann, "play-on", record=earlier, table={}))["id"]
    ok(ann.move(game, 7, 3, 3))

    assert points_of(ann.state(game)) == [*CAPTURE, (3, 3)]
    saved = json.loads(ann.get(f"/api/games/{game}/record").content)
    assert saved["moves"][1]["comment"] == "too deep"


def test_some_records_cannot_be_played_on(ann):
    for earlier, table, words in (
        (record(moves=[{"action": "finish"}]), {}, "over"),
        (record(), {"rated": True}, "rated"),
        (record(moves=[{"point": [0, 0], "comment": "x" * 2**21}]), {}, "2 MB"),
    ):
        assert words in study(ann, "play-on", record=earlier, table=table).json()["detail"]
    assert ok(ann.get("/api/games")) == []
