"""The study board, and every way for a record to reach it."""

import pytest
from playwright.sync_api import expect

from kropki.records.files import read_record
from tests.browser.hosts import on_both_hosts
from tests.browser.visitor import PHONE
from tests.helpers import FIXTURES

UNTIDY = FIXTURES / "untidy"
BRANCHED = "(;GM[40]SZ[9]RU[russian]XX[kept];B[cc]C[<i>first</i>](;W[dd];B[ee])(;W[aa];B[bb]))"
TRANSFER = """([kind, text]) => {
  const data = new DataTransfer();
  if (kind === "drop") data.items.add(new File([text], "game.sgf"));
  else data.setData("text", text);
  document.body.dispatchEvent(kind === "drop"
    ? new DragEvent("drop", { dataTransfer: data, bubbles: true })
    : new ClipboardEvent("paste", { clipboardData: data, bubbles: true }));
}"""


def studying(visitor, text=BRANCHED, kind="drop"):
    visitor.go().page.evaluate(TRANSFER, [kind, text])
    visitor.board.wait_for()
    return visitor


@on_both_hosts
def test_a_record_is_stepped_through_branched_commented_and_saved(visit, tmp_path):
    visitor = studying(visit())
    keys, comment = visitor.page.keyboard, visitor.page.get_by_label("Comment")
    visitor.sees("Move 3 · Blue: 5-5")
    keys.press("ArrowLeft")
    keys.press("ArrowDown")
    visitor.sees("Move 2 · Red: 1-9")
    visitor.page.get_by_role("slider").fill("1")
    expect(comment).to_have_value("<i>first</i>")
    visitor.shows_moves(1)

    visitor.play((7, 7), (6, 6))
    comment.fill("Żółć ] \\ пример")
    visitor.check_screen()
    visitor.page.on("dialog", lambda leaving: leaving.accept())
    visitor.page.reload()
    expect(comment).to_have_value("Żółć ] \\ пример")
    # A reload keeps the address that it began with, though the study gets its own meanwhile.
    visitor.sees("All changes are saved")
    visitor.page.evaluate("history.replaceState(null, '', '#/study')")
    visitor.page.reload()
    expect(comment).to_have_value("Żółć ] \\ пример")
    record = read_record(visitor.save("SGF", tmp_path))

    lines = [[step.move.point for step in line.steps] for line in record.lines]
    assert lines == [[(2, 2), (3, 3), (4, 4)], [(0, 0), (1, 1)], [(7, 7), (6, 6)]]
    assert record.lines[2].steps[1].comment == "Żółć ] \\ пример"
    assert record.sgf["XX"] == ["kept"]
    assert visitor.save("PNG", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_the_list_leads_back_to_the_board(visit):
    visitor = studying(visit())
    visitor.press("One move back")

    visitor.navigate("Study")
    visitor.page.get_by_role("link", name="Back to the study").click()

    visitor.sees("Move 2 · Red: 4-6")


def test_pasted_text_keeps_its_letters_whatever_it_declares(visit):
    text = "(;GM[40]CA[ISO-8859-2]SZ[9]PB[Łucja];B[cc])"
    visitor = studying(visit(PHONE), text, "paste")
    visitor.sees("Move 1 · Łucja: 3-7")
    visitor.check_screen()


def test_a_collection_offers_its_games(visit):
    visitor = visit().go()
    visitor.open_file(UNTIDY / "collection-of-two-games.sgf")
    visitor.sees("Choose a game")
    visitor.check_screen()
    visitor.press("1. Mira Quill – Tobin Reed")
    expect(visitor.scores).to_have_text(["1", "0"])


@on_both_hosts
def test_deep_nesting_is_refused_in_json_and_opens_in_sgf(visit):
    """A browser gives Python far less stack than a server has."""
    visitor = visit().go()
    visitor.meets_refusals = True
    visitor.page.evaluate(TRANSFER, ["drop", '{"a":' * 100_000])
    visitor.sees("nested too deeply")
    visitor.open_file(UNTIDY / "deeply-nested-variations.sgf")
    visitor.sees("Move 7")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((UNTIDY / "broken-occupied-point.sgf").read_bytes(), "move 6"),
        (b"\x89PNG\r\n", "this is not a game record"),
        (None, "larger than the limit of 20 MB"),
    ],
    ids=["illegal", "foreign", "oversized"],
)
def test_a_bad_file_gets_one_clear_message(visit, tmp_path, content, message):
    (path := tmp_path / "game.sgf").write_bytes(content or b" " * 21 * 2**20)
    visitor = visit().go()
    visitor.meets_refusals = True
    visitor.open_file(path)
    expect(visitor.page.get_by_role("alert")).to_contain_text(message)


def test_a_game_that_sgf_cannot_hold_is_offered_as_json(visit):
    visitor = visit().open_table(60, 40)
    visitor.meets_refusals = True
    visitor.press("Save")
    visitor.press("SGF")
    expect(visitor.page.get_by_role("alert")).to_contain_text("JSON", ignore_case=True)
