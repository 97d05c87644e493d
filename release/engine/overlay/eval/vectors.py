"""In a build without Numba, the names that the network's modules use as they are imported."""

from typing import Any

from kropki.engine.target import FIXED_LANES

LANES, PACKED = FIXED_LANES, 2


def instruction(*arguments: Any) -> None:
    """The library has these instructions already."""


row_updater = Variable = instruction


class Value:
    __add__ = __sub__ = __and__ = __or__ = larger = instruction
