"""Pictures, checked by what stands where."""

import io
from xml.etree import ElementTree

from PIL import Image

from kropki import Game, save
from kropki.records.files import render
from tests.records.helpers import CAPTURE, RING, TERRITORY, read, sgf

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

    assert len(texts()) == 9 + 7
    assert len(numbers) == 7
    assert {("translate(3 2)", "1"), ("translate(3 4)", "7")} < numbers


def test_eight_players_on_the_largest_sheet_get_eight_colours(tmp_path):
    game = Game(100, 100, players=8)
    for x in range(8):
        game.play(3 * x, 99)

    save(game, tmp_path / "game.svg")

    dots = [e for e in ElementTree.parse(tmp_path / "game.svg").getroot() if "z" in e.get("d", "")]
    assert len({dot.get("fill") for dot in dots}) == 8
