from playwright.sync_api import expect

from kropki import Game
from tests.browser.hosts import needs_server, on_both_hosts


def test_a_whole_game_against_the_computer_starts_in_one_click(visit):
    visitor = visit().go()
    visitor.page.get_by_text("Options").click()
    for side in ("Width", "Height"):
        visitor.page.get_by_label(side).fill("5")
    visitor.press("Play the computer")
    visitor.sees("Computer, level 1")
    my_move_or_end = visitor.page.locator(".who:has-text('Your move'), .ending")

    while not (state := visitor.state)["over"]:
        if state["turn"] == 0:
            visitor.shows_moves(state["number"])
            game = Game(5, 5)
            for move in state["moves"]:
                game.play(move["point"])
            visitor.play(game.legal_moves()[-1])
        expect(my_move_or_end).to_be_visible()

    assert {move["player"] for move in state["moves"]} == {0, 1}
    expect(visitor.page.get_by_role("region", name="Result")).to_be_visible()


def test_undo_takes_back_both_moves_even_while_the_computer_thinks(visit):
    seats = [{"kind": "here"}, {"kind": "computer", "level": 8}]
    visitor = visit().open_table(20, 20, seats=seats)
    visitor.put((10, 10))
    visitor.shows_moves(2)
    visitor.put((0, 0))
    visitor.sees("Thinking")
    visitor.press("Undo")
    visitor.shows_moves(2)
    visitor.waits_for_answers()
    visitor.press("Undo")
    visitor.shows_moves(0)
    expect(visitor.page).to_have_title("● Your move · Kropki")


@on_both_hosts
def test_a_hint_names_the_capture(visit):
    visitor = visit().open_table(
        5, 5, [(2, 1), (2, 2), (1, 2), (0, 0), (3, 2), (4, 0)], rules="sport"
    )
    visitor.press("Hint")
    visitor.hears("Hint: 3-2")


@needs_server
def test_a_hint_that_arrives_after_the_move_is_not_spoken(visit):
    visitor, held = visit().open_table(5, 5, [(2, 1), (2, 2)]), []
    visitor.page.route("**/hint*", lambda route: held.append(route))
    with visitor.page.expect_request("**/hint*"):
        visitor.press("Hint")
    visitor.play((3, 3))
    held[0].fulfill(json={"point": [3, 3]})

    expect(visitor.page.get_by_role("button", name="Hint")).to_be_enabled()
    visitor.play((0, 0))
    expect(visitor.page.locator(".sr-only").filter(has_text="Hint:")).to_have_count(0)
