"""A depth-limited AND/OR search for a proof that an attack succeeds against every defence.

The *attacker* is the solver, or the rival if the goal is to save dots. The referee makes each move.
Both sides try every free point, except for three sound prunings, which `_defences_besides`,
`_last_moves` and `_moves_to_try` each justify.
"""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain

from kropki.coach.puzzles.cuts import CutFinder, Cuts, cells_in
from kropki.coach.puzzles.goal import Goal, lead
from kropki.coach.what_if import after
from kropki.rules.move import Move
from kropki.rules.referee import Referee

MAX_WITHOUT_ENCLOSING = 2
"""In squares: a dot that encloses no point adds at most a half to each of its four squares."""


class ProofSearch:
    """Gains count from the position at the start. Every method leaves the game as it found it.

    With `forcing_only`, the attacker plays only moves that enclose or threaten to capture. That is
    much faster, and a win is still a proof, but a failure is not.
    """

    def __init__(self, referee: Referee, goal: Goal, *, forcing_only: bool = False) -> None:
        self.referee, self.goal, self._forcing_only = referee, goal, forcing_only
        sheet = self._sheet = referee.sheet
        self._attacker = 1 - referee.turn if goal.kind == "save" else referee.turn
        self._defender_mark = 2 - self._attacker
        self._start = lead(sheet, goal.kind, self._attacker)
        self._marked = [sheet.cell(point) for point in goal.points]
        self._targets = sum(1 << cell for cell in self._marked) or -1
        self._cut_finder = CutFinder(sheet)
        self._dots = {cell: Move(sheet.point(cell)) for cell in sheet.cells()}
        self._transpositions: dict[tuple[bytes, int], bool] = {}
        self._killer_attack: dict[int, int] = {}
        self._killer_defence: dict[int, int] = {}
        """By the moves left, the last move that worked. It is tried early."""

    def free_cells(self) -> Iterator[int]:
        return cells_in(self._cut_finder.points_of(0))

    def after(self, cell: int) -> AbstractContextManager[None]:
        """Show the game after a dot. The inner loops do without this, for speed."""
        return after(self.referee, self._dots[cell])

    def gain(self) -> float:
        return lead(self._sheet, self.goal.kind, self._attacker) - self._start

    def succeeded(self) -> bool:
        if self._marked:
            return any(self._sheet.held[cell] == self._attacker + 1 for cell in self._marked)
        return self.gain() >= self.goal.amount

    def cuts(self, *, pairs: bool = True) -> Cuts:
        """Where the attacker captures a target, and where they threaten to."""
        return self._cut_finder.cuts(self._defender_mark, self._targets, pairs=pairs)

    def forcing(self) -> int:
        """The points on which the attacker encloses something that counts, or threatens a dot."""
        alone, paired = self.cuts()
        closing = self._cut_finder.closing(self._defender_mark) if self.goal.kind == "area" else 0
        return alone | paired | closing

    def wins(self, moves: int) -> bool:
        """Whether the attacker, on turn, succeeds within so many moves of their own."""
        if moves < 1 or not self._sheet.free:
            return False
        if moves == 1:
            return self._any_wins(self._last_moves(), 1)
        key = (bytes(self._sheet.dots + self._sheet.held), moves)
        if key not in self._transpositions:
            self._transpositions[key] = self.wins(moves - 1) or self._any_wins(
                self._moves_to_try(moves), moves
            )
        return self._transpositions[key]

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
                self._killer_defence[moves] = cell
                return cell
        return None

    def _any_wins(self, cells: Iterable[int], moves: int) -> bool:
        for cell in cells:
            if self.wins_with(cell, moves):
                self._killer_attack[moves] = cell
                return True
        return False

    def _can_defend(self, moves: int) -> bool:
        return self.defence(moves) is not None or not self._sheet.free

    def _defences(self, moves: int) -> Iterator[int]:
        """Every defence that could hold, the likeliest first."""
        threatened = self.cuts(pairs=False).alone
        yield from cells_in(threatened)
        untried = self._defences_besides(threatened)
        for killers in (self._killer_defence, self._killer_attack):
            likely = 1 << killers.get(moves, 0) & untried
            untried ^= likely
            yield from cells_in(likely)
        forcing = self.forcing()
        yield from cells_in(untried & forcing)
        yield from cells_in(untried & ~forcing)

    def _defences_besides(self, threatened: int) -> int:
        """Against a capture that would end the fight, only a dot that encloses can still help.

        Any other leaves the attacker's walls standing and their cuts free, so a cut shuts in
        all that it did before, and perhaps the new dot too. A dot on the edge is never shut in,
        so if the attacker succeeds at once after that, they do after all the others.
        """
        others = self._cut_finder.points_of(0) & ~threatened
        if not threatened or self.goal.kind == "area":
            return others
        enclosing = self._cut_finder.closing(self._attacker + 1) & others
        if idle := next(cells_in(others & self._cut_finder.edge & ~enclosing), None):
            with self.after(idle):
                if self.wins(1):
                    return enclosing
        return others

    def _last_moves(self) -> Iterator[int]:
        """Every move that could succeed at once.

        A player's dot adds to their lead in captives, or takes a marked dot, only by shutting in
        a group of the rival's. It adds more than a little area only by enclosing some point.
        """
        shortfall = self.goal.amount - self.gain()
        if self.goal.kind == "area" and shortfall > MAX_WITHOUT_ENCLOSING:
            return cells_in(self._cut_finder.closing(self._defender_mark))
        if self.goal.kind == "area" or self.succeeded():
            return self.free_cells()
        return cells_in(self.cuts(pairs=False).alone)

    def _moves_to_try(self, moves: int) -> Iterator[int]:
        """Given that fewer moves do not succeed, every move that could with this many.

        With two moves left in a fight over dots, only cuts can. Let the defender answer on the
        edge, where a dot is never captured and helps no ring of the attacker's. Then two dots
        take at most the groups that they shut in on the present sheet. If the first is no cut,
        the second shuts in the same groups alone, and that is known to be too little.
        """
        forcing, free = self.forcing(), self._cut_finder.points_of(0)
        edge_is_left = (free & self._cut_finder.edge).bit_count() > 1
        if self._forcing_only or (moves == 2 and self.goal.kind != "area" and edge_is_left):
            free = forcing
        last = 1 << self._killer_attack.get(moves, 0) & free
        return chain(cells_in(last), cells_in(forcing & ~last), cells_in(free & ~forcing & ~last))
