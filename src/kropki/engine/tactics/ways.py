"""Ways to the edge: how many dots a player needs to ground each point."""

from typing import Annotated

from kropki.engine.board.scores import is_dot
from kropki.engine.board.state import CELLS, Board
from kropki.engine.jit import at, compiled, entry, i64
from kropki.engine.record import Record, Uint8s, Uint16s

NO_WAY = 255
HALF_LOOSE = 4
"""A dot that needs this many more to reach the edge counts as half loose."""


class Ways(Record):
    dots: Annotated[Uint8s, CELLS]
    waiting: Annotated[Uint16s, 2, CELLS]


@compiled
def find_ways(board: Board, ways: Ways, mark: int) -> None:
    """Count the dots from the edge to each point, breadth first. Own points cost nothing."""
    way, stride, control = ways.dots, board.stride, board.control
    now, later, count, later_count = ways.waiting[0], ways.waiting[1], 0, 0
    for cell in range(board.cells):
        is_own, is_free = control[cell] == mark, control[cell] == 0
        at_edge = board.edge[cell] != 0
        way[cell] = NO_WAY if (is_own | is_free) & ~at_edge else is_free
        now[at(count)] = later[at(later_count)] = cell
        count += at_edge & is_own
        later_count += at_edge & is_free
    for dots in range(NO_WAY - 2):
        while count:
            count -= 1
            cell = i64(now[at(count)])
            for beside in (cell - stride, cell + 1, cell + stride, cell - 1):
                if way[at(beside)] == NO_WAY:
                    is_free = control[at(beside)] == 0
                    way[at(beside)] = dots + is_free
                    now[at(count)] = later[at(later_count)] = beside
                    count += not is_free
                    later_count += is_free
        if not later_count:
            break
        now, later, count, later_count = later, now, later_count, 0


@entry
def looseness(board: Board, ways: Ways, mark: int) -> float:
    """What grounding would cost a player, with each dot counting less the shorter its way is."""
    find_ways(board, ways, mark)
    total = 0.0
    for cell in range(board.cells):
        if board.control[at(cell)] == mark and is_dot(board, cell):
            total += ways.dots[at(cell)] / (ways.dots[at(cell)] + HALF_LOOSE)
    return total
