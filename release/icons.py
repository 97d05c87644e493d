"""The page's icon as bitmaps, for the systems that take no SVG."""

import re

from resvg_py import svg_to_bytes

from release.tools import PACKAGE

ICON = PACKAGE / "web" / "icon.svg"


def icon_png(size: int, *, maskable: bool = False) -> bytes:
    """A maskable icon is opaque to its edges, as the system cuts its own shape out of it."""
    svg, paper = ICON.read_text(encoding="utf-8"), None
    if maskable:
        paper = re.findall(r'fill="(#\w+)"', svg)[0]
        # Only a circle of 80% of the width is sure to be shown.
        svg = svg.replace('viewBox="0 0 32 32"', 'viewBox="-5 -5 42 42"')
    return svg_to_bytes(svg, background=paper, width=size, height=size, skip_system_fonts=True)
