"""Forced captures, such as ladders and double threats, proved by a threat-space search.

Every attacking dot must threaten to enclose something at once. Only two kinds of reply can stop
that: a dot in the last gap, and an enclosure of the defender's own. Both are tried, so what is
found is certain. A net, whose first dot threatens nothing yet, is not found.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kropki.coach.gaps import groups, narrowest_gap
from kropki.coach.what_if import placing
from kropki.rules.referee import Referee

MAX_MOVES = 8
MAX_THREATS = 120
"""The node budget: how many attacking dots one search may try."""


class Capture(NamedTuple):
    dots: frozenset[int]
    """What falls when the defender saves as much as they can."""
    moves: int
    """The most dots that the attacker needs."""
    first: int
    """The cell of the attacker's first dot."""


class CaptureSearch:
    """An attack on some live dots, the `targets`. It leaves the sheet as it was."""

    def __init__(self, referee: Referee, attacker: int, targets: Iterable[int]) -> None:
        self._sheet, self._rules = referee.sheet, referee.rules
        self._mark, self._targets = attacker + 1, frozenset(targets)
        self._groups = list(map(set, groups(self._sheet, sorted(self._targets))))
        rivals = set(range(referee.settings.players)) - referee.out - {attacker}
        self._defender = min(rivals) + 1
        # With several rivals, more than one reply comes between two attacking dots.
        self._max_moves = MAX_MOVES if len(rivals) == 1 else 1
        self._threats_left = MAX_THREATS

    def on_turn(self) -> Capture | None:
        """The most that the attacker can force, moving first."""
        return self._attack(self._targets, self._max_moves, thorough=True)

    def after_reply(self) -> Capture | None:
        """What the attacker can force although the defender moves first."""
        return self._defend(self._targets, self._max_moves - 1) if self._max_moves > 1 else None

    def _attack(
        self, targets: Iterable[int], moves: int, *, thorough: bool = False
    ) -> Capture | None:
        closing, threatening = self._candidates(targets, min(moves, 2))
        best = self._largest_capture(closing)
        for cell, threatened in threatening.items():
            if self._threats_left <= 0 or (best and not thorough):
                break
            if best and len(threatened) <= len(best.dots):
                continue
            self._threats_left -= 1
            with placing(self._sheet, self._rules, cell, self._mark):
                found = self._defend(threatened, moves - 1) if self._sheet.is_live(cell) else None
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
        for group in sorted(filter(None, (group & left for group in self._groups)), key=min):
            if (gap := narrowest_gap(sheet, min(group), self._mark, widest)) is None:
                continue
            dividing = [cell for cell in gap.paths if len(sheet.gaps_around(cell, self._mark)) > 1]
            if len(gap.cells) == 1:
                closing.update(dividing)
            else:
                for cell in gap.cells + dividing:
                    threatening.setdefault(cell, set()).update(group)
        ranked = sorted(threatening, key=lambda cell: -len(threatening[cell]))
        return sorted(closing), {cell: threatening[cell] for cell in ranked}

    def _largest_capture(self, cells: list[int]) -> Capture | None:
        best, sheet = None, self._sheet
        for cell in cells:
            with placing(sheet, self._rules, cell, self._mark):
                dots = frozenset(dot for dot in self._targets if sheet.held[dot] == self._mark)
            if dots and (not best or len(dots) > len(best.dots)):
                best = Capture(dots, 1, cell)
        return best
