"""The baseline: take the most that one move can take, and look no further."""

from collections.abc import Iterable
from random import Random

from kropki.arena.sides.agent import Agent
from kropki.coach.what_if import with_circuits
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.sheet import Sheet
from kropki.rules.suggestions import suggest


class Greedy(Agent):
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def _think(self, referee: Referee) -> Move:
        return greedy_move(referee, self._random)


def greedy_move(referee: Referee, random: Random, among: Iterable[int] | None = None) -> Move:
    """The dot that most raises the mover's lead, on any free cell or one `among` these.

    Of equal ones it prefers those beside a dot, since scattered dots would never enclose anything.
    """
    sheet, player = referee.sheet, referee.turn
    cells = [
        cell for cell in (sheet.cells() if among is None else among) if not sheet.control[cell]
    ]
    random.shuffle(cells)
    rings = suggest(sheet, referee.rules, player) if referee.rules.by_hand else ()
    undrawn = tuple(map(sheet.circuit, rings))

    def move_on(cell: int) -> Move:
        # A tournament ring is closed only by a dot that divides something.
        divides = not referee.rules.tournament or len(sheet.gaps_around(cell, player + 1)) > 1
        if referee.rules.by_hand and divides:
            return with_circuits(referee, sheet.point(cell))
        return Move(sheet.point(cell), undrawn)

    def value(cell: int) -> tuple[float, bool]:
        referee.play(move_on(cell))
        scores = referee.scores
        referee.undo()
        own = scores.pop(player)
        return own - sum(scores) / len(scores), _is_beside_a_dot(sheet, cell)

    return move_on(max(cells, key=value))


def _is_beside_a_dot(sheet: Sheet, cell: int) -> bool:
    rows = (cell - sheet.stride, cell, cell + sheet.stride)
    return any(any(sheet.dots[middle - 1 : middle + 2]) for middle in rows)
