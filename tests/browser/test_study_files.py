"""What a file brings to the study board besides its moves."""

import gzip

from playwright.sync_api import expect

from kropki.records.files import read_record
from kropki.records.marks import marks_at
from kropki.records.record import Address
from kropki.server.studies.handover import hand_over
from tests.browser.hosts import needs_server
from tests.browser.test_study import TRANSFER, studying
from tests.browser.test_study_coach import marked_pixels
from tests.browser.visitor import PHONE

MARKED = (
    "(;GM[40]SZ[9]RU[russian]PB[Ann]PW[Bob];B[cc];W[dd]"
    "CR[bb]SQ[db]TR[fb]MA[hb]SL[bd]LB[fd:A][cc:<b>]AR[bf:df]LN[ff:hf])"
)
MARKED_POINTS = [(1, 1), (3, 1), (5, 1), (7, 1), (1, 3), (5, 3), (2, 5), (6, 5)]


def test_marks_are_drawn_on_their_position_alone_and_are_saved(visit, tmp_path):
    visitor = studying(visit(), MARKED)
    visitor.shows_moves(2)
    assert [point for point in MARKED_POINTS if not marked_pixels(visitor, point)] == []

    visitor.play((8, 8))
    assert [point for point in MARKED_POINTS if marked_pixels(visitor, point)] == []

    for choice in ("SGF", "Kropki record"):
        path = visitor.save(choice, tmp_path)
        assert len(marks_at(read_record(path), Address(0, 2))) == 9
    assert "Ann" in path.name
    assert "Bob" in path.name


def test_a_packed_file_opens_with_its_warnings_in_view(visit, tmp_path):
    text = b"(;GM[40]SZ[9]RU[russian];B[cc](;W[dd])(;W[cc]))"
    (path := tmp_path / "game.sgf.gz").write_bytes(gzip.compress(text))
    visitor = visit(PHONE).go()

    visitor.open_file(path)

    expect(visitor.page.get_by_text("a variation stops at an illegal move")).to_be_in_viewport()
    visitor.check_screen()


@needs_server
def test_a_file_from_the_desktop_program_is_shown_once_and_survives_a_reload(visit, tmp_path):
    (path := tmp_path / "game.sgf").write_text(MARKED)
    visitor, latecomer = visit(), visit()
    address = visitor.url + hand_over(path)

    visitor.page.goto(address)
    visitor.shows_moves(2)
    visitor.page.reload()
    visitor.shows_moves(2)

    latecomer.meets_refusals = True
    latecomer.page.goto(address)
    latecomer.sees("a file that has been moved")
    latecomer.sees("Play the computer")


def test_the_file_input_is_part_of_the_page(visit):
    visitor = visit().go()
    visitor.offer_to_open()
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Choose a file")

    assert chooser.value.element.evaluate("(input) => input.isConnected")


def test_every_game_of_a_large_collection_can_be_reached_on_a_phone(visit, tmp_path):
    games = (f"(;GM[40]SZ[9]PB[Ann{n}]PW[Bob]DT[2020-01-01];B[cc])" for n in range(1, 2101))
    (path := tmp_path / "league.sgf").write_text("".join(games))
    visitor = visit(PHONE).go()
    visitor.open_file(path)
    row = visitor.button("1. ")
    assert row.evaluate("(row) => row.scrollHeight <= row.clientHeight")

    for first in (501, 1001, 1501, 2001):
        visitor.press("Later games")
        visitor.button(f"{first}. ").wait_for()
    expect(visitor.button("Later games")).to_be_disabled()
    visitor.check_screen()
    visitor.press("2100. ")
    visitor.shows_moves(1)
    visitor.sees("Ann2100")

    visitor.open_file(path)
    visitor.page.get_by_label("Or the game's number").fill("2050")
    visitor.press("Open")
    visitor.sees("Ann2050")


def test_a_name_or_a_date_cannot_reverse_the_text_after_it(visit):
    game = "(;GM[40]SZ[9]PB[Ann\u202e]PW[Bob]DT[2020\u202e]RE[B+R];B[cc])"
    visitor = visit().go()
    visitor.page.evaluate(TRANSFER, ["paste", game * 2])
    expect(visitor.button("2. ")).to_have_text("2. Ann – Bob2020 · B+R")

    visitor.press("2. ")
    visitor.press("One move back")

    visitor.sees("Move 1 · Ann: 3-7")
