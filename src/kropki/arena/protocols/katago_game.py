"""The game behind KataGo's protocols, with KataGoDots' two variants of the sport rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from kropki.arena.errors import ProtocolError
from kropki.arena.protocols.session import turn_given_to
from kropki.arena.sides.greedy import greedy_move
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.rules.move import Move
from kropki.rules.openings import lay_out
from kropki.rules.pockets import pocket_at
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules, rules_named
from kropki.rules.settings import new_settings


@dataclass
class Variant:
    """Both options only forbid some points in houses, so all else follows the sport rules."""

    suicide: bool = True
    captures_empty_houses: bool = False

    def forbids(self, referee: Referee, point: Point) -> bool:
        """Whether the player on turn may not use this free point."""
        sheet, mark = referee.sheet, referee.turn + 1
        if not referee.rules.grounding or self == Variant():
            return False
        cell = sheet.cell(point)
        if self.captures_empty_houses and any(pocket_at(sheet, cell, owner) for owner in (1, 2)):
            return True
        with referee.trying(point, ()):
            return sheet.held[cell] == 3 - mark and not self.suicide


class KataGoGame:
    def __init__(self) -> None:
        self.opening = "cross"
        self.random_opening = False
        self.variant = Variant()
        self.start(39, 32, rules_named("sport"), 2)

    def start(self, width: int, height: int, rules: Rules, players: int) -> None:
        """A new game, with the chosen opening where there is room for it."""
        settings = new_settings(width, height, rules, players)
        scattered = self.random_opening and self.opening == "four-crosses"
        try:
            setup = lay_out("random-crosses" if scattered else self.opening, width, height)
        except SettingsError:
            setup = ()
        self.referee = Referee(replace(settings, setup=setup))

    def restart(self) -> None:
        settings = self.referee.settings
        self.start(settings.width, settings.height, settings.rules, settings.players)

    def play(self, moves: Sequence[Move]) -> None:
        """All of the moves, or none."""
        referee = self.referee
        played, turn = len(referee.moves), referee.turn
        try:
            for move in moves:
                self._play_one(move)
        except (IllegalMoveError, ProtocolError):
            while len(referee.moves) > played:
                referee.undo()
            referee.turn = turn
            raise

    def allowed_instead_of(self, move: Move) -> Move:
        """The engine's own choice, unless the variant forbids it."""
        referee, sheet = self.referee, self.referee.sheet
        if move.point is None or not self.variant.forbids(referee, move.point):
            return move
        free = (cell for cell in sheet.cells() if not sheet.control[cell])
        allowed = [cell for cell in free if not self.variant.forbids(referee, sheet.point(cell))]
        return greedy_move(referee, Random(0), allowed) if allowed else Move(action="ground")

    def _play_one(self, move: Move) -> None:
        referee, sheet, point = self.referee, self.referee.sheet, move.point
        assert move.player is not None
        with turn_given_to(move.player, referee):
            is_free = point and sheet.contains(point) and not sheet.control[sheet.cell(point)]
            if point and is_free and self.variant.forbids(referee, point):
                name = point.name(sheet.height)
                raise ProtocolError(
                    f"illegal move: these rules allow no dot in the house at {name}"
                )
            referee.play(move)
