"""Live analysis: what it finds, and how it follows the study board and makes way for games."""

import json
from random import Random

import pytest

import kropki
from kropki import RecordError
from kropki.app.learning.live_jobs import Follower
from kropki.app.limits import MAX_RECORD_BYTES
from kropki.app.studies.board import continued
from kropki.records.native import from_data
from tests.app.helpers import CAPTURE, against, play, refusal, request


def think(person, record, **more):
    return person.call(person.app.analysis.think, request(record=record, **more), 0)


def test_the_findings_are_for_the_player_on_turn_and_exact_at_the_end(ann):
    game = ann.create(rules="sport")
    play(game, [ann], CAPTURE[:6])

    for player in (0, 1):
        found = think(ann, ann.record(game), player=player)
        best = found["choices"][0]
        assert best["line"][0] == {"point": best["point"], "player": player}
        assert sum(found["win"]) == pytest.approx(1)

    ann.act(game, "resign", seat=0)
    found = think(ann, ann.record(game))
    assert (found["status"], found["win"], found["choices"]) == ("found", [0, 1], [])


def test_a_bad_question_is_refused_and_spoils_no_later_one(ann):
    game = ann.create()
    play(game, [ann], CAPTURE[:2])
    record = ann.record(game)

    with pytest.raises((RecordError, kropki.IllegalMoveError), match="already"):
        think(ann, record | {"moves": record["moves"] * 2})
    assert refusal(ann.call, ann.app.analysis.think, bytes(MAX_RECORD_BYTES + 1), 0) == "too_large"
    assert think(ann, record)["choices"][0]["line"][0]["player"] == 0


def test_analysis_waits_while_a_game_has_the_engine(host, ann, bob):
    record, game = ann.record(ann.create()), bob.create(seats=against(2))
    host.engine.held = True
    bob.move(game, 0, 0, 0)

    assert think(ann, record) == {"status": "waiting"}
    host.release_engine()
    assert think(ann, record)["status"] == "found"


@pytest.mark.parametrize("rules", ["paper", "sport", "territory"])
def test_following_the_board_gives_the_positions_of_a_full_replay(rules):
    random, follower, records = Random(0), Follower(), []
    for side in (5, 5, 5, 6):
        game = kropki.Game(side, side, rules)
        game.play(2, 2)
        while not game.over:
            game.play(random.choice(game.legal_moves()))
        records.append(json.loads(kropki.dumps(game, "json")))

    def state(referee):
        return referee.moves, referee.turn, referee.scores, referee.outcome, referee.sheet.control

    for _ in range(100):
        whole, player = random.choice(records), random.choice([None, 0, 1])
        moves = whole["moves"][: random.randrange(len(whole["moves"]) + 3)]
        record = whole | {"moves": moves}
        question = request(record=record, player=player)
        # A replay that was stopped half way must leave the follower sound.
        follower.position(question, lambda: random.random() < 0.1)

        followed = follower.position(question, lambda: False)
        assert state(followed) == state(continued(from_data(record), player))
