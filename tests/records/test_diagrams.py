"""Diagrams, checked by what stands where."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from kropki.records.files import render
from kropki.records.pictures.diagram import Diagram
from kropki.records.pictures.png import font
from kropki.records.pictures.text import wrapped
from kropki.rules.point import Point
from tests.records.helpers import CAPTURE, SPORT, read, sgf
from tests.records.test_pictures import BLUE, PAPER

LEFT_PART = Point(3, 5), Point(0, 1)


def texts(record, **choices):
    root = ElementTree.fromstring(render(record, "svg", diagram=Diagram(**choices)))
    return [text.text for text in root.findall("{*}text")]


def test_a_crop_keeps_the_sheets_coordinates_and_notes_the_moves_outside_it():
    record = read(sgf(moves=CAPTURE + "LB[bb:in][hh:off][gb:out]"))

    shown = texts(record, corners=LEFT_PART, first=4, caption="Синие <b>окружают</b>")

    assert shown == [
        *["7"], *"1234", *"65432", "in",
        *["4", "8-6", "5", "5-4", "6", "8-5"], "Синие <b>окружают</b>",
    ]  # fmt: skip


def test_moves_may_be_numbered_from_one_and_a_pass_is_noted():
    record = read(sgf("RU[sport,Pass=1]", ";B[aa];W[bb];B[];W[cc]"))

    shown = texts(record, first=2, renumber=True)

    assert (shown[:2], shown[2 + 9 + 7 :]) == (["1", "3"], ["2", "—"])


def test_only_the_first_of_many_moves_outside_are_noted():
    moves = "".join(f";B[{x}{y}]" for x in "efghi" for y in "abcdefg")

    shown = texts(read(sgf(SPORT, moves)), corners=LEFT_PART, first=1)

    assert (shown[-3], shown[-1]) == ("24", "…")


def test_lines_run_past_a_cut_but_stop_at_the_sheets_heavy_edge():
    picture = Image.open(io.BytesIO(render(read(sgf()), "png", diagram=Diagram(LEFT_PART))))
    square = picture.width / (3 + 2 * 1.3)

    def at(x, y):
        return picture.getpixel((int((x + 1.3) * square), int((y - 1 + 1.3) * square)))

    assert max(at(0, 1.5)) < 150 < min(at(1, 1.5)) < 200
    assert at(-0.2, 2) == at(3.7, 1) == PAPER != at(3.3, 1)
    assert (at(3.3, 2.3), at(3.8, 2.8), at(4, 3)) == (BLUE, PAPER, PAPER)


def test_a_small_crop_inside_a_vast_territory_is_drawn():
    record = read("(;GM[40]SZ[52]RU[paper]AB[aa:Za][aa:aZ][Za:ZZ][aZ:ZZ]AW[zz])")

    drawn = render(record, "png", diagram=Diagram((Point(24, 24), Point(26, 26))))

    assert Image.open(io.BytesIO(drawn)).getpixel((500, 500)) != PAPER


@pytest.mark.parametrize("caption", ["Щука и ёж " * 50, "W" * 500, "one\n\n\r\ntwo\u202e"])
def test_a_caption_is_wrapped_to_the_width_and_loses_no_letter(caption):
    lines = wrapped(caption, 100, 2500)

    assert all(0 < font(100).getlength(line) <= 2500 for line in lines)
    assert "".join("".join(lines).split()) == "".join(caption.split()).rstrip("\u202e")
