"""The canvas for SVG pictures."""

from collections.abc import Sequence
from html import escape
from zlib import crc32

from kropki.records.pictures.picture import XY, Path


class SvgCanvas:
    def __init__(self, origin: XY, extent: XY, square_pixels: float, paper: str) -> None:
        box = " ".join(f"{number:g}" for number in (*origin, *extent))
        width, height = (round(length * square_pixels) for length in extent)
        self._elements = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{width}" '
            f'height="{height}" font-family="DejaVu Sans, sans-serif">',
            f'<rect x="{origin[0]:g}" y="{origin[1]:g}" width="100%" height="100%" '
            f'fill="{paper}"/>',
        ]

    def encode(self) -> bytes:
        return "\n".join([*self._elements, "</svg>\n"]).encode()

    def stroke(self, paths: Sequence[Path], colour: str, width: float) -> None:
        pen = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"'
        self._elements.append(f'<path d="{_outline(paths)}" {pen}/>')

    def fill(self, path: Path, colour: str) -> None:
        self._elements.append(f'<path d="{_outline([path])}z" fill="{colour}"/>')

    def shade(self, area: Sequence[Path], tint: str, hatch: Sequence[Path], ink: str) -> None:
        outline = _outline(area)
        # The pictures in one notebook share their ids, so an id must follow from its shape.
        name = f"area{crc32(outline.encode())}"
        self._elements += [
            f'<path d="{outline}" fill="{tint}" fill-rule="evenodd"/>',
            f'<clipPath id="{name}"><path d="{outline}" clip-rule="evenodd"/></clipPath>',
            f'<g clip-path="url(#{name})">',
        ]
        self.stroke(hatch, ink, 0.03)
        self._elements.append("</g>")

    def write(self, at: XY, text: str, colour: str, size: float, anchor: str = "middle") -> None:
        # Some viewers misplace letters smaller than a unit, so they are scaled down instead.
        place = f"translate({at[0]:g} {at[1]:g}) scale({size / 20:.4f})"
        pen = f'font-size="20" y="7" fill="{colour}" text-anchor="{anchor}"'
        self._elements.append(f'<text transform="{place}" {pen}>{escape(text)}</text>')


def _outline(paths: Sequence[Path]) -> str:
    return "".join(
        "M" + " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in path) for path in paths
    )
