"""Self-play games, as a source of positions."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from kropki.engine.player import Player
from kropki.rules.move import Move
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import new_settings

SIDES = (8, 8, 8, 9, 9, 9, 10, 10, 11, 12)
LEVELS = (2, 3, 4, 4, 4)
"""Weak enough to leave chances, and strong enough to build natural shapes."""
EFFORT = 5000
RANDOM_MOVES = 4
MIN_MOVES, MAX_MOVES = 8, 44
"""Earlier there is nothing to find, and later the sheet is too crowded to read on a phone."""


def positions(rules: str, random: Random) -> Iterator[tuple[Referee, Point]]:
    """Each position of one game, with the point that the engine chose there."""
    side = random.choice(SIDES)
    referee = Referee(new_settings(side, side, rules_named(rules), 2, opening="cross"))
    players = [Player(random.choice(LEVELS), seed=random.getrandbits(31)) for _ in range(2)]
    sheet = referee.sheet
    middle = [
        point
        for cell in sheet.cells()
        if not sheet.control[cell] and 2 <= min(point := sheet.point(cell)) <= max(point) < side - 2
    ]
    for point in random.sample(middle, RANDOM_MOVES):
        referee.play(Move(point))
    while len(referee.moves) <= MAX_MOVES and sheet.free > side * side // 3:
        move = players[referee.turn].choose(referee, math.inf, effort=EFFORT, dots_only=True)
        assert move.point
        if len(referee.moves) >= MIN_MOVES:
            yield _with_first_player_on_turn(referee), move.point
        referee.play(move)


def _with_first_player_on_turn(referee: Referee) -> Referee:
    """A copy, with the colours swapped if need be, so that the solver always has the same one."""
    settings = referee.settings
    if referee.turn:
        setup = tuple(StartDot(1 - player, point) for player, point in settings.setup)
        settings = replace(settings, setup=setup, first=1)
    return Referee(settings, (Move(move.point) for move in referee.moves))
