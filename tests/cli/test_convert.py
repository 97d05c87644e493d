from pathlib import Path

import pytest
from PIL import Image

from kropki import Game, save
from kropki.records.files import read_record, render
from kropki.records.marks import Mark
from kropki.records.pictures.diagram import Diagram
from kropki.rules.point import Point
from tests.helpers import FIXTURES

UNTIDY = FIXTURES / "untidy"
CLEAN = UNTIDY / "clean.sgf"


def test_sgf_to_json_and_back_keeps_the_record_and_ends_in_utf8(kropki):
    source = UNTIDY / "windows-1251-undeclared.sgf"

    assert kropki("convert", source, "game.json") == (0, "", "")
    assert kropki("convert", "game.json", "game.SGF") == (0, "", "")

    assert read_record("game.SGF") == read_record(source)
    assert "Фёкла" in Path("game.SGF").read_text("utf-8")


def test_a_game_is_chosen_from_a_collection(kropki):
    source = UNTIDY / "collection-of-two-games.sgf"

    kropki("convert", source, "game.json", "--game", 2)

    assert read_record("game.json") == read_record(source, 2) != read_record(source, 1)


def test_sgf_for_katago_has_its_rules_and_says_that_variations_are_left_out(kropki):
    run = kropki("convert", UNTIDY / "deeply-nested-variations.sgf", "game.sgf", "--katago")

    assert (run.code, "variations are left out" in run.err) == (0, True)
    assert "RU[dotsCaptureEmptyBase0sui1]" in Path("game.sgf").read_text()
    assert read_record("game.sgf") == read_record(CLEAN)


def test_pictures_show_the_chosen_position(kropki):
    kropki("convert", CLEAN, "game.svg", "--after", 3, "--numbers")
    kropki("convert", CLEAN, "game.png")

    record = read_record(CLEAN)
    assert Path("game.svg").read_bytes() == render(
        record, "svg", record.after_move(3), numbers=True
    )
    with Image.open("game.png") as picture:
        assert picture.format == "PNG"


def test_a_diagram_takes_points_by_the_boards_names(kropki):
    marks = ("--mark", "2-6=triangle", "--mark", "3-6=Я", "--mark", "2-3:4-3")
    options = ("--crop", "5-6:2-3", "--moves", "3-6", "--renumber", "--caption", "Ход синих")

    assert kropki("convert", CLEAN, "game.svg", *marks, *options) == (0, "", "")

    record = read_record(CLEAN)
    top = record.settings.height - 6
    drawn = (
        Mark("triangle", Point(1, top)),
        Mark("label", Point(2, top), "Я"),
        Mark("arrow", Point(1, top + 3), to=Point(3, top + 3)),
    )
    diagram = Diagram((Point(1, top), Point(4, top + 3)), 3, True, drawn, "Ход синих")
    expected = render(record, "svg", record.after_move(6), diagram=diagram)
    assert Path("game.svg").read_bytes() == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("wide.json", "old.sgf"), "save it as JSON"),
        ((UNTIDY / "broken-truncated.sgf", "old.sgf"), "ends too early"),
        ((CLEAN, "game.pdf"), "must end in .json, .sgf, .svg or .png"),
        ((CLEAN, "nowhere/game.json"), "game.json: No such file"),
        ((CLEAN, "game.svg", "--after", 8), "no move 8: the game has 7 moves"),
        ((CLEAN, "game.svg", "--after", -1), "no move -1"),
        ((CLEAN, "old.sgf", "--numbers"), "for pictures"),
        ((CLEAN, "old.sgf", "--caption", "Hi"), "for pictures"),
        ((CLEAN, "game.svg", "--crop", "1-1"), "--crop takes two corners"),
        ((CLEAN, "game.svg", "--crop", "1-1:3-99"), "3-99 is off the sheet"),
        ((CLEAN, "game.svg", "--mark", "0-1=A"), "0-1 is off the sheet"),
        ((CLEAN, "game.svg", "--mark", "1-1="), "--mark takes the form"),
        ((CLEAN, "game.svg", "--moves", "5-2"), "a first and a last move"),
        ((CLEAN, "game.svg", "--moves", "5-8"), "no move 8"),
        ((CLEAN, "game.svg", "--moves", "1-2", "--after", 3), "give either --moves"),
        ((CLEAN, "game.svg", "--renumber"), "is for --moves"),
        ((CLEAN, "game.svg", "--caption", "x" * 501), "500 characters at most"),
        ((CLEAN, "game.json", "--katago"), "is for SGF"),
        (("old.sgf", "./old.sgf"), "choose another name"),
    ],
)
def test_a_failure_is_one_message_and_touches_no_file(arguments, words, kropki):
    save(Game(), "wide.json")
    Path("old.sgf").write_text("old")

    run = kropki("convert", *arguments)

    assert (run.code, run.out, len(run.err.splitlines())) == (1, "", 1)
    assert words in run.err
    assert sorted(path.name for path in Path().iterdir()) == ["old.sgf", "wide.json"]
    assert Path("old.sgf").read_text() == "old"
