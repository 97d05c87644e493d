"""A shape, which is a rectangle of a position, and the forms in which a game may have it."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from kropki.app.collection.index import EMPTY, NEIGHBOURS, OUTSIDE, OWN, RIVAL
from kropki.app.errors import BadRequest
from kropki.app.fields import Body, SeatNumber
from kropki.rules.messages import MessageError
from kropki.rules.settings import MAX_PLAYERS, MAX_SIDE

_MAX_CORE = 10
Offset = tuple[int, int]
Neighbourhood = tuple[tuple[Offset, int], ...]
"""What must be at some offsets from a dot, as the index's states."""


class Shape(Body):
    rows: Annotated[
        list[Annotated[str, Field(pattern="^[.A-Ha-h]+$", max_length=MAX_SIDE)]],
        Field(max_length=MAX_SIDE),
    ]
    """A is the first player's dot, and a is such a dot inside a territory."""
    edges: Annotated[tuple[bool, bool, bool, bool], Field(strict=False)]
    """Whether its left, top, right and bottom sides lie on the sheet's edge."""
    turn: SeatNumber = 0
    """Who is to move. If the shape is the same with colours swapped, moves are shown as theirs."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(set(map(len, self.rows))) != 1 or not "".join(self.rows).strip("."):
            raise MessageError(BadRequest.EMPTY_SHAPE())
        return self


class Dot(NamedTuple):
    x: int
    y: int
    colour: int
    """Colours are numbered as they first appear, so swapping them changes nothing."""
    enclosed: bool


class Variant(NamedTuple):
    """A shape in one orientation."""

    width: int
    height: int
    edges: tuple[bool, ...]
    dots: tuple[Dot, ...]


class Symmetry(NamedTuple):
    """How a variant comes from the shape: by mirroring, and then by swapping the axes."""

    mirror_x: bool
    mirror_y: bool
    transpose: bool
    players: tuple[int, ...] = ()
    """The shape's player for each colour, and after those the players who have no dot in it."""

    def apply(self, shape: Shape, x: int, y: int) -> Offset:
        x, y = self._mirrored(shape, x, y)
        return (y, x) if self.transpose else (x, y)

    def undo(self, shape: Shape, x: int, y: int) -> Offset:
        return self._mirrored(shape, y, x) if self.transpose else self._mirrored(shape, x, y)

    def _mirrored(self, shape: Shape, x: int, y: int) -> Offset:
        right, bottom = len(shape.rows[0]) - 1, len(shape.rows) - 1
        return right - x if self.mirror_x else x, bottom - y if self.mirror_y else y


def variants_of(shape: Shape) -> dict[Variant, list[Symmetry]]:
    """A symmetric shape has fewer than 8, each of which comes about in several ways."""
    letters = [(x, y, c) for y, row in enumerate(shape.rows) for x, c in enumerate(row) if c != "."]
    variants: dict[Variant, list[Symmetry]] = {}
    for mirror_x, mirror_y, transpose in product((False, True), repeat=3):
        symmetry = Symmetry(mirror_x, mirror_y, transpose)
        placed = sorted(
            (*symmetry.apply(shape, x, y), ord(letter.lower()) - ord("a"), letter.islower())
            for x, y, letter in letters
        )
        players = tuple(dict.fromkeys([*(dot[2] for dot in placed), *range(MAX_PLAYERS)]))
        dots = tuple(Dot(x, y, players.index(player), held) for x, y, player, held in placed)
        left, right = shape.edges[::2][:: -1 if mirror_x else 1]
        top, bottom = shape.edges[1::2][:: -1 if mirror_y else 1]
        width, height = len(shape.rows[0]), len(shape.rows)
        variant = (
            Variant(height, width, (top, left, bottom, right), dots)
            if transpose
            else Variant(width, height, (left, top, right, bottom), dots)
        )
        variants.setdefault(variant, []).append(symmetry._replace(players=players))
    return variants


def neighbourhoods(variant: Variant) -> Iterator[tuple[Dot, Neighbourhood]]:
    """Wherever a game has the variant, one of these dots was put with these neighbours.

    That dot is the last of the *core*, a few dots that stand together. Whether the shape's other
    dots came before it is unknown, but no dot had come to the shape's empty points.
    """
    dots = {(dot.x, dot.y): dot for dot in variant.dots}
    core = _core(dots)
    for last in core:
        needed = []
        for dx, dy in NEIGHBOURS:
            x, y = last.x + dx, last.y + dy
            beyond = (x < 0, y < 0, x >= variant.width, y >= variant.height)
            if any(past and edge for past, edge in zip(beyond, variant.edges, strict=True)):
                needed.append(((dx, dy), OUTSIDE))
            elif (dot := dots.get((x, y))) in core:
                needed.append(((dx, dy), OWN if dot.colour == last.colour else RIVAL))
            elif not (dot or any(beyond)):
                needed.append(((dx, dy), EMPTY))
        yield last, tuple(needed)


def _core(dots: dict[Offset, Dot]) -> list[Dot]:
    """The dots around the one that has most neighbours. Few moves have so many by chance."""
    near = sorted(NEIGHBOURS, key=lambda offset: abs(offset[0]) + abs(offset[1]))

    def around(dot: Dot) -> list[Dot]:
        return [dot, *(dots[at] for dx, dy in near if (at := (dot.x + dx, dot.y + dy)) in dots)]

    return max(map(around, dots.values()), key=len)[:_MAX_CORE]
