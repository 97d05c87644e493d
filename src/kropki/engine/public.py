"""`kropki.Engine`, which loads the compiled engine only when one is made."""

from dataclasses import dataclass

from kropki.engine.chances import prospects, win_chances
from kropki.rules.game import BaseGame, referee_of
from kropki.rules.move import Move
from kropki.rules.point import Point


@dataclass(frozen=True)
class Candidate:
    """A move that the player on turn could make, with figures from that player's side."""

    move: Move
    """A dot, with its circuits where lines are by hand, to give to `game.play`."""
    lead: float
    """The expected lead over the best rival, at the end."""
    win: float
    """The chance to win, from 0 to 1."""
    line: list[Point]
    """The likeliest dots, from this one on."""


@dataclass(frozen=True)
class View:
    """What the engine makes of a position."""

    scores: list[float]
    """Each player's expected final score."""
    win: list[float]
    """Each player's chance to win. They add up to 1, and those who draw have equal shares."""
    choices: list[Candidate]
    """Up to ten, best first. Empty if the game is over, or no dot is worth playing."""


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

    def analyse(self, game: BaseGame, seconds: float = 1.0) -> View:
        """The expected result and the best moves. The game is left as it was.

        A game that is over gives its result at once.
        """
        referee, player = referee_of(game), self._player
        if referee.outcome:
            return View(referee.scores, win_chances(referee, None), [])
        found = player.analyse(referee, seconds)
        choices = [
            Candidate(player.move_at(referee, choice.point), lead, win, list(choice.line))
            for choice, (lead, win) in zip(found.choices, prospects(referee, found), strict=True)
        ]
        return View(list(found.scores), win_chances(referee, found), choices)
