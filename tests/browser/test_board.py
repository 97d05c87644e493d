"""Pointing, zooming and refusals on the board."""

import io
from random import Random

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from kropki import Game
from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE
from tests.running import eventually

DIAMOND = [(2, 1), (0, 0), (1, 2), (0, 1), (3, 2), (4, 0), (2, 3)]


def colour_at(visitor, point):
    picture = Image.open(io.BytesIO(visitor.page.screenshot()))
    return "#" + bytes(picture.getpixel(tuple(map(int, visitor.pixel(point))))[:3]).hex()


def test_a_refusal_says_why(visit):
    visitor = visit().open_table(5, 5, DIAMOND)
    visitor.point_at((2, 1))
    visitor.sees("There is already a dot on 3-4")
    visitor.point_at((2, 2))
    visitor.sees("3-3 is inside a territory")
    assert len(visitor.state["moves"]) == len(DIAMOND)


@pytest.mark.parametrize(
    ("scheme", "blue", "red"), [("light", "#1d4db5", "#c22f27"), ("dark", "#82adff", "#ff8a80")]
)
def test_dots_and_lines_are_drawn_in_the_themes_pens(visit, scheme, blue, red):
    visitor = visit(color_scheme=scheme).open_table(5, 5, DIAMOND[:-1])
    assert (colour_at(visitor, (2, 1)), colour_at(visitor, (0, 0))) == (blue, red)
    assert colour_at(visitor, (1.5, 1.5)) != blue
    visitor.play(DIAMOND[-1])
    eventually(lambda: colour_at(visitor, (1.5, 1.5)) == blue)


def test_painting_only_what_changed_leaves_the_same_picture(visit):
    game, random = Game(9, 9, "sport"), Random(4)
    while not game.over:
        game.play(random.choice(game.legal_moves()))
    points = [move.point for move in game.moves]
    visitor = visit(reduced_motion="reduce").open_table(9, 9, points[:-25], rules="sport")
    before = visitor.scores.all_inner_texts()
    visitor.play(*points[-25:])
    assert visitor.scores.all_inner_texts() != before
    visitor.press("Undo")
    visitor.shows_moves(len(points) - 1)
    piecemeal = Image.open(io.BytesIO(visitor.board.screenshot()))

    visitor.page.reload()
    visitor.shows_moves(len(points) - 1)

    difference = ImageChops.difference(
        piecemeal, Image.open(io.BytesIO(visitor.board.screenshot()))
    )
    # Smoothing differs a little where a line is cut at the edge of what is painted.
    assert difference.convert("L").getextrema()[1] < 100


def test_the_wheel_zooms_around_the_pointer_and_a_drag_is_no_move(visit):
    visitor = visit().open_table(60, 40)
    pointer, whole = visitor.pixel((30, 20)), visitor.camera
    visitor.page.mouse.move(*pointer)
    visitor.page.mouse.wheel(0, -500)
    eventually(lambda: visitor.camera[2] > 2 * whole[2])
    assert visitor.pixel((30, 20)) == pytest.approx(pointer, abs=2)

    visitor.drag((30, 20), (31, 20))
    eventually(lambda: visitor.pixel((29, 20)) == pytest.approx(pointer, abs=2))
    visitor.play((33, 22))
    assert visitor.state["moves"][0]["point"] == [33, 22]
    visitor.press("Whole sheet")
    eventually(lambda: visitor.camera == pytest.approx(whole))


def test_the_full_sheet_is_playable_on_a_phone(visit):
    visitor = visit(PHONE).open_table(60, 40)
    visitor.point_at((59, 39))
    visitor.press("One point left")
    visitor.press("One point up")
    confirm = visitor.button("Confirm 59-2")
    expect(confirm).to_be_in_viewport(ratio=1)
    assert visitor.button("Resign").bounding_box()["y"] - confirm.bounding_box()["y"] > 150
    confirm.tap()
    visitor.shows_moves(1)

    screen = visitor.context.new_cdp_session(visitor.page)

    def fingers(*frames):
        for kind, pixels in zip(["Start", "Move", "Move", "End"], [*frames, []], strict=True):
            touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(pixels)]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )

    x, y = visitor.pixel((30, 20))
    fingers(*([(x - gap, y), (x + gap, y)] for gap in (30, 80, 150)))
    eventually(lambda: visitor.camera[2] > 25)
    visitor.point_at((30, 20))
    expect(visitor.button("Confirm 31-20")).to_be_visible()
    fingers(*([visitor.pixel((column, 20))] for column in (30, 31, 32)))
    expect(visitor.button("Confirm 33-20")).to_be_visible()
    visitor.point_at((32, 20))
    visitor.shows_moves(2)
    assert [move["point"] for move in visitor.state["moves"]] == [[58, 38], [32, 20]]


@needs_server
def test_a_click_does_not_overtake_one_that_waits(visit):
    visitor, held, points = visit().open_table(9, 9), [], [[x, 4] for x in range(3)]
    page, pixels = visitor.page, [visitor.pixel(point) for point in points]
    # As on a busy machine, where effects that wait for a frame come late.
    page.evaluate("import('preact').then(({options}) => options.requestAnimationFrame = () => {})")
    page.route("**/moves", lambda route: held.append(route), times=1)
    for pixel in pixels[:2]:
        page.mouse.click(*pixel)
    while not held:
        page.wait_for_timeout(10)
    answer = held[0].fetch()
    expect(page.get_by_role("application")).not_to_have_attribute("data-moves", "0")
    page.mouse.click(*pixels[2])
    held[0].fulfill(response=answer)
    visitor.shows_moves(3)
    assert [move["point"] for move in visitor.state["moves"]] == points


@pytest.mark.parametrize("lines", ["automatic", "by-hand"])
def test_quick_clicks_at_one_device_are_all_played(visit, lines):
    visitor = visit().open_table(9, 9, lines=lines)
    points = [[x, 4] for x in range(9)]
    for pixel in [visitor.pixel(point) for point in points]:
        visitor.page.mouse.click(*pixel)
    visitor.shows_moves(9)
    assert [move["point"] for move in visitor.state["moves"]] == points
