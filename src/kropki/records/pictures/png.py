"""The canvas for PNG pictures."""

import io
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageChops, ImageDraw, ImageFont

from kropki.records.pictures.picture import XY, Path

# Pillow does not smooth lines, so the picture is drawn larger and then shrunk.
_OVERSAMPLING = 2
_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}


@lru_cache(maxsize=32)
def font(pixels: int) -> ImageFont.FreeTypeFont:
    """Pillow's own font has no Polish, Czech or Russian letters."""
    data = (files("kropki.records.pictures") / "font" / "DejaVuSans.ttf").read_bytes()
    return ImageFont.truetype(io.BytesIO(data), pixels)


class PngCanvas:
    def __init__(self, origin: XY, extent: XY, square_pixels: float, paper: str) -> None:
        self._origin = origin
        self._scale = _OVERSAMPLING * square_pixels
        width, height = (round(length * self._scale) for length in extent)
        self._image = Image.new("RGB", (width, height), paper)
        self._draw = ImageDraw.Draw(self._image)

    def encode(self) -> bytes:
        self._image.reduce(_OVERSAMPLING).save(data := io.BytesIO(), "PNG")
        return data.getvalue()

    def stroke(self, paths: Sequence[Path], colour: str, width: float) -> None:
        for path in paths:
            self._draw.line(self._pixels(path), colour, round(width * self._scale), "curve")

    def fill(self, path: Path, colour: str) -> None:
        self._draw.polygon(self._pixels(path), colour)

    def shade(self, area: Sequence[Path], tint: str, hatch: Sequence[Path], ink: str) -> None:
        inside = Image.new("1", self._image.size)
        for outline in area:
            xs, ys = zip(*(corners := self._pixels(outline)), strict=True)
            # An outline may reach far beyond a cropped picture.
            left, top = max(0, int(min(xs))), max(0, int(min(ys)))
            right, bottom = min(inside.width, int(max(xs))), min(inside.height, int(max(ys)))
            if left > right or top > bottom:
                continue
            part = inside.crop((left, top, right + 1, bottom + 1))
            shape = Image.new("1", part.size)
            ImageDraw.Draw(shape).polygon([(x - left, y - top) for x, y in corners], 1)
            inside.paste(ImageChops.logical_xor(part, shape), (left, top))
        pattern = Image.new("RGB", self._image.size, tint)
        pen = ImageDraw.Draw(pattern)
        for line in hatch:
            pen.line(self._pixels(line), ink, round(0.03 * self._scale))
        self._image.paste(pattern, mask=inside)

    def write(self, at: XY, text: str, colour: str, size: float, anchor: str = "middle") -> None:
        letters = font(max(1, round(size * self._scale)))
        self._draw.text(self._pixels([at])[0], text, colour, letters, _ANCHORS[anchor])

    def _pixels(self, path: Path) -> list[XY]:
        left, top = self._origin
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in path]
