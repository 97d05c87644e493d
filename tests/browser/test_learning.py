"""Lessons, puzzles, reviews and overlays."""

import json
import re

from playwright.sync_api import expect

from tests.browser.hosts import on_both_hosts
from tests.browser.test_study import studying
from tests.browser.visitor import PHONE
from tests.helpers import ROOT

WEB = ROOT / "src" / "kropki" / "web"

# Under the sport rules, Red's row of five on 1,2 to 5,2 has one way out left, at 6,2.
WALLS = [(x, y) for y in (1, 3) for x in range(1, 6)] + [(0, 2)]
RUNNERS = [(x, 2) for x in range(1, 6)] + [(x, 6) for x in range(5)]
CORNERED = [point for pair in zip(WALLS, [*RUNNERS, None], strict=True) for point in pair if point]


def data(name):
    return json.loads((WEB / name).read_bytes())


def test_the_first_lesson_leads_from_the_first_dot_to_a_win(visit):
    visitor, words = visit(PHONE).go(), data("words/en.json")
    visitor.press("Learn")
    visitor.page.get_by_role("link", name="Your first game").tap()
    visitor.put((6, 5))
    visitor.sees("Not there")

    for number, step in enumerate(data("learn/lessons.json")[0]["steps"], 1):
        visitor.sees(words[f"lesson.first.{number}"])
        visitor.put(step["play"]) if "play" in step else visitor.press("Finish")

    visitor.sees("You win!")
    expect(visitor.scores).to_have_text(["6½", "1"])
    visitor.check_screen()
    visitor.page.get_by_role("link", name="All lessons").tap()
    expect(visitor.page.get_by_role("link", name="Your first game")).to_contain_text("✓")


@on_both_hosts
def test_a_puzzle_is_failed_and_then_solved(visit):
    def point(key):
        return tuple(map(int, key.split(",")))

    puzzles = data("learn/puzzles.json")
    puzzle = next(p for p in puzzles if all(step["answers"] for step in p["answers"].values()))
    record, answers = puzzle["record"], puzzle["answers"]
    taken = {tuple(dot["point"]) for dot in record.get("setup", []) + record["moves"]}
    edge = ((x, y) for x in range(record["width"]) for y in (0, record["height"] - 1))
    wrong = next(p for p in edge if p not in taken and p not in map(point, answers))
    visitor = visit().go(f"puzzle/{puzzle['id']}")
    visitor.play(wrong)
    visitor.sees("That does not reach the goal")
    visitor.check_screen()
    visitor.press("Try again")

    moves = len(record["moves"])
    while answers:
        visitor.shows_moves(moves)
        key, step = list(answers.items())[-1]
        visitor.put(point(key))
        moves, answers = moves + 2, step["answers"]

    visitor.sees("Solved")
    visitor.go("learn").sees("1 of")


@on_both_hosts
def test_a_review_finds_the_blunder_which_can_be_retried_and_becomes_a_puzzle(visit):
    blue, red = (
        "".join(f"[{chr(97 + x)}{chr(97 + y)}]" for x, y in dots) for dots in (WALLS, RUNNERS)
    )
    visitor = studying(visit(), f"(;GM[40]SZ[9:7]RU[russian]AB{blue}AW{red};W[ig];B[gc])")
    visitor.press("Play on from here")
    visitor.press("Play on this device")
    visitor.press("Finish")
    visitor.press("Finish")
    visitor.press("Review the game")
    expect(visitor.page.get_by_role("img", name="The expected result")).to_be_visible()
    expect(visitor.page.get_by_role("progressbar")).to_have_count(0, timeout=120_000)

    visitor.press("Move 1 · Red: 9-1")
    visitor.sees("It leaves 5 dots to be enclosed in 1 move. Better was 7-5.")
    visitor.check_screen()
    visitor.press("Try again from here")
    expect(visitor.page.locator(".who")).to_contain_text(["Computer, level 1"])
    visitor.shows_moves(0)
    visitor.put((6, 2))
    visitor.shows_moves(2)

    visitor.go("learn").page.get_by_role("link", name=re.compile(r"Move 1\d* of your game")).click()
    visitor.play((0, 0))
    visitor.sees("There is a better move")
    visitor.press("Try again")
    visitor.shows_moves(0)
    visitor.play((6, 2))
    visitor.sees("Solved")


@on_both_hosts
def test_overlays_show_the_danger_and_the_gap(visit):
    visitor = visit().open_table(9, 7, CORNERED, rules="sport")
    visitor.page.get_by_text("Overlays").click()
    for layer in ("Dots in danger", "Grounded dots", "Links", "Likely owner"):
        visitor.page.get_by_label(layer).check()
    visitor.hears("In danger: 2-5, 3-5, 4-5, 5-5, and 6-5")
    visitor.waits_for_answers()
    expect(visitor.page.locator(".overlays .error")).to_have_count(0)
    visitor.press("Why was that not a capture?")
    visitor.point_at((3, 2))
    visitor.sees("Blue has a gap at 7-5")
    visitor.check_screen()
    assert len(visitor.state["moves"]) == len(CORNERED)
