"""Whether an attack succeeds against every defence. The referee makes each move.

The *attacker* is the solver, or the rival if the goal is to save dots. Both sides try every free
point, but for three cuts that change no result: `_defences_besides`, `_last_moves` and
`_moves_to_try` each give the reason.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from kropki.coach.puzzles.escapes import Escapes, Gates, cells_in
from kropki.coach.puzzles.goal import Goal, lead
from kropki.rules.move import Move
from kropki.rules.referee import Referee

MOST_WITHOUT_ENCLOSING = 2
"""In squares: a dot that encloses no point adds at most a half to each of its four squares."""


class Search:
    """Gains count from the position at the start. Every method leaves the game as it found it.

    A `narrow` search lets the attacker play only moves that enclose or threaten to capture. Its
    wins are proofs all the same, but its failures are not.
    """

    def __init__(self, referee: Referee, goal: Goal, *, narrow: bool = False) -> None:
        self.referee, self.goal, self._narrow = referee, goal, narrow
        sheet = self._sheet = referee.sheet
        self._attacker = 1 - referee.turn if goal.kind == "save" else referee.turn
        self._defender_mark = 2 - self._attacker
        self._start = lead(sheet, goal.kind, self._attacker)
        self._marked = [sheet.cell(point) for point in goal.points]
        self._targets = sum(1 << cell for cell in self._marked) or -1
        self._escapes = Escapes(sheet)
        self._dots = {cell: Move(sheet.point(cell)) for cell in sheet.cells()}
        self._known: dict[tuple[bytes, int], bool] = {}
        self._last_attack: dict[int, int] = {}
        self._last_defence: dict[int, int] = {}

    def free_cells(self) -> Iterator[int]:
        return cells_in(self._escapes.points_of(0))

    @contextmanager
    def after(self, cell: int) -> Iterator[None]:
        """Show the game after a dot. The inner loops do without this, for speed."""
        self.referee.play(self._dots[cell])
        try:
            yield
        finally:
            self.referee.undo()

    def gain(self) -> float:
        return lead(self._sheet, self.goal.kind, self._attacker) - self._start

    def succeeded(self) -> bool:
        if self._marked:
            return any(self._sheet.held[cell] == self._attacker + 1 for cell in self._marked)
        return self.gain() >= self.goal.amount

    def gates(self, *, pairs: bool = True) -> Gates:
        """Where the attacker captures a target, and where they threaten to."""
        return self._escapes.gates(self._defender_mark, self._targets, pairs=pairs)

    def forcing(self) -> int:
        """The points on which the attacker encloses something that counts, or threatens a dot."""
        alone, paired = self.gates()
        closing = self._escapes.closing(self._defender_mark) if self.goal.kind == "area" else 0
        return alone | paired | closing

    def wins(self, moves: int) -> bool:
        """Whether the attacker, on turn, succeeds within so many moves of their own."""
        if moves < 1 or not self._sheet.free:
            return False
        if moves == 1:
            return self._any_wins(self._last_moves(), 1)
        key = (bytes(self._sheet.dots + self._sheet.held), moves)
        if key not in self._known:
            self._known[key] = self.wins(moves - 1) or self._any_wins(
                self._moves_to_try(moves), moves
            )
        return self._known[key]

    def wins_with(self, cell: int, moves: int) -> bool:
        """The same, if the first of those moves is on `cell`."""
        self.referee.play(self._dots[cell])
        won = self.succeeded() or (moves > 1 and not self._can_defend(moves - 1))
        self.referee.undo()
        return won

    def attack(self, moves: int) -> int | None:
        """A move with which the attacker, on turn, succeeds soonest, if within so many."""
        for needed in range(1, moves + 1):
            if self.wins(needed):
                cells = self._last_moves() if needed == 1 else self._moves_to_try(needed)
                return next(cell for cell in cells if self.wins_with(cell, needed))
        return None

    def defence(self, moves: int) -> int | None:
        """A move of the defender's after which the attacker fails in so many."""
        for cell in self._defences(moves):
            self.referee.play(self._dots[cell])
            lost = self.wins(moves)
            self.referee.undo()
            if not lost:
                self._last_defence[moves] = cell
                return cell
        return None

    def _any_wins(self, cells: Iterable[int], moves: int) -> bool:
        for cell in cells:
            if self.wins_with(cell, moves):
                self._last_attack[moves] = cell
                return True
        return False

    def _can_defend(self, moves: int) -> bool:
        return self.defence(moves) is not None or not self._sheet.free

    def _defences(self, moves: int) -> Iterator[int]:
        """All that could hold out, the likeliest first."""
        threatened = self.gates(pairs=False).alone
        yield from cells_in(threatened)
        untried = self._defences_besides(threatened)
        for last in (self._last_defence, self._last_attack):
            likely = 1 << last.get(moves, 0) & untried
            untried ^= likely
            yield from cells_in(likely)
        forcing = self.forcing()
        yield from cells_in(untried & forcing)
        yield from cells_in(untried & ~forcing)

    def _defences_besides(self, threatened: int) -> int:
        """Against a capture that would end the fight, only a dot that encloses can still help.

        Any other leaves the attacker's walls standing and their gates free, so a gate shuts in
        all that it did before, and perhaps the new dot too. A dot on the edge is never shut in,
        so if the attacker succeeds at once after that, they do after all the others.
        """
        others = self._escapes.points_of(0) & ~threatened
        if not threatened or self.goal.kind == "area":
            return others
        enclosing = self._escapes.closing(self._attacker + 1) & others
        if idle := next(cells_in(others & self._escapes.edge & ~enclosing), None):
            with self.after(idle):
                if self.wins(1):
                    return enclosing
        return others

    def _last_moves(self) -> Iterator[int]:
        """All that could succeed at once.

        A player's dot adds to their lead in captives, or takes a marked dot, only by shutting in
        a group of the rival's. It adds more than a little area only by enclosing some point.
        """
        shortfall = self.goal.amount - self.gain()
        if self.goal.kind == "area" and shortfall > MOST_WITHOUT_ENCLOSING:
            return cells_in(self._escapes.closing(self._defender_mark))
        if self.goal.kind == "area" or self.succeeded():
            return self.free_cells()
        return cells_in(self.gates(pairs=False).alone)

    def _moves_to_try(self, moves: int) -> Iterator[int]:
        """Given that fewer moves do not succeed, all that could with this many.

        With two moves left in a fight over dots, only gates can. Let the defender answer on the
        edge, where a dot is never captured and helps no ring of the attacker's. Then two dots
        take at most the groups that they shut in on the present sheet. If the first is no gate,
        the second shuts in the same groups alone, and that is known to be too little.
        """
        forcing, free = self.forcing(), self._escapes.points_of(0)
        edge_is_left = (free & self._escapes.edge).bit_count() > 1
        if self._narrow or (moves == 2 and self.goal.kind != "area" and edge_is_left):
            free = forcing
        last = 1 << self._last_attack.get(moves, 0) & free
        return chain(cells_in(last), cells_in(forcing & ~last), cells_in(free & ~forcing & ~last))
