"""Ending a match game once its result is settled, although points are still free."""

from kropki.rules.decided import wins_by_grounding
from kropki.rules.move import Move
from kropki.rules.pockets import all_pockets
from kropki.rules.point import Circuit
from kropki.rules.polygon import inner_cells
from kropki.rules.pools import propose_pools
from kropki.rules.referee import Referee
from kropki.rules.sheet import OUTSIDE, Sheet


def adjudicate(referee: Referee) -> Move | None:
    """The move that ends the game for the players, if any. External engines would never stop."""
    if referee.rules.grounding and wins_by_grounding(referee, referee.turn):
        return Move(action="ground")
    if referee.rules.pools:
        pools = propose_pools(referee.sheet)
        if _is_settled(referee.sheet, pools):
            return Move(circuits=pools, action="finish")
    return None


def count_last_pools(referee: Referee) -> None:
    """When the moves run out, a ring that its owner has not drawn counts all the same."""
    ran_out = referee.outcome is not None and referee.outcome.ending in ("full", "passes")
    if ran_out and referee.rules.pools and (pools := propose_pools(referee.sheet)):
        referee.replay(Move(circuits=pools, action="finish"))


def _is_settled(sheet: Sheet, pools: tuple[Circuit, ...]) -> bool:
    """Whether the points outside the pools are worth nothing, and the pools will hold."""
    pooled: set[int] = set()
    for pool in pools:
        pooled |= inner_cells(sheet, tuple(map(sheet.cell, pool)))
    neutral = [cell for cell in sheet.cells() if not sheet.control[cell] and cell not in pooled]
    for cell in neutral:
        beside = {sheet.control[cell + side] for side in sheet.sides}
        if OUTSIDE not in beside and not beside >= {1, 2}:
            return False  # It may yet become part of a pool.
    return not any(_could_capture(sheet, mark, neutral, pooled) for mark in (1, 2))


def _could_capture(sheet: Sheet, mark: int, neutral: list[int], pooled: set[int]) -> bool:
    """Whether a player who got every neutral point, and one in a pool, would shut in more dots."""
    exposed = {cell for cell in sheet.cells() if sheet.control[cell] == 3 - mark} - pooled

    def captures_with(cells: list[int]) -> bool:
        before = sheet.checkpoint()
        for cell in cells:
            sheet.put_dot(cell, mark)
        captures = any(not exposed.isdisjoint(pocket) for pocket in all_pockets(sheet, mark))
        sheet.roll_back(before)
        return captures

    return captures_with(neutral) or any(
        captures_with([*neutral, cell]) for cell in pooled if not sheet.control[cell]
    )
