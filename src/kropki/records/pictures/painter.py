"""A position as SVG or PNG, in the page's pens. One painter draws on either canvas."""

import io
import json
import math
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import Any, Protocol

from kropki.records.pictures.mark_outlines import mark_strokes
from kropki.records.pictures.picture import Picture, Scene
from kropki.records.pictures.text import plain_line, shortened, text_width
from kropki.rules.point import Point

XY = tuple[float, float]
Path = Sequence[XY]
_MARGIN, _DOT, _NUMBERED_DOT, _HATCH_GAP = 1.3, 0.21, 0.4, 0.2
_SQUARE_PIXELS, _MIN_PIXELS, _MAX_PIXELS = 40, 1200, 2600
_MARK_INK = "#1a1a1a"
_COUNTED = {"area": "enclosed area", "captures": "captured dots"}
_ENDINGS = {"resign": "by resignation", "timeout": "on time", "ground": "by grounding"}


class _Canvas(Protocol):
    """Lengths are in squares of the sheet, and the origin is its top left point."""

    def stroke(self, paths: Sequence[Path], colour: str, width: float) -> None: ...
    def fill(self, path: Path, colour: str) -> None: ...
    def shade(self, area: Sequence[Path], tint: str, hatch: Sequence[Path], ink: str) -> None: ...
    def write(self, at: XY, text: str, colour: str, size: float, anchor: str = ...) -> None: ...


class _Layout:
    """The sheet, and under it a row for each player and one for what the scores count."""

    def __init__(self, picture: Picture) -> None:
        width, height = (
            side - 1 + 2 * _MARGIN for side in (picture.scene.width, picture.scene.height)
        )
        # The text grows with the sheet, and a narrow sheet gets room for it at its side.
        self.row = max(width, height) / 18
        self.top = height - _MARGIN + 0.5 * self.row
        self.extent = max(width, 12 * self.row), height + (len(picture.names) + 1.4) * self.row
        longest = max(self.extent)
        wanted = max(_SQUARE_PIXELS, math.ceil(_MIN_PIXELS / longest))
        self.square_pixels = min(wanted, int(_MAX_PIXELS / longest))


def draw_svg(picture: Picture) -> str:
    canvas, layout = _SvgCanvas(), _Layout(picture)
    paper = _paint(picture, layout, canvas)
    box = " ".join(f"{number:g}" for number in (-_MARGIN, -_MARGIN, *layout.extent))
    width, height = (round(length * layout.square_pixels) for length in layout.extent)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{width}" '
        f'height="{height}" font-family="DejaVu Sans, sans-serif">\n'
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="100%" height="100%" fill="{paper}"/>\n'
        + "\n".join(canvas.elements)
        + "\n</svg>\n"
    )


def draw_png(picture: Picture) -> bytes:
    # Pillow is slow to import, and most commands draw nothing.
    from kropki.records.pictures.png import RasterCanvas

    layout = _Layout(picture)
    canvas = RasterCanvas(layout.extent, _MARGIN, layout.square_pixels, _style()["paper"])
    _paint(picture, layout, canvas)
    data = io.BytesIO()
    canvas.picture().save(data, "PNG")
    return data.getvalue()


def _style() -> Any:
    return json.loads((files("kropki") / "web" / "pens.json").read_bytes())


def _paint(picture: Picture, layout: _Layout, canvas: _Canvas) -> str:
    scene, style = picture.scene, _style()
    paper: str = style["paper"]
    _paint_grid(scene, canvas, style)
    for pen, area, rings in zip(style["pens"], scene.areas, scene.rings, strict=False):
        ink = pen["light"]
        if area:
            hatch = [line for angle in pen["hatch"] for line in _hatching(scene, angle)]
            canvas.shade(area, _mix(ink, paper, 0.09), hatch, _mix(ink, paper, 0.33))
        if area or rings:
            canvas.stroke([(*ring, ring[0]) for ring in (*area, *rings)], ink, 0.075)
    _paint_dots(scene, canvas, style)
    _paint_marks(picture, canvas, paper)
    _paint_scores(picture, layout, canvas, style)
    return paper


def _paint_marks(picture: Picture, canvas: _Canvas, paper: str) -> None:
    if strokes := [stroke for mark in picture.marks for stroke in mark_strokes(mark)]:
        canvas.stroke(strokes, _MARK_INK, 0.05)
    scene = picture.scene
    for mark in picture.marks:
        if text := plain_line(mark.text):
            x, y = mark.point
            size = max(0.25, min(0.44, 0.9 / max(text_width(text, 1), 1)))
            across, down = text_width(text, size) / 2 + 0.04, size / 2
            if scene.dots[y * scene.width + x] == "0":
                corners = [-across, -down, across, -down, across, down, -across, down]
                canvas.fill(_shape(mark.point, corners, 1), paper)
                canvas.write(mark.point, text, _MARK_INK, size)
            else:
                # At the dot's shoulder, so that its colour still shows.
                canvas.write((x + 0.18, y - 0.36), text, _MARK_INK, size, "start")


