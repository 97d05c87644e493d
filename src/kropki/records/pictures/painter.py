"""Draws a picture. A player's *pen*, in the page's `pens.json`, is a colour, shape and hatching."""

import json
import math
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeAlias

from kropki.records.pictures.mark_outlines import mark_strokes
from kropki.records.pictures.picture import XY, Path, Picture
from kropki.records.pictures.svg import SvgCanvas
from kropki.records.pictures.text import plain_line, shortened, text_width
from kropki.rules.outcome import Outcome
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.rules.sheet import Sheet

if TYPE_CHECKING:
    from kropki.records.pictures.png import PngCanvas

_MARGIN, _DOT, _NUMBERED_DOT, _HATCH_GAP = 1.3, 0.21, 0.4, 0.2
_SQUARE_PIXELS, _MIN_PIXELS, _MAX_PIXELS = 40, 1200, 2600
_MARK_INK = "#1a1a1a"
_COUNTED = {"area": "enclosed area", "captures": "captured dots"}
_ENDINGS = {"resign": "by resignation", "timeout": "on time", "ground": "by grounding"}
_Canvas: TypeAlias = "PngCanvas | SvgCanvas"


class _Layout:
    """The sheet, and under it a row for each player and one for what the scores count."""

    def __init__(self, settings: Settings) -> None:
        width, height = (side - 1 + 2 * _MARGIN for side in (settings.width, settings.height))
        # The text grows with the sheet, and a narrow sheet gets room for it at its side.
        self.row = max(width, height) / 18
        self.top = height - _MARGIN + 0.5 * self.row
        self.extent = max(width, 12 * self.row), height + (settings.players + 1.4) * self.row
        longest = max(self.extent)
        wanted = max(_SQUARE_PIXELS, math.ceil(_MIN_PIXELS / longest))
        self.square_pixels = min(wanted, int(_MAX_PIXELS / longest))


def draw(picture: Picture, kind: str) -> bytes:
    """The picture as a file of the kind "svg" or "png"."""
    style = json.loads((files("kropki") / "web" / "pens.json").read_bytes())
    layout = _Layout(picture.referee.settings)
    new_canvas: type[_Canvas] = SvgCanvas
    if kind == "png":
        # Pillow is slow to import, and the web app does not have it.
        from kropki.records.pictures.png import PngCanvas

        new_canvas = PngCanvas
    canvas = new_canvas(layout.extent, _MARGIN, layout.square_pixels, style["paper"])
    _paint_grid(picture.sheet, canvas, style)
    _paint_territories(picture, canvas, style)
    _paint_dots(picture, canvas, style)
    _paint_marks(picture, canvas, style["paper"])
    _paint_scores(picture.referee, layout, canvas, style)
    return canvas.encode()


def _paint_territories(picture: Picture, canvas: _Canvas, style: Any) -> None:
    for player, pen in enumerate(style["pens"][: picture.referee.settings.players]):
        area, ink, paper = picture.area(player), pen["light"], style["paper"]
        if area:
            hatch = [line for angle in pen["hatch"] for line in _hatching(picture.sheet, angle)]
            canvas.shade(area, _mix(ink, paper, 0.09), hatch, _mix(ink, paper, 0.33))
        if outlines := area + picture.rings(player):
            canvas.stroke([(*ring, ring[0]) for ring in outlines], ink, 0.075)


def _paint_marks(picture: Picture, canvas: _Canvas, paper: str) -> None:
    if strokes := [stroke for mark in picture.marks for stroke in mark_strokes(mark)]:
        canvas.stroke(strokes, _MARK_INK, 0.05)
    for mark in picture.marks:
        if text := plain_line(mark.text):
            x, y = mark.point
            size = max(0.25, min(0.44, 0.9 / max(text_width(text, 1), 1)))
            across, down = text_width(text, size) / 2 + 0.04, size / 2
            if not picture.sheet.dots[picture.sheet.cell(mark.point)]:
                corners = [-across, -down, across, -down, across, down, -across, down]
                canvas.fill(_shape(mark.point, corners, 1), paper)
                canvas.write(mark.point, text, _MARK_INK, size)
            else:
                # Above the dot and to its right, so that its colour still shows.
                canvas.write((x + 0.18, y - 0.36), text, _MARK_INK, size, "start")


