"""What a position on the compiled board scores: as it stands, point by point, and by grounding."""

from kropki.engine.board.neighbours import AREA_SHARES
from kropki.engine.board.state import ENCLOSED_EMPTY, Board, mask_of, owner_of
from kropki.engine.jit import at, entry, i64, inlined


@entry
def score_of(board: Board, mark: int) -> float:
    """A player's points, if the game ended here."""
    halves: int = board.bonus[mark]
    halves += board.halves[mark] if board.scores_area else 2 * board.captured[mark]
    if board.scores_pools:
        for cell in range(board.cells):
            halves += (board.dots[at(cell)] == 0) & (owner_of(board, cell) == mark)
    return i64(halves) / 2


@inlined
def is_dot(board: Board, cell: int) -> bool:
    has_dot: bool = (board.dots[at(cell)] != 0) & (board.dots[at(cell)] != ENCLOSED_EMPTY)
    return has_dot


@inlined
def points_at(board: Board, cell: int, mark: int) -> float:
    """What a cell adds to the score of its owner, whose mark is given."""
    if board.scores_area:
        return float(AREA_SHARES[mask_of(board, cell, mark)])
    dot = i64(board.dots[at(cell)])
    return (is_dot(board, cell) & (dot != mark)) + 0.5 * (board.scores_pools & (dot == 0))


@entry
def loose_dots(board: Board, mark: int) -> int:
    """What grounding would cost a player: their dots and captives that are not grounded."""
    count = 0
    for cell in range(board.cells):
        is_loose = (board.control[at(cell)] == mark) & (board.grounded[at(cell)] == 0)
        count += is_loose & is_dot(board, cell)
    return count


@entry
def ground_lead(board: Board, mark: int) -> float:
    """The lead that one of two players would have by grounding."""
    captives = board.captured[mark] - board.captured[3 - mark] - loose_dots(board, mark)
    return float(captives + (board.bonus[mark] - board.bonus[3 - mark]) / 2)
