"""Tables about a point's eight neighbours.

Directions run clockwise from 0, which is up, so the even ones are straight. A *mask* has a bit
for each direction. A *chain* is a run of a mask's neighbours that touch one another, and a *gap*
lies between two chains. Only a dot that joins two chains can close a ring.
"""

import numpy as np

DIRECTIONS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
STRAIGHT = 0b01010101
SIDES = (0x83, 0x0E, 0x38, 0xE0)
"""The masks of the directions that leave the sheet at its top, right, bottom and left."""


def _has(mask: int, direction: int) -> bool:
    return bool(mask >> direction % 8 & 1)


def _gaps(mask: int) -> list[int]:
    """One straight direction for each way out between the neighbours in the mask."""
    return [
        side
        for side in range(0, 8, 2)
        if not _has(mask, side) and (_has(mask, side - 1) or _has(mask, side - 2))
    ]


def _chains(mask: int) -> list[int]:
    """One direction for each chain of neighbours: straight if possible, as that dot is live."""
    if mask & STRAIGHT == STRAIGHT:
        return [0]
    return [(gap - 2 if _has(mask, gap - 2) else gap - 1) % 8 for gap in _gaps(mask)]


def _lone_links(mask: int) -> int:
    """The mask of the neighbours that each make a chain of their own, beside another chain."""
    chains = len(_chains(mask))
    lone = (d for d in range(8) if 0 < len(_chains(mask & ~(1 << d))) < chains)
    return sum(1 << direction for direction in lone)


def _corners(mask: int) -> list[int]:
    """For each of the four squares at a point, how many of its other corners are in the mask."""
    return [sum(_has(mask, side + turn) for turn in range(3)) for side in range(0, 8, 2)]


def _halves(mask: int) -> int:
    """Each of the four squares gains a half if two or three of its other corners are ours."""
    return sum(count >= 2 for count in _corners(mask))


def _area_share(mask: int) -> float:
    """Each square's area goes in equal parts to the corners that span it."""
    return sum({2: 1 / 6, 3: 1 / 4}.get(count, 0) for count in _corners(mask))


CHAIN_COUNT = np.array([len(_chains(mask)) for mask in range(256)], np.uint8)
CHAINS = np.array([(_chains(mask) + [0] * 4)[:4] for mask in range(256)], np.uint8)
GAPS = np.array([(_gaps(mask) + [0] * 4)[:4] for mask in range(256)], np.uint8)
LONE_LINKS = np.array([_lone_links(mask) for mask in range(256)], np.uint8)
HALVES_GAINED = np.array([_halves(mask) for mask in range(256)], np.uint8)
AREA_SHARES = np.array([_area_share(mask) for mask in range(256)], np.float32)
FIRST_DIRECTION = np.array([max(0, (m & -m).bit_length() - 1) for m in range(256)], np.uint8)
