"""In a build without Numba, the names that the network's modules use as they are imported."""

from typing import Any

LANES = None


def instruction(*arguments: Any) -> None:
    """The library has these instructions already."""


multiplier = row_updater = instruction


class Value:
    __add__ = larger = instruction
