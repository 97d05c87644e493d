"""Captures that cannot be prevented, proved on the referee's own sheet.

Every attacking dot must threaten to enclose something at once. Only two kinds of reply can stop
that: a dot in the last gap, and an enclosure of the defender's own. Both are tried, so what is
found is sure. A net, whose first dot threatens nothing yet, is not found.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kropki.coach.gaps import narrowest_gap
from kropki.rules import paper, pockets
from kropki.rules.polygon import draw
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules
from kropki.rules.sheet import Sheet
from kropki.rules.suggestions import suggest

MOST_MOVES = 8
MOST_THREATS = 120
"""Attacking dots that one hunt may try."""


class Capture(NamedTuple):
    dots: frozenset[int]
    """What falls when the defender saves as much as they can."""
    moves: int
    """The most dots that the attacker needs."""
    first: int


@contextmanager
def placing(sheet: Sheet, rules: Rules, cell: int, mark: int) -> Iterator[None]:
    """Show the sheet with one more dot, and with the lines that it allows drawn at once."""
    before = sheet.checkpoint()
    try:
        sheet.put_dot(cell, mark)
        (pockets.capture_around if rules.tournament else paper.enclose_around)(sheet, cell)
        yield
    finally:
        sheet.roll_back(before)


@contextmanager
def rings_drawn(referee: Referee, players: Iterable[int]) -> Iterator[None]:
    """Show the sheet with all that these players have left undrawn, drawn in this order."""
    sheet = referee.sheet
    before = sheet.checkpoint()
    try:
        for player in players if referee.rules.by_hand else ():
            for ring in suggest(sheet, referee.rules, player):
                draw(sheet, ring)
        yield
    finally:
        sheet.roll_back(before)


class Hunt:
    """One player's hunt for some live dots, the `prey`. It leaves the sheet as it was."""

    def __init__(self, referee: Referee, attacker: int, prey: Iterable[int]) -> None:
        self._sheet, self._rules = referee.sheet, referee.rules
        self._mark, self._prey = attacker + 1, frozenset(prey)
        rivals = set(range(referee.settings.players)) - referee.out - {attacker}
        self._defender = min(rivals) + 1
        # With several rivals, more than one reply comes between two attacking dots.
        self._most_moves = MOST_MOVES if len(rivals) == 1 else 1
        self._threats_left = MOST_THREATS

    def on_turn(self) -> Capture | None:
        """The most that the attacker can force, moving first."""
        return self._attack(self._prey, self._most_moves, thorough=True)

    def after_reply(self) -> Capture | None:
        """What the attacker can force although the defender moves first."""
        return self._defend(self._prey, self._most_moves - 1) if self._most_moves > 1 else None

    def _attack(
        self, targets: Iterable[int], moves: int, *, thorough: bool = False
    ) -> Capture | None:
        closing, threatening = self._candidates(targets, min(moves, 2))
        best = self._largest_capture(closing)
        for cell, followed in threatening.items():
            if self._threats_left <= 0 or (best and not thorough):
                break
            if best and len(followed) <= len(best.dots):
                continue
            self._threats_left -= 1
            with placing(self._sheet, self._rules, cell, self._mark):
                found = self._defend(followed, moves - 1) if self._sheet.is_live(cell) else None
            if found and (not best or len(found.dots) > len(best.dots)):
                best = Capture(found.dots, found.moves + 1, cell)
        return best

    def _defend(self, targets: Iterable[int], moves: int) -> Capture | None:
        worst = self._largest_capture(self._candidates(targets, 1)[0])
        if worst is None:
            return None
        for reply in self._replies(worst.first):
            captured = self._sheet.captured[self._defender - 1]
            with placing(self._sheet, self._rules, reply, self._defender):
                if self._rules.extra_turn and self._sheet.captured[self._defender - 1] > captured:
                    return None
                found = self._attack(targets, moves)
            if found is None:
                return None
            dots = min(worst.dots, found.dots, key=len)
            worst = Capture(dots, max(worst.moves, found.moves), worst.first)
        return worst

    def _replies(self, gap: int) -> Iterator[int]:
        yield gap
        sheet = self._sheet
        for cell in sheet.cells():
            if not sheet.control[cell] and len(sheet.gaps_around(cell, self._defender)) > 1:
                with placing(sheet, self._rules, cell, self._defender):
                    encloses = any(sheet.held[cell + s] == self._defender for s in sheet.sides)
                if encloses and cell != gap:
                    yield cell

    def _candidates(
        self, targets: Iterable[int], widest: int
    ) -> tuple[list[int], dict[int, set[int]]]:
        """The points that may capture at once, and those that may threaten, with their targets."""
        sheet = self._sheet
        left = {cell for cell in targets if sheet.control[cell] != self._mark}
        closing: set[int] = set()
        threatening: dict[int, set[int]] = {}
        while left:
            target = min(left)
            clump = self._clump(target) & left
            left -= clump
            if (gap := narrowest_gap(sheet, target, self._mark, widest)) is None:
                continue
            dividing = [cell for cell in gap.ways if len(sheet.gaps_around(cell, self._mark)) > 1]
            if len(gap.cells) == 1:
                closing.update(dividing)
            else:
                for cell in gap.cells + dividing:
                    threatening.setdefault(cell, set()).update(clump)
        ranked = sorted(threatening, key=lambda cell: -len(threatening[cell]))
        return sorted(closing), {cell: threatening[cell] for cell in ranked}

    def _clump(self, start: int) -> set[int]:
        clump, waiting = {start}, [start]
        for cell in waiting:
            for side in self._sheet.sides:
                beside = cell + side
                if beside in self._prey and beside not in clump:
                    clump.add(beside)
                    waiting.append(beside)
        return clump

    def _largest_capture(self, cells: list[int]) -> Capture | None:
        best, sheet = None, self._sheet
        for cell in cells:
            with placing(sheet, self._rules, cell, self._mark):
                dots = frozenset(dot for dot in self._prey if sheet.held[dot] == self._mark)
            if dots and (not best or len(dots) > len(best.dots)):
                best = Capture(dots, 1, cell)
        return best
