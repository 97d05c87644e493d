"""Trying moves on the referee's sheet. Each function leaves the game as it found it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kropki.rules import paper, pockets
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.polygon import draw
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules
from kropki.rules.sheet import Sheet
from kropki.rules.suggestions import suggest


@contextmanager
def after(referee: Referee, move: Move) -> Iterator[None]:
    referee.replay(move)
    try:
        yield
    finally:
        referee.undo()


@contextmanager
def placing(sheet: Sheet, rules: Rules, cell: int, mark: int) -> Iterator[None]:
    """Show the sheet with one more dot, whoever is on turn, and with its enclosures made."""
    before = sheet.checkpoint()
    try:
        sheet.put_dot(cell, mark)
        (pockets.capture_around if rules.tournament else paper.enclose_around)(sheet, cell)
        yield
    finally:
        sheet.roll_back(before)


@contextmanager
def rings_drawn(referee: Referee, players: Iterable[int]) -> Iterator[None]:
    """Show the sheet as if these players, in this order, had drawn every ring that they could."""
    sheet = referee.sheet
    before = sheet.checkpoint()
    try:
        for player in players if referee.rules.by_hand else ():
            for ring in suggest(sheet, referee.rules, player):
                draw(sheet, ring)
        yield
    finally:
        sheet.roll_back(before)


def with_circuits(referee: Referee, point: Point) -> Move:
    """A dot for the player on turn, with every circuit that they could then draw by hand."""
    with referee.trying(point, ()):
        rings = suggest(referee.sheet, referee.rules, referee.turn) if referee.rules.by_hand else ()
    return Move(point, tuple(map(referee.sheet.circuit, rings)), player=referee.turn)
