"""The page's lessons, before the referee."""

import json

import pytest

from kropki import Game
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import Settings
from tests.helpers import ROOT

WEB = ROOT / "src" / "kropki" / "web"
LESSONS = {lesson["id"]: lesson for lesson in json.loads((WEB / "learn/lessons.json").read_bytes())}


def start(name):
    """As the page lays a diagram out: captives first, then the rival's dots, then the learner's."""
    rows = [row.split() for row in LESSONS[name]["diagram"]]
    setup = tuple(
        StartDot(int(wanted == "B"), Point(x, y))
        for wanted in "aBA"
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol == wanted
    )
    game, rules = Game(), rules_named(LESSONS[name]["rules"])
    game._referee = Referee(Settings(len(rows[0]), len(rows), rules, ("", ""), setup))
    return game


def take(game, step):
    assert game.turn == 0
    if "action" in step:
        getattr(game, step["action"])()
    else:
        game.play(step["play"])
    if "reply" in step:
        game.play(step["reply"])


def after(name, steps):
    game = start(name)
    for step in LESSONS[name]["steps"][:steps]:
        take(game, step)
    return game


def capturing_points(game):
    found = []
    for point in game.legal_moves():
        mover, before = game.turn, game.captured
        game.play(point)
        if game.captured[mover] > before[mover]:
            found.append(list(point))
        game.undo()
    return found


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_legal_and_reaches_the_scores_that_it_speaks_of(name):
    game, steps = start(name), LESSONS[name]["steps"]
    assert "scores" in steps[-1]
    for step in steps:
        take(game, step)
        assert game.scores == step.get("scores", game.scores)


@pytest.mark.parametrize("name", ["first", "ground"])
def test_the_learner_wins(name):
    assert after(name, None).winners == [0]


def test_red_starts_with_a_territory_and_a_captive_to_lose():
    assert (start("inside").area, start("inside").captured) == ([0, 2], [0, 1])


@pytest.mark.parametrize(("name", "steps"), [("ladder", range(4)), ("net", [1])])
def test_red_runs_to_the_very_point_that_would_capture(name, steps):
    for number in steps:
        game, step = after(name, number), LESSONS[name]["steps"][number]
        game.play(step["play"])
        game.play(0, 0)
        assert step["reply"] in capturing_points(game)


def test_no_reply_escapes_the_net():
    game = start("net")
    game.play(LESSONS["net"]["steps"][0]["play"])

    def blue_captures_within(moves):
        if capturing_points(game):
            return True
        for point in ((3, 2), (2, 3), (4, 2), (2, 4)) if moves > 1 else ():
            if point in game.legal_moves():
                game.play(point)
                wins = all_replies_lose(moves - 1)
                game.undo()
                if wins:
                    return True
        return False

    def all_replies_lose(moves):
        for reply in game.legal_moves():
            if 1 <= min(reply) <= max(reply) <= 4:
                game.play(reply)
                loses = blue_captures_within(moves)
                game.undo()
                if not loses:
                    return False
        return True

    assert all_replies_lose(2)


def test_grounding_at_once_would_lose():
    game = start("ground")
    game.ground()
    assert game.winners == [1]
