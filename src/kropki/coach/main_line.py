"""Going back and forth along the main line of a record."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kropki.records.record import Record
from kropki.records.replay import position
from kropki.rules.move import Move
from kropki.rules.referee import Referee


class Turn(NamedTuple):
    number: int
    """The move number that players see. Dots that a file has as one move share it."""
    depth: int
    """The index of its step in the main line."""
    played: int
    """How many entries `Referee.moves` has before it."""
    move: Move


class MainLine:
    def __init__(self, record: Record) -> None:
        self._referee = position(record)
        self._moves = list(self._referee.moves)
        self.players = record.settings.players
        self.turns: list[Turn] = []
        """What players chose, without start dots, resignations and declared results."""
        number = played = 0
        for depth, step in enumerate(record.main_line):
            if step.move:
                number += step.numbered
                if step.numbered or (number and step.move.point and not step.implied):
                    self.turns.append(Turn(number, depth, played, self._moves[played]))
                played += 1

    @contextmanager
    def before(self, turn: Turn) -> Iterator[Referee]:
        """The position before a turn, with its player to move: colours need not alternate."""
        referee = self._referee
        while len(referee.moves) > turn.played:
            referee.undo()
        for move in self._moves[len(referee.moves) : turn.played]:
            referee.replay(move)
        usual = referee.turn
        referee.turn = usual if turn.move.player is None else turn.move.player
        try:
            yield referee
        finally:
            referee.turn = usual
