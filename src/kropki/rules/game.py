"""The public API of the referee. `records.library` adds files to it, and makes `kropki.Game`."""

from collections.abc import Iterable, Sequence
from operator import index
from typing import Self, get_args

from kropki.rules.decided import sure_winners
from kropki.rules.diagram import diagram
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Action, Move, as_circuits, as_player, as_point
from kropki.rules.point import Circuit, Point
from kropki.rules.pools import propose_pools
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Lines, rules_named
from kropki.rules.settings import new_settings
from kropki.rules.territories import Territory, owner, territories

Circuits = Iterable[Iterable[Sequence[int]]]


class BaseGame:
    """All of a game that needs no record. Whatever it returns is a copy, or cannot be changed."""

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

    @property
    def dots(self) -> dict[Point, int]:
        """The player of every dot on the sheet, row by row, with start dots and captives."""
        sheet = self._referee.sheet
        return {sheet.point(cell): mark - 1 for cell, mark in enumerate(sheet.dots) if mark}

    @property
    def captives(self) -> set[Point]:
        """The points of the dots that a rival holds."""
        sheet = self._referee.sheet
        layers = enumerate(zip(sheet.dots, sheet.held, strict=True))
        return {sheet.point(cell) for cell, (dot, holder) in layers if dot and 0 < holder != dot}

    @property
    def territories(self) -> list[Territory]:
        """The outermost territories, each with its `player`, `outline` and `area`."""
        return territories(self._referee)

    def owner(self, x: int | Sequence[int], y: int | None = None) -> int | None:
        """The player whose territory has this point inside, or None. Its outline is not inside."""
        sheet, point = self._referee.sheet, as_point(x if y is None else (x, y))
        if not sheet.contains(point):
            raise ValueError(f"{point} is off the {self.width}×{self.height} sheet")
        return owner(self._referee, sheet.cell(point))

    def copy(self) -> Self:
        """An independent game, as this one stands."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _referee=self._referee.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def at(self, number: int) -> Self:
        """An independent game, as this one stood after the first `number` of its `moves`."""
        played = len(self._referee.moves)
        if not 0 <= index(number) <= played:
            raise IndexError(f"there is no move {number}: the game has {played} moves")
        earlier = self.copy()
        for _ in range(played - number):
            earlier._referee.undo()
        return earlier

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
        self._play(move)

    def _play(self, move: Move) -> None:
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


def referee_of(game: BaseGame) -> Referee:
    """The referee inside a game, for use within this package."""
    return game._referee
