"""Lessons and puzzles: other right answers, wrong tries, and a link that fails."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.app.learning.test_reviews import GAP, blundered
from tests.browser.hosts import needs_server
from tests.browser.test_learning import data
from tests.browser.test_study import studying
from tests.browser.visitor import DESKTOP, PHONE

WORDS = data("words/en.json")
FIRST_GAME = data("learn/lessons.json")[0]["steps"]
PUZZLES = data("learn/puzzles.json")


def take_steps(visitor, first, last):
    for number in range(first, last + 1):
        visitor.sees(WORDS[f"lesson.first.{number}"])
        visitor.put(FIRST_GAME[number - 1]["play"])


def fail_once(visitor, pattern, status=None):
    """Lose the next such request, or answer it with a status."""
    visitor.meets_refusals = True
    visitor.page.route(
        pattern, lambda route: route.fulfill(status=status) if status else route.abort(), times=1
    )


def stored_as_solved(visitor):
    progress = visitor.ask("/page/progress")
    return [entry["name"] for entry in progress if entry["solved"]]


def test_the_first_game_takes_other_right_answers_and_outlasts_a_reload(visit):
    visitor = visit().go("lesson/first")
    take_steps(visitor, 1, 2)
    visitor.sees(WORDS["lesson.first.3"])
    visitor.put((1, 2))
    visitor.sees("That is right too. The lesson goes on from another right answer: 2-3.")
    expect(visitor.scores).to_have_text(["½", "0"])
    visitor.check_screen()
    visitor.button("Go on").dblclick()
    take_steps(visitor, 4, 5)

    visitor.page.reload()
    take_steps(visitor, 6, 7)
    visitor.go("learn").go("lesson/first")
    take_steps(visitor, 8, 9)
    visitor.sees(WORDS["lesson.first.10"])
    visitor.put((4, 5))
    visitor.button("Finish").dblclick()
    visitor.sees("You win!")
    expect(visitor.scores).to_have_text(["4", "1"])

    visitor.go("learn").sees("Your first game")
    visitor.go("lesson/first").sees(WORDS["lesson.first.1"])


@needs_server
@pytest.mark.parametrize("status", [None, 500])
def test_a_lesson_and_its_progress_outlast_failed_requests(visit, status):
    visitor = visit()
    fail_once(visitor, "**/lessons.json", status)
    visitor.go("lesson/cut")
    if status:
        visitor.press("Try again")
    visitor.sees(WORDS["lesson.cut.1"])
    fail_once(visitor, "**/frames*", status)
    visitor.put((3, 3))
    visitor.sees(WORDS["lesson.cut.2"])
    fail_once(visitor, "**/progress/*", status)
    with visitor.page.expect_response(lambda answer: answer.ok and "progress/" in answer.url):
        visitor.put((4, 2))
    visitor.sees(WORDS["lesson.cut.end"])
    assert stored_as_solved(visitor) == ["lesson:cut"]


@needs_server
def test_progress_that_could_not_be_sent_shows_and_is_sent_on_the_next_visit(visit):
    visitor = visit().go(f"puzzle/{PUZZLES[0]['id']}")
    visitor.meets_refusals = True
    visitor.page.route("**/progress/*", lambda route: route.abort())
    visitor.play((3, 6))
    visitor.sees("Solved")
    visitor.go("learn").sees("1 of")
    assert stored_as_solved(visitor) == []
    visitor.page.close()

    page = visitor.context.new_page()
    with page.expect_response("**/progress/*"):
        page.goto(visitor.url)
    assert stored_as_solved(visitor) == [f"puzzle:{PUZZLES[0]['id']}"]


@needs_server
def test_a_dot_shows_at_once_on_a_slow_link_and_a_late_hint_does_not_take_it_back(visit):
    puzzle = next(p for p in PUZZLES if all(step["answers"] for step in p["answers"].values()))
    visitor, held = visit().go(f"puzzle/{puzzle['id']}"), []
    visitor.waits_for_the_board()
    visitor.page.route("**/frames*", lambda route: held.append(route), times=1)
    first = json.loads(f"[{next(iter(puzzle['answers']))}]")
    with visitor.page.expect_request("**/frames*"):
        visitor.put(first)
    visitor.put(first)
    visitor.press("Hint")
    held[0].continue_()

    visitor.sees("Right. Go on.")
    visitor.shows_moves(len(puzzle["record"]["moves"]) + 2)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_wrong_try_is_refuted_on_the_board(visit, device):
    rescue, area = PUZZLES[:2]
    visitor = visit(device).go(f"puzzle/{rescue['id']}")
    fail_once(visitor, "**/refutation")
    visitor.play((0, 7))
    visitor.sees("Your rival captures by force: 4-2.")
    visitor.shows_moves(len(rescue["record"]["moves"]) + 2)
    visitor.check_screen()
    visitor.press("Try again")
    visitor.shows_moves(len(rescue["record"]["moves"]))

    visitor.press("Next puzzle")
    visitor.sees("Shift the difference in area by at least 10 in your favour in 1 move")
    visitor.play((0, 8))
    visitor.sees("You have gained 0, and the goal is 10. Your rival answers at 7-9.")
    visitor.shows_moves(len(area["record"]["moves"]) + 2)


@needs_server
def test_a_review_that_was_left_brings_its_puzzle_where_a_wrong_try_is_told_why(visit):
    visitor = studying(visit(PHONE), json.dumps(blundered([0, 5])))
    # Only a game from the visitor's own table leaves puzzles.
    for button in ("Play on from here", "Play on this device", "Finish", "Finish"):
        visitor.press(button)
    visitor.page.route("**/page/reviews/*", lambda route: None)
    with visitor.page.expect_request("**/page/reviews/*"):
        visitor.press("Review the game")
    visitor.go("learn").page.reload()
    visitor.sees("A review is under way")
    visitor.page.get_by_role("link", name=re.compile(r"Move 1\d* of your game")).tap(
        timeout=120_000
    )

    visitor.waits_for_the_board()
    fail_once(visitor, "**/reviews/*/0")
    visitor.play((0, 0))
    visitor.sees("It leaves 5 dots to be enclosed in 1 move.")
    visitor.sees("What would follow: 7-5")
    visitor.check_screen()
    visitor.page.reload()
    visitor.press("Try again")
    visitor.shows_moves(0)
    visitor.play(GAP)
    visitor.sees("Solved")
