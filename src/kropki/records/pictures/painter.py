"""Draws a picture. A player's *pen*, in the page's `pens.json`, is a colour, shape and hatching."""

import json
import math
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeAlias

from kropki.records.pictures.diagram import Crop
from kropki.records.pictures.layout import NOTE_WIDTH, Layout
from kropki.records.pictures.mark_outlines import mark_strokes
from kropki.records.pictures.picture import XY, Path, Picture
from kropki.records.pictures.svg import SvgCanvas
from kropki.records.pictures.text import plain_line, shortened, text_width
from kropki.rules.outcome import Outcome
from kropki.rules.referee import Referee
from kropki.rules.sheet import Sheet

if TYPE_CHECKING:
    from kropki.records.pictures.png import PngCanvas

_DOT, _NUMBERED_DOT, _HATCH_GAP = 0.21, 0.4, 0.2
_MARK_INK = "#1a1a1a"
_COUNTED = {"area": "enclosed area", "captures": "captured dots"}
_ENDINGS = {"resign": "by resignation", "timeout": "on time", "ground": "by grounding"}
_Canvas: TypeAlias = "PngCanvas | SvgCanvas"


def draw(picture: Picture, kind: str, scale: float = 1) -> bytes:
    """The picture as a file of the kind "svg" or "png"."""
    style = json.loads((files("kropki") / "web" / "pens.json").read_bytes())
    layout = Layout(picture)
    new_canvas: type[_Canvas] = SvgCanvas
    if kind == "png":
        # Pillow is slow to import, and the web app does not have it.
        from kropki.records.pictures.png import PngCanvas

        new_canvas = PngCanvas
    canvas = new_canvas(layout.origin, layout.extent, scale * layout.square_pixels, style["paper"])
    _paint_grid(picture, canvas, style)
    _paint_territories(picture, canvas, style)
    _paint_dots(picture, canvas, style)
    _paint_marks(picture, canvas)
    if picture.diagram:
        _cover_outside(picture.crop, layout, canvas, style["paper"])
    _paint_coordinates(picture, canvas, style)
    _paint_labels(picture, canvas, style["paper"])
    if picture.diagram:
        _paint_notes(picture.sheet, layout, canvas, style)
    else:
        _paint_scores(picture.referee, layout, canvas, style)
    return canvas.encode()


def _paint_territories(picture: Picture, canvas: _Canvas, style: Any) -> None:
    for player, pen in enumerate(style["pens"][: picture.referee.settings.players]):
        area, ink, paper = picture.area(player), pen["light"], style["paper"]
        if area:
            hatch = [line for angle in pen["hatch"] for line in _hatching(picture.crop, angle)]
            canvas.shade(area, _mix(ink, paper, 0.09), hatch, _mix(ink, paper, 0.33))
        if outlines := area + picture.rings(player):
            canvas.stroke([(*ring, ring[0]) for ring in outlines], ink, 0.075)


def _paint_marks(picture: Picture, canvas: _Canvas) -> None:
    shown = (mark for mark in picture.marks if mark.to or picture.crop.shows(mark.point))
    if strokes := [stroke for mark in shown for stroke in mark_strokes(mark)]:
        canvas.stroke(strokes, _MARK_INK, 0.05)


def _paint_labels(picture: Picture, canvas: _Canvas, paper: str) -> None:
    for mark in picture.marks:
        if picture.crop.shows(mark.point) and (text := plain_line(mark.text)):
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


def _paint_scores(referee: Referee, layout: Layout, canvas: _Canvas, style: Any) -> None:
    row, size, left, right = layout.row, layout.text_size, layout.left, layout.right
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


def _paint_notes(sheet: Sheet, layout: Layout, canvas: _Canvas, style: Any) -> None:
    """Where the numbered moves outside the crop went, and then the caption."""
    row, y = layout.row, layout.top
    for notes in layout.notes:
        for column, (number, player, point) in enumerate(notes):
            pen, x = style["pens"][player], layout.left + (column * NOTE_WIDTH + 0.4) * row
            canvas.fill(_shape((x, y), pen["shape"], _NUMBERED_DOT * row), pen["light"])
            canvas.write((x, y), str(number), "#ffffff", _number_size(number) * row)
            where = point.name(sheet.height) if point else "—"
            canvas.write((x + 0.6 * row, y), where, _MARK_INK, 0.8 * layout.text_size, "start")
        y += row
    for line in ["…"] * layout.more_notes + layout.caption:
        canvas.write((layout.left, y), line, _MARK_INK, layout.text_size, "start")
        y += row


