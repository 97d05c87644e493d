"""Pictures, checked by what stands where."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from kropki import Game, save
from kropki.records.files import render
from kropki.records.pictures.picture import Picture
from kropki.records.pictures.png import font
from kropki.records.pictures.text import text_width
from tests.records.helpers import CAPTURE, RING, SPORT, TERRITORY, read, sgf

PAPER, BLUE, RED = (253, 252, 247), (29, 77, 181), (194, 47, 39)


def colours(record, at=None):
    """The colour at any place of the 9×7 sheet's picture."""
    picture = Image.open(io.BytesIO(render(record, "png", at)))
    square = picture.width / (8 + 2 * 1.3)
    return lambda x, y: picture.getpixel((int((x + 1.3) * square), int((y + 1.3) * square)))


def test_a_png_shows_dots_lines_a_tinted_territory_and_a_faded_captive():
    at = colours(read(sgf()))

    assert (at(3, 2), at(7, 1), at(5.5, 5.5)) == (BLUE, RED, PAPER)
    assert at(3.5, 2.5)[2] > at(3.5, 2.5)[0] + 80
    assert at(3.3, 3.3) != PAPER
    assert all(faded > full for faded, full in zip(at(3, 3), RED, strict=True))


def test_an_earlier_position_has_no_later_line():
    record = read(sgf())

    at = colours(record, record.after_move(6))

    assert (at(3, 3), at(3.5, 2.5), at(3.3, 3.3)) == (RED, PAPER, PAPER)


def test_a_counted_pool_is_outlined_but_not_shaded():
    at = colours(read(sgf(TERRITORY, f"{CAPTURE};TB[{RING}]")))

    assert at(3.5, 2.5) != PAPER == at(3.3, 3.3)


def test_an_svg_numbers_the_dots_only_on_request():
    def texts(**options):
        root = ElementTree.fromstring(render(read(sgf()), "svg", **options))
        found = root.findall("{*}text")
        return [(text.get("transform").split(" scale")[0], text.text) for text in found]

    numbers = set(texts(numbers=True)) - set(texts())

    assert len(texts()) == 9 + 7 + len(["Blue", 1, "Red", 0, "Score"])
    assert len(numbers) == 7
    assert {("translate(3 2)", "1"), ("translate(3 4)", "7")} < numbers


def words(record):
    """An SVG picture's texts, after the numbers of the rows and columns."""
    root = ElementTree.fromstring(render(record, "svg"))
    return [text.text for text in root.findall("{*}text")][9 + 7 :]


@pytest.mark.parametrize(
    ("header", "shown"),
    [
        ("RU[paper]PB[Żaneta]PW[Фёкла]", ["Żaneta", "2", "Фёкла", "0", "Score: enclosed area"]),
        (
            SPORT + "KM[0.5]RE[W+R]",
            ["Blue", "1", "Red", "0.5", "wins by resignation", "Score: captured dots, komi 0.5"],
        ),
        (
            SPORT + "PB[</text><b>&]PW[Bo\u202e\0b]",
            ["</text><b>&", "1", "Bob", "0", "Score: captured dots"],
        ),
    ],
)
def test_a_picture_gives_the_names_the_scores_and_what_they_count(header, shown):
    assert words(read(sgf(header))) == shown


def test_a_long_name_is_cut_before_it_reaches_the_score():
    name = words(read(sgf(f"{SPORT}PB[{'Щ' * 5000}]")))[0]

    assert name.endswith("Щ…")
    assert font(100).getlength(name) / 100 * 0.62 * 10.6 / 18 < 9


@pytest.mark.parametrize(
    "text", ["Żaneta Łęcka", "WWW", "ЩУКА", "Фёкла Мышкина", "Jiří", "wins by resignation", "12.5"]
)
def test_the_estimated_width_of_a_text_is_a_little_more_than_its_drawn_width(text):
    assert 1 <= text_width(text, 100) / font(100).getlength(text) < 1.35


def test_the_whole_app_loads_and_draws_an_svg_without_pillow():
    script = """
import importlib, pkgutil, sys
sys.modules["PIL"] = None
import kropki.app
for module in pkgutil.walk_packages(kropki.app.__path__, "kropki.app."):
    importlib.import_module(module.name)
from kropki.app.studies.files import read_records, render
sys.stdout.buffer.write(render(next(read_records(sys.argv[1].encode())).read(), "svg"))
"""
    drawn = subprocess.check_output([sys.executable, "-c", script, sgf()])

    assert drawn == render(read(sgf()), "svg")


def test_the_font_has_the_players_letters():
    def drawn(letter):
        return bytes(font(20).getmask(letter))

    assert drawn("棋") not in map(drawn, "ąćęłńóśźżŁŻčďěňřšťůžŘёЖщяіїґøñ…")


@pytest.mark.parametrize(("width", "height"), [(3, 3), (9, 7), (39, 32), (3, 100), (100, 100)])
def test_a_png_is_large_enough_to_share(width, height, tmp_path):
    save(Game(width, height), tmp_path / "game.png")

    with Image.open(tmp_path / "game.png") as picture:
        assert 1200 <= max(picture.size) <= 2600
        assert min(picture.size) >= 1000


@pytest.mark.parametrize(
    ("mark", "inked"),
    [
        ("CR[bb]", (1.32, 1)),
        ("SQ[bb]", (1.31, 1.2)),
        ("TR[bb]", (1.2, 1.28)),
        ("MA[bb]", (1.2, 1.2)),
        ("SL[bb]", (1.47, 1.3)),
        ("LN[aa:bb]", (0.5, 0.5)),
        ("AR[ab:bb]", (0.82, 1.085)),
        ("LB[bb:I]", (1, 1)),
    ],
)
def test_a_mark_is_drawn_on_its_own_position_only(mark, inked):
    record = read(sgf(moves=CAPTURE + mark))

    assert max(colours(record)(*inked)) < 80
    assert min(colours(record, record.after_move(6))(*inked)) > 150
    assert render(record, "svg") != render(read(sgf()), "svg")


def test_eight_players_on_the_largest_sheet_get_eight_colours(tmp_path):
    game = Game(100, 100, players=8)
    for x in range(8):
        game.play(3 * x, 99)

    save(game, tmp_path / "game.svg")

    dots = [e for e in ElementTree.parse(tmp_path / "game.svg").getroot() if "z" in e.get("d", "")]
    assert len({dot.get("fill") for dot in dots}) == 8


def test_rows_are_numbered_from_the_bottom():
    root = ElementTree.fromstring(render(read(sgf()), "svg"))

    assert "".join(text.text for text in root.findall("{*}text")[: 9 + 7]) == "1234567897654321"


def picture(header, moves):
    record = read(sgf(header, moves))
    return Picture(record, record.end, numbers=True)


def test_a_dot_set_up_in_mid_game_has_no_number():
    assert picture(SPORT, ";B[aa];AB[bb];W[cc]").numbers == {(0, 0): 1, (2, 2): 2}


def test_the_last_dot_is_that_of_a_player_who_is_still_in():
    assert picture(SPORT + "RE[B+R]", ";B[aa];W[cc]").last_dot == (0, 0)


def test_a_ring_inside_the_rivals_ring_is_no_longer_drawn():
    around = "".join(f";W[{point}]" for point in ("db", "ec", "fd", "ee", "df", "ce", "bd", "cc"))

    assert len(picture(SPORT, CAPTURE).rings(0)) == 1
    assert picture(SPORT, CAPTURE + around).rings(0) == []
