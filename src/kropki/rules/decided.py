"""Whether dots can still change the winners.

The answers rest on bounds for each score, which hold now and after any further dots, circuits,
passes or count of pools. A game may therefore be decided a little before they show it, but they
never say so wrongly.

A player's *reach* is all that they would control if they got every free point. No ring of theirs
can ever hold more, and a point outside the reach of every rival is safe.

Sets of points are bitboards: integers with one bit for each cell of the sheet.
"""

from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from kropki.rules.grounding import captures_after_grounding
from kropki.rules.referee import Referee
from kropki.rules.sheet import ALL_CORNERS, OUTSIDE, Sheet


class _Bounds(NamedTuple):
    low: float
    high: float


def cannot_win(referee: Referee, player: int) -> bool:
    """Whether no sequence of dots lets a player win or share the win."""
    if referee.outcome:
        return player not in referee.outcome.winners
    if _too_empty_to_decide(referee):
        return player in referee.out
    return player not in _contenders(_score_bounds(referee))


def sure_winners(referee: Referee) -> tuple[int, ...]:
    """The winners, once no sequence of dots can change them. Finishing now gives the same."""
    if referee.outcome:
        return referee.outcome.winners
    if _too_empty_to_decide(referee):
        return ()
    contenders = _contenders(_score_bounds(referee))
    # Several are sure to share the win only if none of their scores can change.
    fixed = all(low == high for low, high in contenders.values())
    return tuple(contenders) if len(contenders) == 1 or fixed else ()


def wins_by_grounding(referee: Referee, player: int) -> bool:
    first, second = captures_after_grounding(referee.sheet, player)
    lead = first - second - referee.rules.komi
    return lead > 0 if player == 0 else lead < 0


def _too_empty_to_decide(referee: Referee) -> bool:
    """A quick test of whether the free points alone could put any player ahead.

    A free point with four free neighbours adds at least a half to everybody's upper bound.
    """
    free = _bitboard(referee.sheet.control, 0)
    surrounded = (free & ~_beside(referee.sheet, ~free)).bit_count()
    return surrounded / 2 > max(referee.scores) + abs(referee.rules.komi)


def _contenders(bounds: dict[int, _Bounds]) -> dict[int, _Bounds]:
    assured = max(low for low, _ in bounds.values())
    return {player: scores for player, scores in bounds.items() if scores.high >= assured}


def _score_bounds(referee: Referee) -> dict[int, _Bounds]:
    """The bounds for each player who is still in the game."""
    sheet = referee.sheet
    free, outside = _bitboard(sheet.control, 0), _bitboard(sheet.control, OUTSIDE)
    playing = [player for player in range(referee.settings.players) if player not in referee.out]
    control = {player: _bitboard(sheet.control, player + 1) for player in playing}
    reach = {player: _filled(sheet, control[player] | free, outside) for player in playing}
    bounds = {}
    for player in playing:
        safe = control[player] & ~reduce(or_, (reach[p] for p in playing if p != player))
        if referee.rules.scoring == "area":
            low, high = _area_bounds(sheet, player, safe, reach[player])
        else:
            low, high = _capture_bounds(referee, player, safe, reach[player], free)
        komi = referee.rules.komi if player == 1 else 0
        bounds[player] = _Bounds(low + komi, high + komi)
    return bounds


def _area_bounds(sheet: Sheet, player: int, safe: int, reach: int) -> _Bounds:
    # Only what is drawn is kept for sure: with lines by hand, the rest may never be drawn.
    kept = _bitboard(sheet.square_owners, player + 1) & _squares(sheet, safe)[0]
    kept_whole = kept & _bitboard(sheet.square_corners, ALL_CORNERS)
    possible, possible_whole = _squares(sheet, reach)
    return _Bounds(
        (kept.bit_count() + kept_whole.bit_count()) / 2,
        (possible.bit_count() + possible_whole.bit_count()) / 2,
    )


def _capture_bounds(referee: Referee, player: int, safe: int, reach: int, free: int) -> _Bounds:
    sheet = referee.sheet
    rivals = ~(_bitboard(sheet.dots, 0) | _bitboard(sheet.dots, player + 1))
    # A rival may yet put a dot on any free point that a ring can go round. The same bound covers
    # pools, in which a free point is worth less than a captive, even with the odd half point.
    enclosable = (free & ~_beside(sheet, ~reach)).bit_count()
    to_come = min(enclosable, _points_left_to_rivals(referee, player))
    return _Bounds((safe & rivals).bit_count(), (reach & rivals).bit_count() + to_come)


def _points_left_to_rivals(referee: Referee, player: int) -> int:
    """The free points, less those that a player has to fill if turns are strictly in order."""
    rules, free, players = referee.rules, referee.sheet.free, referee.settings.players
    if rules.extra_turn or rules.passing or rules.pools:
        return free
    seats = ((referee.turn + step) % players for step in range(players))
    order = [seat for seat in seats if seat not in referee.out]
    return free - len(range(order.index(player), free, len(order)))


def _filled(sheet: Sheet, walls: int, outside: int) -> int:
    """The `walls`, and every point that they cut off from the outside."""
    inside, front = (1 << len(sheet.control)) - 1 & ~outside, outside
    while front := _beside(sheet, front) & inside & ~walls:
        inside ^= front
    return inside


def _beside(sheet: Sheet, points: int) -> int:
    return points << 1 | points >> 1 | points << sheet.stride | points >> sheet.stride


def _squares(sheet: Sheet, points: int) -> tuple[int, int]:
    """The squares with at least three corners among these points, and those with all four."""
    either, both = points | points >> 1, points & points >> 1
    below = sheet.stride
    return both & either >> below | either & both >> below, both & both >> below


def _bitboard(layer: bytearray, value: int) -> int:
    """The cells that hold a value."""
    return int(layer.translate(_digits(value))[::-1], 2)


@cache
def _digits(value: int) -> bytes:
    return b"0" * value + b"1" + b"0" * (255 - value)