def _paint_scores(referee: Referee, layout: _Layout, canvas: _Canvas, style: Any) -> None:
    row, size = layout.row, 0.62 * layout.row
    left, right = 0.7 * row - _MARGIN, layout.extent[0] - 0.7 * row - _MARGIN
    for player, score in enumerate(referee.scores):
        pen, y = style["pens"][player], layout.top + player * row
        name, figure = referee.settings.name_of(player), f"{score:g}"
        result = _result_for(referee.outcome, player)
        after_name = right - text_width(result, 0.8 * size) - text_width(figure, size) - row
        name = shortened(plain_line(name), size, after_name - left - 0.8 * row)
        canvas.fill(_shape((left + 0.25 * row, y), pen["shape"], 0.22 * row), pen["light"])
        canvas.write((left + 0.8 * row, y), name, pen["light"], size, "start")
        canvas.write((right, y), figure, pen["light"], size, "end")
        if result:
            before_figure = right - text_width(figure, size) - 0.5 * row
            canvas.write((before_figure, y), result, style["label"], 0.8 * size, "end")
    rules, y = referee.rules, layout.top + referee.settings.players * row
    ending = referee.outcome and referee.outcome.ending
    counted = [
        _COUNTED[rules.scoring],
        *["pools"] * (ending == "finish" and rules.pools),
        *["ungrounded dots"] * (ending == "ground"),
        *[f"komi {rules.komi:g}"] * bool(rules.komi),
    ]
    canvas.write((right, y), "Score: " + ", ".join(counted), style["label"], 0.68 * size, "end")


def _result_for(outcome: Outcome | None, player: int) -> str:
    if not outcome or player not in outcome.winners:
        return ""
    return "draws" if outcome.winners[1:] else f"wins {_ENDINGS.get(outcome.ending, '')}".strip()


def _paint_dots(picture: Picture, canvas: _Canvas, style: Any) -> None:
    sheet = picture.sheet
    for cell in sheet.cells():
        if sheet.dots[cell]:
            point, pen = sheet.point(cell), style["pens"][sheet.dots[cell] - 1]
            dead, number = sheet.held[cell], picture.numbers.get(point)
            size = _NUMBERED_DOT if number else _DOT * (0.75 if dead else 1)
            ink = _mix(pen["light"], style["paper"], 0.5) if dead else pen["light"]
            canvas.fill(_shape(point, pen["shape"], size), ink)
            if number:
                height = min(0.44, 1.1 / len(str(number)))
                canvas.write(point, str(number), "#000000" if dead else "#ffffff", height)
            elif point == picture.last_dot:
                halo = _shape(point, [], 0.4)
                canvas.stroke([(*halo, halo[0])], pen["light"], 0.045)


def _paint_grid(sheet: Sheet, canvas: _Canvas, style: Any) -> None:
    right, bottom = sheet.width - 1, sheet.height - 1
    columns = [((x, -0.3), (x, bottom + 0.3)) for x in range(sheet.width)]
    rows = [((-0.3, y), (right + 0.3, y)) for y in range(sheet.height)]
    canvas.stroke([*columns, *rows], style["grid"], 0.03)
    for x in range(sheet.width):
        canvas.write((x, bottom + 0.8), str(x + 1), style["label"], 0.36)
    for y in range(sheet.height):
        canvas.write((-0.8, y), str(sheet.height - y), style["label"], 0.36)


def _shape(centre: XY, corners: Sequence[float], size: float) -> list[XY]:
    """A polygon around a point, from x and y of each corner in turn. With none, a circle."""
    turns = [step * math.tau / 32 for step in range(32)]
    offsets = list(zip(corners[::2], corners[1::2], strict=True))
    offsets = offsets or [(math.cos(turn), math.sin(turn)) for turn in turns]
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in offsets]


def _hatching(sheet: Sheet, degrees: float) -> Iterator[Path]:
    along_x, along_y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    reach = math.hypot(sheet.width, sheet.height) / 2
    count = int(reach / _HATCH_GAP)
    for offset in (_HATCH_GAP * (step + 0.5) for step in range(-count, count)):
        x, y = sheet.width // 2 - along_y * offset, sheet.height // 2 + along_x * offset
        yield [(x + along_x * end, y + along_y * end) for end in (-reach, reach)]


def _mix(ink: str, paper: str, share: float) -> str:
    pairs = zip(bytes.fromhex(ink[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()
