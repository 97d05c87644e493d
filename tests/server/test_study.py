"""The study board's routes, for records that do not simply alternate, and for large files."""

import pytest

from tests.server.helpers import ok, refusal

SPORT = "RU[russian]"
TERRITORY = "RU[Punish=0,Holes=1,AddTurn=0,MustSurr=0,MinArea=0]"


def opened(person, text, **params):
    return person.post("/page/study/open", content=text.encode(), params=params)


def record_of(person, body):
    return ok(opened(person, f"(;GM[40]SZ[9]{body})"))["record"]


def play_on(person, record, **more):
    return person.post("/page/study/play-on", json={"record": record, "table": {}, **more})


@pytest.mark.parametrize("rules", [SPORT, TERRITORY], ids=["sport", "territory"])
@pytest.mark.parametrize(
    ("moves", "player"),
    [("", 1), (";B[cc]", 0), (";B[cc];PL[B]", None), (";B[cc];AW[dd]", None), (";B[cc];AW[dd]", 0)],
)
def test_a_table_plays_on_with_the_turn_that_was_shown(ann, rules, moves, player):
    record = record_of(ann, rules + moves)
    frames = ok(ann.post("/page/study/frames", json={"record": record}))["frames"]
    turn = frames[-1]["view"]["turn"] if player is None else player

    game = play_on(ann, record, player=player).json()["id"]

    assert ann.state(game)["turn"] == turn
    saved = ann.get(f"/api/games/{game}/record", params={"format": "sgf"}).text
    again = ok(opened(ann, saved))
    assert again["warnings"] == []
    assert ann.state(play_on(ann, again["record"]).json()["id"])["turn"] == turn


def test_a_paper_game_out_of_turn_is_refused_a_table(ann):
    record = record_of(ann, SPORT + ";B[cc];PL[B]") | {"rules": "paper", "options": {}}

    refused = play_on(ann, record)

    assert refusal(refused) == (422, "bad_record")
    assert "out of turn" in refused.json()["detail"]


def test_a_collection_is_listed_in_pages(ann):
    text = "".join(f"(;GM[40]SZ[9]PB[{number}])" for number in range(1, 2002))

    first, last = ok(opened(ann, text)), ok(opened(ann, text, skip=2000))

    assert (len(first["games"]), first["earlier"], first["later"]) == (500, None, 500)
    assert [game["names"][0] for game in last["games"]] == ["2001"]
    assert (last["earlier"], last["later"]) == (1500, None)


def test_frames_carry_marks_up_to_a_limit(ann):
    text = "(;GM[40]SZ[52]" + SPORT + ";B[cc]LB[dd:A]" + ";SL[aa:ZZ]" * 80 + ")"
    record = ok(opened(ann, text))["record"]

    frames = ok(ann.post("/page/study/frames", json={"record": record}))["frames"]

    assert [frame["marks"] for frame in frames[:2]] == [[], [["label", [3, 3], "A", None]]]
    assert (len(frames[2]["marks"]), frames[-1]["marks"]) == (52 * 52, None)
