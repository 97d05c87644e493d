"""Dots, the game of enclosing on squared paper. Only the names in `__all__` are public."""

from kropki.engine.public import Engine
from kropki.records.errors import RecordError, RecordWarning
from kropki.records.library import load, save
from kropki.rules.errors import IllegalMoveError
from kropki.rules.game import Game
from kropki.rules.move import Move

__all__ = [
    "Engine",
    "Game",
    "IllegalMoveError",
    "Move",
    "RecordError",
    "RecordWarning",
    "load",
    "save",
]