def _paint_dots(picture: Picture, canvas: _Canvas, style: Any) -> None:
    sheet = picture.sheet
    for cell in sheet.cells():
        if sheet.dots[cell] and picture.crop.shows(point := sheet.point(cell)):
            pen = style["pens"][sheet.dots[cell] - 1]
            dead, number = sheet.held[cell], picture.numbers.get(point)
            size = _NUMBERED_DOT if number else _DOT * (0.75 if dead else 1)
            ink = _mix(pen["light"], style["paper"], 0.5) if dead else pen["light"]
            canvas.fill(_shape(point, pen["shape"], size), ink)
            if number:
                colour = "#000000" if dead else "#ffffff"
                canvas.write(point, str(number), colour, _number_size(number))
            elif point == picture.last_dot:
                halo = _shape(point, [], 0.4)
                canvas.stroke([(*halo, halo[0])], pen["light"], 0.045)


def _number_size(number: int) -> float:
    return min(0.44, 1.1 / len(str(number)))


def _paint_grid(picture: Picture, canvas: _Canvas, style: Any) -> None:
    """As in a Go book, a diagram's lines run on past a cut, and stop at the sheet's heavy edge."""
    crop, beyond = picture.crop, 0 if picture.diagram else 0.3
    right, bottom = picture.sheet.width - 1, picture.sheet.height - 1
    columns = [((x, -beyond), (x, bottom + beyond)) for x in range(crop.left, crop.right + 1)]
    rows = [((-beyond, y), (right + beyond, y)) for y in range(crop.top, crop.bottom + 1)]
    canvas.stroke([*columns, *rows], style["grid"], 0.03)
    if picture.diagram:
        edge = [(0, 0), (right, 0), (right, bottom), (0, bottom), (0, 0), (right, 0)]
        canvas.stroke([edge], style["label"], 0.06)


def _cover_outside(crop: Crop, layout: Layout, canvas: _Canvas, paper: str) -> None:
    """Hide whatever has been drawn more than half a square outside the crop."""
    left, top = (side - 1 for side in layout.origin)
    right, bottom = left + layout.extent[0] + 2, top + layout.extent[1] + 2
    for x1, y1, x2, y2 in (
        (left, top, crop.left - 0.5, bottom),
        (left, top, right, crop.top - 0.5),
        (crop.right + 0.5, top, right, bottom),
        (left, crop.bottom + 0.5, right, bottom),
    ):
        canvas.fill([(x1, y1), (x2, y1), (x2, y2), (x1, y2)], paper)


def _paint_coordinates(picture: Picture, canvas: _Canvas, style: Any) -> None:
    crop = picture.crop
    for x in range(crop.left, crop.right + 1):
        canvas.write((x, crop.bottom + 0.8), str(x + 1), style["label"], 0.36)
    for y in range(crop.top, crop.bottom + 1):
        canvas.write((crop.left - 0.8, y), str(picture.sheet.height - y), style["label"], 0.36)


def _shape(centre: XY, corners: Sequence[float], size: float) -> list[XY]:
    """A polygon around a point, from x and y of each corner in turn. With none, a circle."""
    turns = [step * math.tau / 32 for step in range(32)]
    offsets = list(zip(corners[::2], corners[1::2], strict=True))
    offsets = offsets or [(math.cos(turn), math.sin(turn)) for turn in turns]
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in offsets]


def _hatching(crop: Crop, degrees: float) -> Iterator[Path]:
    along_x, along_y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    width, height = crop.right - crop.left + 1, crop.bottom - crop.top + 1
    middle_x, middle_y = (crop.left + crop.right) / 2, (crop.top + crop.bottom) / 2
    reach = math.hypot(width, height) / 2
    count = int(reach / _HATCH_GAP)
    for offset in (_HATCH_GAP * (step + 0.5) for step in range(-count, count)):
        x, y = middle_x - along_y * offset, middle_y + along_x * offset
        yield [(x + along_x * end, y + along_y * end) for end in (-reach, reach)]


def _mix(ink: str, paper: str, share: float) -> str:
    pairs = zip(bytes.fromhex(ink[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()
