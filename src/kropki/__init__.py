"""Dots, the game of enclosing on squared paper. Only the names in `__all__` are public."""

from kropki.engine.public import Engine
from kropki.records.errors import RecordError, RecordWarning
from kropki.records.library import Game, dumps, load, load_all, loads, save
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move

__all__ = [
    "Engine",
    "Game",
    "IllegalMoveError",
    "Move",
    "RecordError",
    "RecordWarning",
    "dumps",
    "load",
    "load_all",
    "loads",
    "save",
]
