"""Finding the first moment at which each game had a shape, and what was played in it next.

The index's bit planes leave few moves that could have made the shape. Each is then checked.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from kropki.app.collection.index import NEVER, Dots, cell, count_dots, read_dots, read_planes
from kropki.app.collection.shapes import (
    Dot,
    Neighbourhood,
    Shape,
    Variant,
    neighbourhoods,
    variants_of,
)
from kropki.app.fields import Json

_MAX_CONTINUATIONS = 10
_NONZERO = bytes(map(bool, range(256)))
_SET_BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


Games = dict[str, tuple[int, int, tuple[int, ...]]]
"""By id, each one's width, height and winners, of whom a draw has none.

Plain tuples reach a worker several times quicker than named ones.
"""


class Continuation(NamedTuple):
    """The next dot inside the shape, in the searcher's orientation and colours."""

    player: int
    x: int
    y: int


class Match(NamedTuple):
    depth: int
    box: tuple[int, int, int, int]
    """The left, top, right and bottom of the shape in the game."""
    continuation: Continuation | None
    won: bool | None
    """Whether the player of the continuation did. None if nobody won, or there is none."""


class _Place(NamedTuple):
    """Of several in one game the least counts: the earliest, and then the soonest played in."""

    last_dot: int
    depth: int
    next_dot: int
    left: int
    top: int
    players: tuple[int, ...]
    """The game's player for each of the variant's colours."""
    variant: Variant


def find_shape(shape: Shape, games: Games, indexes: list[bytes]) -> dict[str, Match]:
    """By the game's id."""
    variants, ids = variants_of(shape), list(games)

    @cache
    def continuation(variant: Variant, x: int, y: int, colour: int) -> Continuation:
        # Moves that the shape's symmetry makes alike are counted as one.
        alike = (Continuation(s.players[colour], *s.undo(shape, x, y)) for s in variants[variant])
        return min(alike, key=lambda move: (move.player != shape.turn, move))

    places: dict[int, _Place] = {}
    matches = {}
    for number, candidates in groupby(_candidates(list(variants), indexes, places), itemgetter(0)):
        dots, (width, height, winners) = read_dots(indexes[number]), games[ids[number]]
        for _, dot, uses in candidates:
            for variant, last in uses:
                left, top = dots.xs[dot] - last.x, dots.ys[dot] - last.y
                place = _check(variant, left, top, width, height, dots)
                if place and (number not in places or place < places[number]):
                    places[number] = place
        if number not in places:
            continue
        _, depth, next_dot, left, top, players, variant = places.pop(number)
        move, won = None, None
        if next_dot != NEVER:
            player = dots.players[next_dot]
            x, y = dots.xs[next_dot] - left, dots.ys[next_dot] - top
            move = continuation(variant, x, y, (*players, player).index(player))
            won = player in winners if winners else None
        box = (left, top, left + variant.width - 1, top + variant.height - 1)
        matches[ids[number]] = Match(depth, box, move, won)
    return matches


def _candidates(
    variants: list[Variant], indexes: list[bytes], places: dict[int, _Place]
) -> Iterator[tuple[int, int, list[tuple[Variant, Dot]]]]:
    """A game's number, the number of one of its dots, and which of a variant's that might be.

    Dots that came after a game's entry in `places`, which the caller fills, are left out.
    """
    uses: dict[Neighbourhood, list[tuple[Variant, Dot]]] = {}
    for variant in variants:
        for last, neighbourhood in neighbourhoods(variant):
            uses.setdefault(neighbourhood, []).append((variant, last))
    planes = read_planes(indexes)
    starts = list(accumulate((count_dots(index) // 8 for index in indexes), initial=0))
    size, union, flags = starts[-1], 0, []
    for neighbourhood, used in uses.items():
        bits = (1 << 8 * size) - 1
        for offset, state in neighbourhood:
            bits &= planes[offset][state]
        if bits:
            union |= bits
            flags.append((bits.to_bytes(size, "little"), used))
    # Taking each game's dots in order lets a common shape end its search early.
    any_flag = union.to_bytes(size, "little").translate(_NONZERO)
    for number, (start, end) in enumerate(pairwise(starts)):
        at = start - 1
        while (at := any_flag.find(1, at + 1, end)) >= 0:
            first = 8 * (at - start)
            if number in places and first > places[number].last_dot:
                break
            for flag, used in flags:
                for bit in _SET_BITS[flag[at]]:
                    if number not in places or first + bit <= places[number].last_dot:
                        yield number, first + bit, used


def _check(
    variant: Variant, left: int, top: int, width: int, height: int, dots: Dots
) -> _Place | None:
    """Whether the game ever had exactly the variant, with its top left corner here."""
    right, bottom = width - left - variant.width, height - top - variant.height
    if min(left, top, right, bottom) < 0:
        return None
    if (not left, not top, not right, not bottom) != variant.edges:
        return None
    players: dict[int, int] = {}
    last, since, until = 0, 0, NEVER
    for x, y, colour, enclosed in variant.dots:
        dot = dots.cells.find(chr(cell(left + x, top + y)))
        if dot < 0 or players.setdefault(colour, dots.players[dot]) != dots.players[dot]:
            return None
        last = max(last, dot)
        if enclosed:
            since = max(since, dots.enclosed[dot])
        else:
            until = min(until, dots.enclosed[dot])
    inside = _inside(dots, left, top, variant)
    if inside.count(1, 0, last + 1) != len(variant.dots):
        return None
    next_dot = inside.find(1, last + 1)
    since = max(since, dots.put[last])
    until = until if next_dot < 0 else min(until, dots.put[next_dot])
    if since >= until or len(set(players.values())) != len(players):
        return None
    next_dot = NEVER if next_dot < 0 else next_dot
    return _Place(last, since, next_dot, left, top, tuple(players.values()), variant)


def _inside(dots: Dots, left: int, top: int, variant: Variant) -> bytes:
    """A byte for each dot: 1 if it lies in the rectangle."""
    columns = int.from_bytes(dots.xs.translate(_range_table(left, variant.width)))
    rows = int.from_bytes(dots.ys.translate(_range_table(top, variant.height)))
    return (columns & rows).to_bytes(len(dots.xs))


@cache
def _range_table(start: int, length: int) -> bytes:
    return (bytes(start) + b"\1" * length).ljust(256, b"\0")


def tally(matches: list[Match]) -> list[Json]:
    """The commonest continuations, each with its games and how many its player won and lost."""
    games = Counter(match.continuation for match in matches if match.continuation)
    results = Counter((match.continuation, match.won) for match in matches)
    return [
        {
            "player": move.player,
            "point": (move.x, move.y),
            "games": games[move],
            "won": results[move, True],
            "lost": results[move, False],
        }
        for move in sorted(games, key=lambda move: (-games[move], move))[:_MAX_CONTINUATIONS]
    ]
