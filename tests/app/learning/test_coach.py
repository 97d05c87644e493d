"""Overlays, progress, the collection's puzzles, and who may have advice."""

import json

import pytest

from kropki import RecordError
from kropki.app.learning import progress
from kropki.app.learning.puzzles import refutation
from kropki.coach.puzzles.puzzle import COLLECTION
from kropki.rules.point import Point
from tests.app.helpers import (
    CAPTURE,
    play,
    refusal,
    request,
    seat_together,
)


def test_overlays_speak_of_the_table_or_of_the_study_board(ann):
    game = ann.create()
    play(game, [ann], CAPTURE[:6])

    danger = [{"point": [1, 1], "moves": 1}]
    assert ann.overlay(game, "danger") == danger
    assert ann.overlay(request(record=ann.record(game)), "danger") == danger
    assert ann.overlay(game, "why", (1, 1))["gap"] in ([[1, 2]], [[1, 3]])
    assert refusal(ann.overlay, game, "why", (9, 1)) == "off_sheet"


def test_nobody_gets_advice_on_a_rated_game_until_it_ends(host, ann, bob, cat):
    study, key = request(record=ann.record(ann.create())), "0" * 64
    game = seat_together(ann, bob, rated=True)

    assert {
        refusal(ann.call, host.app.reviews.begin, study, []),
        refusal(ann.call, host.app.reviews.advance, key, []),
        refusal(ann.call, host.app.mistakes.judge, key, 0, Point(0, 0)),
        refusal(ann.call, host.app.analysis.think, study, 0),
        refusal(ann.overlay, study, "links"),
        refusal(bob.overlay, game, "links"),
        refusal(cat.overlay, game, "links"),
    } == {"rated"}
    bob.act(game, "resign", seat=1)
    assert bob.overlay(game, "links") == []


def test_progress_is_each_visitors_own_and_has_a_limit(monkeypatch, host, ann, bob):
    monkeypatch.setattr(progress, "MAX_EXERCISES", 2)
    solve, exercises = host.app.progress.solve, host.app.progress.exercises
    for name in ("lesson:first", "puzzle:1", "lesson:first"):
        ann.call(solve, name)

    assert refusal(ann.call, solve, "puzzle:2") == "too_many_exercises"
    solved = [(entry["name"], entry["solved"]) for entry in ann.call(exercises)]
    assert solved == [("puzzle:1", True), ("lesson:first", True)]
    assert bob.call(exercises) == []


def test_a_wrong_try_at_a_puzzle_is_refuted(host, ann):
    first = json.loads(COLLECTION.read_bytes())[0]

    def refute(x, y, puzzle=first["id"]):
        return host.call(refutation, host.workers, ann.id, puzzle, [Point(x, y)])

    assert list(refute(0, 7)["line"]) == [(3, 6)]
    assert refusal(refute, 3, 3) == "taken"
    assert refusal(refute, 0, 7, "unknown") == "no_game"
    with pytest.raises(RecordError):
        refute(3, 6)
