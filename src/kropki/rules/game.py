"""`kropki.Game`, the public API of the referee."""

from collections.abc import Iterable, Sequence
from typing import get_args

from kropki.rules.decided import sure_winners
from kropki.rules.diagram import diagram
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Action, Move, as_circuits, as_player, as_point
from kropki.rules.point import Circuit, Point
from kropki.rules.pools import propose_pools
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Lines, rules_named
from kropki.rules.settings import new_settings

Circuits = Iterable[Iterable[Sequence[int]]]


class Game:
    """A game of Dots. Points are (x, y) from 0 at the top left, and players count from 0.

    Bad settings raise ValueError. A refused move raises IllegalMoveError and changes nothing.
    """

    def __init__(
        self,
        width: int = 60,
        height: int = 40,
        rules: str = "paper",
        players: int = 2,
        *,
        names: Sequence[str] | None = None,
        opening: str = "empty",
        seed: int | None = None,
        setup: Iterable[tuple[int, Sequence[int]]] | None = None,
        lines: Lines | None = None,
        komi: float | None = None,
        extra_turn: bool | None = None,
        passing: bool | None = None,
    ) -> None:
        chosen = rules_named(rules, lines=lines, komi=komi, extra_turn=extra_turn, passing=passing)
        settings = new_settings(
            width, height, chosen, players, names=names, opening=opening, seed=seed, setup=setup
        )
        self._referee = Referee(settings)

    @property
    def width(self) -> int:
        return self._referee.settings.width

    @property
    def height(self) -> int:
        return self._referee.settings.height

    @property
    def rules(self) -> str:
        return self._referee.rules.name

    @property
    def players(self) -> int:
        return self._referee.settings.players

    @property
    def names(self) -> list[str]:
        return [self._referee.settings.name_of(player) for player in range(self.players)]

    @property
    def moves(self) -> list[Move]:
        """The history, with resignations and the like. Start dots are not moves."""
        return list(self._referee.moves)

    @property
    def turn(self) -> int:
        return self._referee.turn

    @property
    def over(self) -> bool:
        return self._referee.outcome is not None

    @property
    def decided(self) -> bool:
        """True once no sequence of dots can change the winners. It may be late, but never wrong."""
        return bool(sure_winners(self._referee))

    @property
    def area(self) -> list[float]:
        """The squares in each player's territories."""
        return self._referee.area

    @property
    def captured(self) -> list[int]:
        """The rivals' dots in each player's territories."""
        return list(self._referee.sheet.captured)

    @property
    def scores(self) -> list[float]:
        """What decides the game: area or captures, with komi, grounding and pools."""
        return self._referee.scores

    @property
    def winners(self) -> list[int]:
        """Empty until the game is over. A draw has several."""
        outcome = self._referee.outcome
        return list(outcome.winners) if outcome else []

    def legal_moves(self) -> list[Point]:
        """The free points, row by row; none once the game is over."""
        sheet = self._referee.sheet
        if self.over:
            return []
        return [sheet.point(cell) for cell in sheet.cells() if not sheet.control[cell]]

    def play(
        self, x: int | Sequence[int] | Move, y: int | None = None, *, circuits: Circuits = ()
    ) -> None:
        """Play `x, y`, a point or a Move. With lines by hand, then draw `circuits`."""
        try:
            if isinstance(x, Move) and y is None:
                if x.action not in get_args(Action):
                    raise ValueError(f"unknown action {x.action!r}")
                point = None if x.point is None else as_point(x.point)
                drawn = as_circuits(x.circuits) + as_circuits(circuits)
                move = Move(point, drawn, x.action, as_player(x.player))
            else:
                move = Move(as_point(x if y is None else (x, y)), as_circuits(circuits))
        except IllegalMoveError as error:
            raise IllegalMoveError(error.reason, number=len(self._referee.moves) + 1) from None
        self._referee.play(move)

    def undo(self) -> None:
        """Take back the last move of any kind, even one that ended the game."""
        self._referee.undo()

    def resign(self, player: int | None = None) -> None:
        """Leave the game, by default as the player on turn. The dots stay."""
        self.play(Move(action="resign", player=player))

    def pass_turn(self) -> None:
        """Pass, where the option allows it. Two passes in a row end the game."""
        self.play(Move(action="pass"))

    def ground(self) -> None:
        """End a sport game: the player on turn gives up all that is not tied to the edge."""
        self.play(Move(action="ground"))

    def pools(self) -> list[Circuit]:
        """The outlines that `finish` would count under the territory rules."""
        return list(propose_pools(self._referee.sheet)) if self._referee.rules.pools else []

    def finish(self, pools: Circuits | None = None) -> None:
        """End by agreement. The territory rules count `pools`, by default the proposed ones."""
        self.play(Move(action="finish"), circuits=self.pools() if pools is None else pools)

    def __str__(self) -> str:
        return diagram(self._referee.sheet)

    def __repr__(self) -> str:
        state = "over" if self.over else f"{self.names[self.turn]} to move"
        played = len(self._referee.moves)
        return f"<Game {self.width}×{self.height}, {self.rules}, {played} moves, {state}>"


def referee_of(game: Game) -> Referee:
    """The referee inside a game, for use within this package."""
    return game._referee
