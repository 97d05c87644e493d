"""The strokes that draw each mark, in squares of the sheet."""

import cmath
import math

from kropki.records.marks import Mark
from kropki.records.pictures.picture import XY

# A mark is wider than a dot, so that both show. Offsets are complex numbers, which rotate easily.
_SQUARE = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j)
_STROKES = {
    "circle": [[cmath.rect(0.32, step * math.tau / 32) for step in range(33)]],
    "square": [[0.31 * corner for corner in _SQUARE]],
    "selected": [[0.47 * corner for corner in _SQUARE]],
    "triangle": [[-0.46j, 0.42 + 0.28j, -0.42 + 0.28j, -0.46j]],
    "cross": [[-0.28 - 0.28j, 0.28 + 0.28j], [0.28 - 0.28j, -0.28 + 0.28j]],
}
_BARB = cmath.rect(0.3, math.radians(155))


def mark_strokes(mark: Mark) -> list[list[XY]]:
    start = complex(*mark.point)
    strokes = [[start + offset for offset in stroke] for stroke in _STROKES.get(mark.shape, ())]
    if mark.to and mark.to != mark.point:
        end = complex(*mark.to)
        strokes.append([start, end])
        if mark.shape == "arrow":
            heading = (end - start) / abs(end - start)
            strokes.append([end + heading * _BARB, end, end + heading * _BARB.conjugate()])
    return [[(place.real, place.imag) for place in stroke] for stroke in strokes]
