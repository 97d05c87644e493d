"""Users' text in a picture: the font, and what is safe and short enough to show."""

import io
import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

_MEASURING_SIZE, _MAX_LENGTH = 100, 200
# XML forbids most controls, and the invisible formatting characters can reverse what follows them.
_UNSHOWN = ("Cc", "Cf", "Cs", "Cn")


@lru_cache(maxsize=32)
def font(pixels: int) -> ImageFont.FreeTypeFont:
    """Pillow's own font has no Polish, Czech or Russian letters."""
    data = (files("kropki.records.pictures") / "font" / "DejaVuSans.ttf").read_bytes()
    return ImageFont.truetype(io.BytesIO(data), pixels)


def text_width(text: str, size: float) -> float:
    return font(_MEASURING_SIZE).getlength(text) * size / _MEASURING_SIZE


def plain_line(text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text[:_MAX_LENGTH]).split())
    return "".join(char for char in line if unicodedata.category(char) not in _UNSHOWN)


def shortened(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"