def _paint_scores(picture: Picture, layout: _Layout, canvas: _Canvas, style: Any) -> None:
    row, size = layout.row, 0.62 * layout.row
    left, right = 0.7 * row - _MARGIN, layout.extent[0] - 0.7 * row - _MARGIN
    for player, (name, score) in enumerate(zip(picture.names, picture.scores, strict=True)):
        pen, y = style["pens"][player], layout.top + player * row
        figure = f"{score:g}"
        result = _result_for(picture, player)
        after_name = right - text_width(f"{result} {figure}", size) - row
        name = shortened(plain_line(name), size, after_name - left - 0.8 * row)
        canvas.fill(_shape((left + 0.25 * row, y), pen["shape"], 0.22 * row), pen["light"])
        canvas.write((left + 0.8 * row, y), name, pen["light"], size, "start")
        canvas.write((right, y), figure, pen["light"], size, "end")
        if result:
            before_figure = right - text_width(figure, size) - 0.5 * row
            canvas.write((before_figure, y), result, style["label"], 0.8 * size, "end")
    rules, y = picture.rules, layout.top + len(picture.names) * row
    ending = picture.outcome and picture.outcome.ending
    counted = [
        _COUNTED[rules.scoring],
        *["pools"] * (ending == "finish" and rules.pools),
        *["ungrounded dots"] * (ending == "ground"),
        *[f"komi {rules.komi:g}"] * bool(rules.komi),
    ]
    canvas.write((right, y), "Score: " + ", ".join(counted), style["label"], 0.68 * size, "end")


def _result_for(picture: Picture, player: int) -> str:
    outcome = picture.outcome
    if not outcome or player not in outcome.winners:
        return ""
    return "draws" if outcome.winners[1:] else f"wins {_ENDINGS.get(outcome.ending, '')}".strip()


def _paint_dots(scene: Scene, canvas: _Canvas, style: Any) -> None:
    numbers = dict(scene.numbers)
    for index, (dot, holder) in enumerate(zip(scene.dots, scene.held, strict=True)):
        if dot != "0":
            point = Point(index % scene.width, index // scene.width)
            pen = style["pens"][int(dot) - 1]
            dead, number = holder != "0", numbers.get(point)
            size = _NUMBERED_DOT if number else _DOT * (0.75 if dead else 1)
            ink = _mix(pen["light"], style["paper"], 0.5) if dead else pen["light"]
            canvas.fill(_shape(point, pen["shape"], size), ink)
            if number:
                height = min(0.44, 1.1 / len(str(number)))
                canvas.write(point, str(number), "#000000" if dead else "#ffffff", height)
            elif [point] == scene.last[:1]:
                halo = _shape(point, [], 0.4)
                canvas.stroke([(*halo, halo[0])], pen["light"], 0.045)


def _paint_grid(scene: Scene, canvas: _Canvas, style: Any) -> None:
    right, bottom = scene.width - 1, scene.height - 1
    columns = [((x, -0.3), (x, bottom + 0.3)) for x in range(scene.width)]
    rows = [((-0.3, y), (right + 0.3, y)) for y in range(scene.height)]
    canvas.stroke([*columns, *rows], style["grid"], 0.03)
    for x in range(scene.width):
        canvas.write((x, bottom + 0.8), str(x + 1), style["label"], 0.36)
    for y in range(scene.height):
        canvas.write((-0.8, y), str(scene.height - y), style["label"], 0.36)


def _shape(centre: XY, corners: Sequence[float], size: float) -> list[XY]:
    """A pen's shape around a point. A pen with no corners is round."""
    turns = [step * math.tau / 32 for step in range(32)]
    offsets = list(zip(corners[::2], corners[1::2], strict=True))
    offsets = offsets or [(math.cos(turn), math.sin(turn)) for turn in turns]
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in offsets]


def _hatching(scene: Scene, degrees: float) -> Iterator[Path]:
    along_x, along_y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    reach = math.hypot(scene.width, scene.height) / 2
    count = int(reach / _HATCH_GAP)
    for offset in (_HATCH_GAP * (step + 0.5) for step in range(-count, count)):
        x, y = scene.width // 2 - along_y * offset, scene.height // 2 + along_x * offset
        yield [(x + along_x * end, y + along_y * end) for end in (-reach, reach)]


def _mix(ink: str, paper: str, share: float) -> str:
    pairs = zip(bytes.fromhex(ink[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()


class _SvgCanvas:
    def __init__(self) -> None:
        self.elements: list[str] = []

    def stroke(self, paths: Sequence[Path], colour: str, width: float) -> None:
        pen = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"'
        self.elements.append(f'<path d="{_outline(paths)}" {pen}/>')

    def fill(self, path: Path, colour: str) -> None:
        self.elements.append(f'<path d="{_outline([path])}z" fill="{colour}"/>')

    def shade(self, area: Sequence[Path], tint: str, hatch: Sequence[Path], ink: str) -> None:
        name, outline = f"area{len(self.elements)}", _outline(area)
        self.elements += [
            f'<path d="{outline}" fill="{tint}" fill-rule="evenodd"/>',
            f'<clipPath id="{name}"><path d="{outline}" clip-rule="evenodd"/></clipPath>',
            f'<g clip-path="url(#{name})">',
        ]
        self.stroke(hatch, ink, 0.03)
        self.elements.append("</g>")

    def write(self, at: XY, text: str, colour: str, size: float, anchor: str = "middle") -> None:
        # Some viewers misplace letters smaller than a unit, so they are scaled down instead.
        place = f"translate({at[0]:g} {at[1]:g}) scale({size / 20:.4f})"
        pen = f'font-size="20" y="7" fill="{colour}" text-anchor="{anchor}"'
        self.elements.append(f'<text transform="{place}" {pen}>{escape(text)}</text>')


def _outline(paths: Sequence[Path]) -> str:
    return "".join(
        "M" + " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in path) for path in paths
    )
