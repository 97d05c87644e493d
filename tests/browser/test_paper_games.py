"""Whole games at one device, by every kind of input."""

from random import Random

from playwright.sync_api import expect

import kropki
from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE


def random_game(*settings, seed):
    game, random = kropki.Game(*settings), Random(seed)
    while not game.over:
        game.play(random.choice(game.legal_moves()))
    return game


def points_of(game):
    return [move.point for move in game.moves]


def written(score):
    return f"{int(score) or ''}½" if score % 1 else str(int(score))


def choose_sheet(visitor, width, height):
    visitor.go().page.get_by_text("Options").click()
    visitor.page.get_by_label("Width").fill(str(width))
    visitor.page.get_by_label("Height").fill(str(height))


def test_two_players_fill_the_sheet_with_the_mouse_and_play_again(visit):
    game, visitor = random_game(5, 5, seed=3), visit()
    assert game.area[0] != game.area[1]
    choose_sheet(visitor, 5, 5)
    visitor.page.get_by_label("Name of player 1").fill("<b>x</b>")
    visitor.press("Start the game")
    visitor.shows_moves(0)
    place = visitor.board.bounding_box(), visitor.camera

    visitor.play(*points_of(game))

    visitor.sees(f"{['<b>x</b>', 'Red'][game.winners[0]]} wins")
    expect(visitor.scores).to_have_text(list(map(written, game.area)))
    expect(visitor.page.locator(".who strong")).to_have_text(["<b>x</b>", "Red"])
    assert (visitor.board.bounding_box(), visitor.camera) == place
    visitor.check_screen()
    visitor.press("Play again")
    visitor.sees("25 free points left")


def test_three_players_play_for_captures_on_a_phone(visit):
    games = (random_game(4, 4, "paper-captures", 3, seed=seed) for seed in range(1000))
    game, visitor = next(game for game in games if sum(game.captured) == 1), visit(PHONE)
    choose_sheet(visitor, 4, 4)
    visitor.page.get_by_label("Paper, by captures").tap()
    visitor.press("Add a player")
    visitor.check_screen()
    visitor.press("Start the game")
    visitor.shows_moves(0)
    place = visitor.board.bounding_box()

    visitor.play(*points_of(game))

    visitor.sees(f"{game.names[game.winners[0]]} wins")
    expect(visitor.scores).to_have_text(list(map(str, game.captured)))
    assert visitor.board.bounding_box() == place
    visitor.check_screen()


def test_a_game_needs_only_the_keyboard(visit):
    game, visitor = random_game(4, 3, seed=5), visit().go()
    keys = visitor.page.keyboard

    def tab_to(control):
        control.wait_for()
        for _ in range(30):
            if control.evaluate("element => element === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError("Tab never reaches it")

    tab_to(visitor.page.locator("summary"))
    keys.press("Enter")
    for name, value in (("Width", "4"), ("Height", "3")):
        tab_to(visitor.page.get_by_label(name))
        keys.type(value)
    keys.press("Enter")
    expect(visitor.board).to_be_focused()
    visitor.hears("3-2, free")
    x, y = 2, 1
    for number, point in enumerate(points_of(game), 1):
        for key, count in (("Right", point.x - x), ("Left", x - point.x)):
            for _ in range(count):
                keys.press(f"Arrow{key}")
        for key, count in (("Down", point.y - y), ("Up", y - point.y)):
            for _ in range(count):
                keys.press(f"Arrow{key}")
        keys.press("Enter")
        x, y = point
        visitor.shows_moves(number)
        visitor.hears(f"{game.names[1 - number % 2]}: {x + 1}-{3 - y}")

    assert len(game.winners) == 1
    visitor.hears(f"{game.names[game.winners[0]]} wins")
    tab_to(visitor.button("Play again"))
    keys.press("Enter")
    visitor.sees("12 free points left")
    expect(visitor.page.get_by_role("log")).to_be_empty()


def test_lines_by_hand_may_run_between_a_rivals_diagonal_dots(visit):
    """Blue leaves the triangle 1,1 2,2 1,2 undrawn, and Red's circuit cuts its long side."""
    visitor = visit().open_table(5, 4, lines="by-hand")
    visitor.play((1, 1), (2, 1), (2, 2), (3, 2), (0, 0), (2, 3), (4, 0))
    visitor.put((1, 2))
    visitor.sees("You can enclose")
    visitor.check_screen()
    visitor.point_at((2, 2))
    visitor.sees("The dot on 3-2 is another player's")
    visitor.drag((2, 1), (3, 2), (2, 3), (1, 2), (2, 1))
    visitor.shows_moves(8)
    expect(visitor.scores).to_have_text(["0", "2"])
    visitor.sees("1 captured")

    visitor.put((1, 0))
    visitor.press("End turn")
    visitor.shows_moves(9)
    expect(visitor.scores).to_have_text(["0", "2"])
    visitor.put((3, 3))
    for point in ((3, 3), (2, 3), (3, 2), (3, 3)):
        visitor.sees("You can enclose")
        visitor.point_at(point)
    expect(visitor.scores).to_have_text(["0", "2½"])
    visitor.put((0, 3))
    visitor.press("Enclose")
    expect(visitor.scores).to_have_text(["½", "2½"])
    visitor.press("Finish")
    visitor.press("Finish")
    visitor.sees("Red wins")


@needs_server
def test_a_game_goes_on_after_the_server_restarts_and_the_tab_closes(visit, server):
    game, visitor = random_game(4, 3, seed=5), visit().open_table(4, 3)
    visitor.meets_refusals = True
    points = points_of(game)
    visitor.play(*points[:5])

    server.kill()
    visitor.sees("The link to the server is lost")
    visitor.put(points[5])
    server.start()
    visitor.shows_moves(6)
    visitor.page.goto("about:blank")
    visitor.go().navigate("My games")
    visitor.page.get_by_role("link", name="4×3").click()
    visitor.shows_moves(6)
    visitor.play(*points[6:])

    visitor.sees(f"{game.names[game.winners[0]]} wins")
    assert [tuple(move["point"]) for move in visitor.state["moves"]] == points


def test_undo_resigning_and_the_ranking_of_eight(visit):
    visitor = visit(PHONE).open_table(9, 9, [(x, 0) for x in range(8)], players=8)
    visitor.press("Undo")
    visitor.shows_moves(7)
    visitor.press("Resign")
    visitor.press("Resign as Pink")
    visitor.shows_moves(8)
    visitor.point_at((4, 4))
    expect(visitor.button("Confirm")).to_be_in_viewport(ratio=1)
    visitor.press("Finish")
    visitor.press("Finish")
    expect(visitor.page.locator(".ranking li").last).to_have_text("8.Pink0")
    visitor.check_screen()


def test_a_saved_game_opens_and_plays_on(visit, tmp_path):
    visitor = visit().open_table(5, 5, [(1, 1), (3, 3), (2, 1), (3, 4), (1, 2)])
    saved = visitor.save("Kropki record", tmp_path)
    assert kropki.load(saved).area == [0.5, 0]
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))

    visitor.go().open_file(saved)
    visitor.press("Play on from here")
    visitor.press("Play on this device")
    visitor.sees("To move")
    visitor.play((4, 4))
    expect(visitor.scores).to_have_text(["½", "½"])
