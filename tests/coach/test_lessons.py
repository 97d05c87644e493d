"""The page's lessons, before the referee."""

import json
from contextlib import contextmanager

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
WORDS = json.loads((WEB / "words/en.json").read_bytes())
STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
AROUND = STRAIGHT + DIAGONAL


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


def symbols(game):
    """The letter of each point in the game's diagram: A and B are live, a and b captive."""
    rows = [row.split() for row in str(game).splitlines()]
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


@contextmanager
def with_dot(game, point):
    game.play(point)
    yield
    game.undo()


def having(game, wanted):
    """The points after a dot on which `wanted(game)` holds."""
    found = set()
    for point in game.legal_moves():
        with with_dot(game, point):
            if wanted(game):
                found.add(tuple(point))
    return found


def beside(game, dot, steps=AROUND):
    return {(dot[0] + dx, dot[1] + dy) for dx, dy in steps} & set(game.legal_moves())


def last_dots(game):
    """The learner's and the rival's."""
    return [move.point for move in game.moves[-2:]]


def gaining_area(game):
    area = game.area[0]
    return having(game, lambda game: game.area[0] > area)


def capturing(dot):
    return lambda game: having(game, lambda game: symbols(game)[dot] == "b")


def straight_ahead(game):
    """Of Red's last dot, which has run from its one red neighbour."""
    x, y = last_dots(game)[1]
    (ahead,) = [(x - dx, y - dy) for dx, dy in STRAIGHT if symbols(game)[x + dx, y + dy] == "B"]
    return {ahead}


def only_exit(game):
    (way_out,) = beside(game, last_dots(game)[1], STRAIGHT)
    return {way_out}


def closing_reds_diamond(game):
    area = game.area[1]
    with with_dot(game, (0, 5)):
        return having(game, lambda game: game.area[1] >= area + 2)


def crossing_reds_diagonal(game):
    def crosses(x, y):
        corners = (((x + dx, y + dy), (x + dx, y), (x, y + dy)) for dx, dy in DIAGONAL)
        return any(list(map(symbols(game).get, square)) == [*"ABB"] for square in corners)

    return {point for point in game.legal_moves() if crosses(*point)}


def between_the_ways_out(game):
    one, other = (beside(game, way, STRAIGHT) for way in beside(game, (2, 2), STRAIGHT))
    return one & other


def building_a_house(game):
    """An empty ring, in which Red's next dot would be captured."""
    return having(game, lambda g: not g.captured[0] and having(g, lambda g: g.captured[0]))


def grounding_everything(game):
    def gives_up_nothing(game):
        with with_dot(game, next(p for p in game.legal_moves() if p.y == game.height - 1)):
            game.ground()
            lost = game.scores[1]
            game.undo()
        return lost == 0

    return having(game, gives_up_nothing)


# For each step: its words that set the task, and the points that do what they ask.
ASKED = {
    "first.1": ("on the marked point", lambda game: {(2, 2)}),
    "first.2": ("one next to your first", lambda game: beside(game, last_dots(game)[0])),
    "first.3": ("Make the smallest one: a triangle", gaining_area),
    "first.4": ("start to surround Red's lone dot", lambda game: beside(game, (3, 2))),
    "first.5": ("Come at it from below", lambda game: beside(game, (3, 2), [(0, 1)])),
    "first.6": ("the point that encloses it", capturing((3, 2))),
    "first.7": ("beside a territory makes it grow", gaining_area),
    "first.8": ("one dot from closing a diamond. Put your own dot there", closing_reds_diamond),
    "first.9": (
        "on the bottom edge, one step from your last",
        lambda game: {(x, y) for x, y in beside(game, last_dots(game)[0]) if y == game.height - 1},
    ),
    "first.10": ("Close one more circuit.", gaining_area),
    "cut.1": ("Step right through it", crossing_reds_diagonal),
    "cut.2": ("capture Red's top dot", capturing((3, 2))),
    "inside.1": ("round Red's territory", lambda game: having(game, lambda g: not g.area[1])),
    "edge.1": ("top edge looks trapped. Try to enclose it", lambda g: beside(g, (2, 0), STRAIGHT)),
    "edge.2": ("Capture the other red dot at the top", capturing((5, 1))),
    "ladder.1": (
        "Close the lower one",
        lambda game: {max(beside(game, (2, 2), STRAIGHT), key=lambda point: point[1])},
    ),
    "ladder.2": ("Block straight ahead", straight_ahead),
    "ladder.3": ("block straight ahead again", straight_ahead),
    "ladder.4": ("And once more", straight_ahead),
    "ladder.5": ("only one exit is left. Close it", only_exit),
    "net.1": ("between Red's two ways out", between_the_ways_out),
    "net.2": ("Red tries one way. Close it", only_exit),
    "net.3": ("Red tries the other. Close that too", only_exit),
    "house.1": ("It is a house. Build one", building_a_house),
    "house.2": ("a dot that captures something itself", capturing((7, 2))),
    "ground.1": ("Tie your ring to the edge", grounding_everything),
}
STEPS = [
    (name, number)
    for name, lesson in LESSONS.items()
    for number, step in enumerate(lesson["steps"], 1)
    if "play" in step
]


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_a_step_accepts_just_the_points_that_do_what_it_asks(name, number):
    words, right_points = ASKED[f"{name}.{number}"]
    step = LESSONS[name]["steps"][number - 1]

    accepted = {tuple(point) for point in [step["play"], *step.get("also", [])]}
    assert accepted == right_points(after(name, number - 1))
    assert words in WORDS[f"lesson.{name}.{number}"]


def test_the_first_game_is_won_by_far_whichever_circuit_the_learner_closes_last():
    kept = [step for step in STEPS if LESSONS[step[0]]["steps"][step[1] - 1].get("keep")]
    assert kept == [("first", 10)]
    closing, finishing = LESSONS["first"]["steps"][9:]
    assert {Point(*point).name(6) for point in closing["also"]} >= {"5-1", "4-2"}
    for point in closing["also"]:
        game = after("first", 9)
        take(game, closing | {"play": point})
        take(game, finishing)
        assert game.winners == [0]
        assert game.scores[0] >= 4 * game.scores[1]
