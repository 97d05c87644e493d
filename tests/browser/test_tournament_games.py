from playwright.sync_api import expect

from tests.browser.hosts import on_both_hosts


@on_both_hosts
def test_a_sport_game_ends_by_grounding_after_its_cost_is_shown(visit):
    visitor = visit().go()
    visitor.page.get_by_text("Options").click()
    visitor.page.get_by_label("9×7").check()
    visitor.page.get_by_label("Sport").check()
    visitor.page.get_by_label("Komi").fill("0.5")
    visitor.press("Start the game")
    visitor.shows_moves(0)
    # The cross has Blue on 4,2 and 5,3, and Red on 5,2 and 4,3.
    visitor.play((5, 1), (0, 0), (6, 2), (0, 1))
    expect(visitor.scores).to_have_text(["1", "½"])

    visitor.press("Ground")
    visitor.sees("Grounding gives up 4 dots")
    visitor.sees("It also frees 1 dot")
    visitor.sees("Blue: 0; Red: 4½")
    visitor.check_screen()
    visitor.press("Cancel")
    visitor.play((5, 0), (0, 2))
    visitor.press("Ground")
    visitor.sees("grounding costs nothing")
    visitor.press("Ground and end")

    visitor.sees("By grounding")
    visitor.sees("Blue wins")


@on_both_hosts
def test_a_territory_game_ends_with_a_count_that_the_players_correct(visit):
    blue = [(2, 1), (1, 2), (3, 2), (5, 2), (6, 1), (7, 2)]
    red = [(2, 2), (0, 5), (2, 5), (4, 5), (6, 5), (8, 5)]
    moves = [point for pair in zip(blue, red, strict=True) for point in pair]
    visitor = visit().open_table(9, 6, moves, rules="territory")
    visitor.put((2, 3))
    visitor.press("Enclose")
    expect(visitor.scores).to_have_text(["1", "0"])
    visitor.play((6, 2))
    visitor.put((6, 3))
    visitor.press("End turn")
    visitor.shows_moves(15)

    visitor.press("Finish")
    visitor.sees("Blue: 2; Red: 0")
    visitor.check_screen()
    visitor.page.get_by_label("Pool of Blue").click()
    visitor.sees("Blue: 1; Red: 0")
    visitor.drag((5, 2), (6, 1), (7, 2), (6, 3), (5, 2))
    visitor.sees("Blue: 2; Red: 0")
    visitor.press("Finish so")

    visitor.sees("The players agreed to finish")
    expect(visitor.scores).to_have_text(["2", "0"])
    expect(visitor.page.locator(".unit")).to_have_text(["points", "points"])


def test_two_passes_end_a_game_that_allows_them(visit):
    visitor = visit().open_table(5, 5, rules="sport", passing=True)
    for count in (1, 2):
        visitor.press("Pass")
        visitor.shows_moves(count)
        visitor.waits_for_answers()
    visitor.sees("A draw")
