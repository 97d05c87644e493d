"""`kropki.Engine`, which loads the compiled engine only when one is made."""

from kropki.rules.game import BaseGame, referee_of
from kropki.rules.move import Move


class Engine:
    """The computer player, from level 1 for a child to level 8. Bad settings raise ValueError.

    The first move in a new installation also compiles the engine, which takes under a minute.
    Only level 8 uses more than one thread. An Engine serves one caller at a time.
    """

    def __init__(self, level: int = 8, threads: int = 1, *, seed: int | None = None) -> None:
        from kropki.engine.player import Player

        self._player = Player(level, threads, seed)

    def choose(self, game: BaseGame, seconds: float = 1.0, *, effort: int | None = None) -> Move:
        """A move for the player on turn, to give to `game.play`. The game is left as it was.

        The search ends after `seconds`, or after `effort` playouts if that comes first. Then, on
        one thread, the same seed repeats the same moves. A move with no point grounds, resigns or
        passes. Against one rival, every level resigns a game that it cannot win. A game that is
        over raises IllegalMoveError.
        """
        return self._player.choose(referee_of(game), seconds, effort=effort)
