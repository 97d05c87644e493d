"""Dots, the game of enclosing on squared paper. Only the names in `__all__` are public."""

from kropki.rules.errors import IllegalMoveError
from kropki.rules.game import Game
from kropki.rules.move import Move

__all__ = ["Game", "IllegalMoveError", "Move"]
