"""Positions from diagrams, random games, and the things that a test may lack."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st

from kropki import Game
from kropki.rules.game import referee_of
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS, rules_named
from kropki.rules.settings import Settings
from kropki.rules.suggestions import suggest

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
REFERENCE = ROOT.parent / "shared"


def lacking(reason):
    """Skip for a user, but fail in CI, which must have everything."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need_extra(extra, module):
    if not find_spec(module):
        lacking(f"the extra `{extra}` is not installed: run `uv run --all-extras pytest`")


def reference(name):
    """A clone has no such folder, even in CI. But one that is there must be whole."""
    if not REFERENCE.is_dir():
        pytest.skip(f"the reference data {name} is not distributed with the project")
    if not (REFERENCE / name).exists():
        lacking(f"{REFERENCE} lacks the reference data {name}")
    return REFERENCE / name


def grid(text):
    return [line.split() for line in text.strip().splitlines()]


def orientations(text):
    """A diagram in its eight turns and reflections."""
    rows = grid(text)
    for _ in range(4):
        rows = [list(row) for row in zip(*reversed(rows), strict=True)]
        for shown in (rows, rows[::-1]):
            yield "\n".join(" ".join(row) for row in shown)


def find(text, symbol):
    (point,) = (
        Point(x, y) for y, row in enumerate(grid(text)) for x, s in enumerate(row) if s == symbol
    )
    return point


def from_diagram(text, rules="paper", *, turn=0, players=2, **options):
    """A game whose start dots are the capitals A, B, C… All other symbols are free points."""
    rows = grid(text)
    setup = tuple(
        StartDot(ord(symbol) - ord("A"), Point(x, y))
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol.isupper()
    )
    chosen = rules_named(rules, **options)
    game = Game()
    game._referee = Referee(Settings(len(rows[0]), len(rows), chosen, ("",) * players, setup, turn))
    return game


def shows(game, text):
    return grid(str(game)) == grid(text)


def state(game):
    """All that a player could tell about a game."""
    sheet = referee_of(game).sheet
    figures = (game.turn, game.over, game.area, game.captured, game.scores, game.winners)
    drawn = (bytes(sheet.square_corners), bytes(sheet.diagonals), list(sheet.rings), sheet.free)
    return str(game), game.moves, game.names, game.rules, figures, drawn


def suggested_circuits(game, point):
    """What the program would offer to the player on turn after a dot on `point`."""
    referee = referee_of(game)
    sheet = referee.sheet
    before = sheet.checkpoint()
    sheet.put_dot(sheet.cell(point), game.turn + 1)
    circuits = [sheet.circuit(ring) for ring in suggest(sheet, referee.rules, game.turn)]
    sheet.roll_back(before)
    return circuits


def play_at_random(game, random):
    """One move of any kind that the rules allow, most often a dot."""
    rules, luck = referee_of(game).rules, random.random()
    if luck < 0.01:
        game.resign()
    elif luck < 0.02:
        game.finish()
    elif luck < 0.03 and rules.grounding:
        game.ground()
    elif luck < 0.1 and rules.passing:
        game.pass_turn()
    else:
        point = random.choice(game.legal_moves())
        circuits = suggested_circuits(game, point) if rules.by_hand else []
        game.play(point, circuits=[circuit for circuit in circuits if random.random() < 0.5])


@st.composite
def games(draw, rules=tuple(RULE_SETS), max_players=8):
    """Games with any options, stopped at any stage."""
    name = draw(st.sampled_from(rules))
    if not RULE_SETS[name].tournament:
        players = draw(st.sampled_from([n for n in (2, 2, 2, 3, 4, 8) if n <= max_players]))
        options = {"lines": draw(st.sampled_from(["automatic", "by-hand"]))}
    else:
        players = 2
        options = {
            "komi": draw(st.sampled_from([0, 0.5, -1.5, 2])),
            "extra_turn": draw(st.booleans()),
            "passing": draw(st.booleans()),
        }
    width, height = draw(st.integers(3, 9)), draw(st.integers(3, 9))
    if players == 2 and min(width, height) >= 4:
        options["opening"] = draw(st.sampled_from(["empty", "cross"]))
    names = draw(st.lists(st.text(max_size=12), min_size=players, max_size=players))
    game = Game(width, height, name, players, names=names, **options)
    random = Random(draw(st.integers(0, 2**32)))
    for _ in range(random.randrange(2 * width * height)):
        if not game.over:
            play_at_random(game, random)
    return game


def run_kropki(*arguments, **options):
    """The command, in a process of its own."""
    command = [sys.executable, "-m", "kropki", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
