"""Where a picture's parts stand, in squares of the sheet."""

import math

from kropki.records.pictures.picture import Picture
from kropki.records.pictures.text import wrapped

_MARGIN = 1.3
_SQUARE_PIXELS, _MIN_PIXELS, _MAX_PIXELS = 40, 1200, 2600
_MAX_NOTES = 24
NOTE_WIDTH = 3.2
"""In rows of text: room for a numbered dot and a point's name."""


class Layout:
    """The sheet, and rows of text under it: the scores, or a diagram's notes and caption."""

    def __init__(self, picture: Picture) -> None:
        crop, diagram = picture.crop, picture.diagram
        width, height = crop.right - crop.left + 2 * _MARGIN, crop.bottom - crop.top + 2 * _MARGIN
        self.origin = crop.left - _MARGIN, crop.top - _MARGIN
        # The text grows with the sheet, and a narrow sheet gets room for it at its side.
        self.row = row = max(width, height) / 18
        self.text_size = 0.62 * row
        width = max(width, 12 * row)
        self.left, self.right = self.origin[0] + 0.7 * row, self.origin[0] + width - 0.7 * row
        self.top = crop.bottom + _MARGIN + 0.5 * row
        """The middle of the first row of text."""
        rows = picture.referee.settings.players + 1.4
        if diagram:
            across = int((self.right - self.left) / (NOTE_WIDTH * row))
            noted = picture.elsewhere[:_MAX_NOTES]
            self.notes = [noted[start : start + across] for start in range(0, len(noted), across)]
            self.more_notes = len(picture.elsewhere) > _MAX_NOTES
            self.caption = wrapped(diagram.caption, self.text_size, self.right - self.left)
            rows = len(self.notes) + self.more_notes + len(self.caption)
            rows += 0.4 * bool(rows)
        self.extent = width, height + rows * row
        longest = max(self.extent)
        wanted = max(_SQUARE_PIXELS, math.ceil(_MIN_PIXELS / longest))
        self.square_pixels = min(wanted, int(_MAX_PIXELS / longest))
