"""Lines by hand. The search takes every ring as drawn, and this decides when to draw one."""

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.captures import capturing_cells, try_dot
from kropki.engine.board.position import close_rings, load
from kropki.engine.board.scores import score_of
from kropki.engine.board.state import Board, unmake
from kropki.rules.move import Move
from kropki.rules.outlines import rings_along
from kropki.rules.pockets import pocket_at, ring_around
from kropki.rules.polygon import inner_cells, steps
from kropki.rules.referee import Referee
from kropki.rules.sheet import ALL_CORNERS, HALVES, Ring, Sheet
from kropki.rules.suggestions import outermost

OTHER_HALF = np.zeros(16, np.int64)
OTHER_HALF[[0b0111, 0b1110, 0b1011, 0b1101]] = 0b1110, 0b0111, 0b1101, 0b1011
"""The corners of the triangle that completes a square."""
MAX_TRIED = 4
MAX_CELLS_TO_TRY_MANY = 2500
"""On a larger sheet, weighing pools or several ring breakers would take the search's time."""


def move_on(referee: Referee, cell: int, scratch: Board) -> Move:
    """The dot on `cell`, with the circuits that should be drawn after it."""
    sheet = referee.sheet
    if not referee.rules.by_hand:
        return Move(sheet.point(cell))
    with referee.trying(sheet.point(cell), ()):
        rings = _rings_in_reach(referee, scratch)
        if rings and referee.rules.pools and sheet.free > 1:
            rings = _rings_to_draw_now(referee, rings, scratch)
    return Move(sheet.point(cell), tuple(map(sheet.circuit, rings)))


def _rings_in_reach(referee: Referee, board: Board) -> list[Ring]:
    """All that the mover could enclose. The referee's suggestions take too long on a big sheet."""
    sheet, mark = referee.sheet, referee.turn + 1
    load(board, referee)
    close_rings(board, mark, 1)
    ours = board.control[: board.cells] == mark
    if not referee.rules.tournament:
        return outermost(sheet, rings_along(_undrawn_border(sheet, ours, mark)))
    captives = np.flatnonzero(ours & (np.frombuffer(sheet.control, np.uint8) == 3 - mark))
    rings, enclosed = [], set[int]()
    for captive in captives.tolist():
        if captive not in enclosed:
            pocket = pocket_at(sheet, captive, mark)
            assert pocket
            rings.append(ring_around(sheet, pocket))
            enclosed |= pocket
    return outermost(sheet, rings)


def _undrawn_border(sheet: Sheet, ours: NDArray[np.bool_], mark: int) -> list[tuple[int, int]]:
    """The edges around the area that these points span, less what the player has drawn already."""
    stride, size = sheet.stride, len(ours)
    offsets = (0, 1, stride, stride + 1)
    spanned = np.sum([np.roll(ours, -offset) << bit for bit, offset in enumerate(offsets)], 0)
    owned = np.frombuffer(sheet.square_owners, np.uint8) == mark
    drawn = np.frombuffer(sheet.square_corners, np.uint8) * owned
    pieces = np.where(drawn, np.take(OTHER_HALF, drawn), spanned)
    pieces *= np.take(HALVES, spanned) > np.take(HALVES, drawn)
    edges = []
    for corners in (ALL_CORNERS, *OTHER_HALF.nonzero()[0]):
        squares = np.flatnonzero(pieces == corners)
        clockwise = tuple(offsets[bit] for bit in (0, 1, 3, 2) if corners >> bit & 1)
        edges += [(squares + start) * size + squares + end for start, end in steps(clockwise)]
    starts, ends = np.divmod(codes := np.concatenate(edges), size)
    # An edge that two pieces share is no border.
    alone = ~np.isin(ends * size + starts, codes, assume_unique=True)
    return list(zip(starts[alone].tolist(), ends[alone].tolist(), strict=True))


def pool_savers(referee: Referee, scratch: Board) -> dict[int, float]:
    """The dots that would spare the mover from drawing a pool now, with the points they save."""
    sheet, mark = referee.sheet, referee.turn + 1
    load(scratch, referee)
    if len(sheet.control) > MAX_CELLS_TO_TRY_MANY or not capturing_cells(scratch, 3 - mark):
        return {}
    rings = _rings_in_reach(referee, scratch)

    def cost() -> float:
        drawn = _rings_to_draw_now(referee, rings, scratch)
        return sum(_free_inside(sheet, ring) for ring in drawn) / 2

    if not rings or not (cost_now := cost()):
        return {}
    walls, savings = np.concatenate(rings), {}
    load(scratch, referee)
    for cell in _dots_that_capture(scratch, 3 - mark, walls)[:MAX_TRIED]:
        with referee.trying(sheet.point(cell), ()):
            savings[cell] = cost_now - cost()
    return {cell: points for cell, points in savings.items() if points > 0}


def _dots_that_capture(board: Board, mark: int, targets: NDArray[np.intp]) -> list[int]:
    """Where a player's dot would capture any of the targets."""
    found = []
    for cell in capturing_cells(board, mark):
        changes = try_dot(board, cell, mark)
        if mark in board.control[targets].tobytes():
            found.append(cell)
        unmake(board, changes)
    return found


def _rings_to_draw_now(referee: Referee, rings: list[Ring], board: Board) -> list[Ring]:
    """Free points in a drawn ring score nothing, so a ring stays a pool until it is in danger."""
    if referee.rules.extra_turn:
        return rings  # One capture could be followed by another before we may draw.
    rival = 2 - referee.turn
    load(board, referee)
    close_rings(board, rival, 1)
    control = board.control[: board.cells]
    in_danger = control == rival
    for cell in capturing_cells(board, rival):
        changes = try_dot(board, cell, rival)
        in_danger |= control == rival
        unmake(board, changes)
    sheet = referee.sheet
    return [ring for ring in rings if in_danger[list(ring)].any() or not _free_inside(sheet, ring)]


def _free_inside(sheet: Sheet, ring: Ring) -> int:
    return sum(not sheet.control[cell] for cell in inner_cells(sheet, ring))


def ring_breaker(referee: Referee, root: Board, scratch: Board) -> int | None:
    """A capture that breaks a ring which a rival has left undrawn: the search cannot see one."""
    mark, players = referee.turn + 1, int(root.playing.sum())
    drawn, as_searched = np.frombuffer(referee.sheet.control, np.uint8), root.control[: root.cells]
    doomed = (drawn == mark) & (as_searched != mark)
    if not doomed.any():
        return None
    load(scratch, referee)
    close_rings(scratch, mark, 1)
    beside_doomed = np.any([np.roll(doomed, step) for step in root.steps[::2]], 0)
    is_wall = beside_doomed & (drawn != 0) & (scratch.control[: root.cells] != mark)
    breakers = _dots_that_capture(scratch, mark, np.flatnonzero(is_wall))

    def lead_after(cell: int, *, rivals_draw_first: bool) -> float:
        load(scratch, referee)
        close_rings(scratch, mark, players if rivals_draw_first else 1)
        if not scratch.control[cell]:
            try_dot(scratch, cell, mark)
        close_rings(scratch, mark, players)
        scores = [score_of(scratch, other + 1) for other in range(referee.settings.players)]
        return 2 * scores[mark - 1] - sum(scores)

    tried = breakers[: MAX_TRIED if root.cells <= MAX_CELLS_TO_TRY_MANY else 1]
    leads = {cell: lead_after(cell, rivals_draw_first=False) for cell in tried}
    better = [cell for cell in leads if leads[cell] > lead_after(cell, rivals_draw_first=True)]
    return max(better, key=leads.__getitem__, default=None)
