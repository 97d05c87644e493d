from random import Random

import pytest

from kropki import Game
from kropki.coach.reasons import explain
from kropki.coach.tactics import CaptureSearch
from kropki.coach.what_if import after, with_circuits
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from tests.helpers import find, from_diagram, orientations, state

# The played dot is p, and the better one is b.
ONE_GAP = """
    p . . . . .
    . . A A . .
    . A B B b .
    . . A A . .
    . . . . . .
"""
LADDER = """
    p . . . . . . .
    . . A . . . . .
    . A B b . . . .
    . A . . . . . .
    . . . . . A . .
    . . . . A . . .
    . . . . . . . .
"""
EVERY_KIND_OF_GAME = [
    ("paper", {}),
    ("paper", {"lines": "by-hand"}),
    ("paper-captures", {}),
    ("sport", {}),
    ("territory", {}),
]


def reason(text, rules="sport", **options):
    game = from_diagram(text, rules, **options)
    referee, before = referee_of(game), state(game)
    found = explain(referee, *(with_circuits(referee, find(text, symbol)) for symbol in "pb"))
    assert state(game) == before
    return found and (found["kind"], found["dots"], found["moves"])


@pytest.mark.parametrize(("rules", "options"), EVERY_KIND_OF_GAME)
def test_an_open_gap_is_a_miss_for_one_player_and_a_danger_for_the_other(rules, options):
    assert reason(ONE_GAP, rules, **options) == ("misses", 2, 1)
    assert reason(ONE_GAP, rules, turn=1, **options) == ("leaves", 2, 1)


def test_only_the_next_of_several_rivals_is_sure_to_enclose():
    assert reason(ONE_GAP.replace("A", "C"), "paper", players=3, turn=1) == ("leaves", 2, 1)
    assert reason(ONE_GAP, "paper", players=3, turn=1) is None


def test_a_ladder_is_read_to_its_end_in_every_orientation():
    for text in orientations(LADDER):
        assert reason(text) == ("misses", 1, 4)


def test_no_ladder_is_claimed_against_several_rivals():
    assert reason(LADDER, "paper") == ("misses", 1, 4)
    assert reason(LADDER, "paper", players=3) is None


def test_a_defender_who_earns_an_extra_turn_escapes_a_double_threat():
    text = """
        p . . . . . .
        . . A . A . .
        . A B b B A .
        . . . . . . .
        . . B . . . .
        . B A B . . .
        . . . . . . .
    """

    assert reason(text) == ("misses", 1, 2)
    assert reason(text, extra_turn=True) is None


def test_a_ladder_that_reaches_the_edge_is_no_reason():
    first_rows = LADDER.strip().splitlines()[:4]

    assert reason("\n".join(first_rows + [". " * 8] * 3)) is None


def test_dots_that_are_lost_either_way_are_no_reason():
    text = ONE_GAP.replace("B B b .", "B B . b")

    assert reason(text, turn=1) is None


@pytest.mark.parametrize(("rules", "moves"), [("sport", 0), ("territory", 1)])
def test_a_dot_put_into_a_house_is_trapped(rules, moves):
    text = """
        b . . . .
        . . B . .
        . B p B .
        . . B . .
        . . . . .
    """

    assert reason(text, rules) == ("trapped", 1, moves)


def can_force(referee, targets, dots, moves):
    """By trying every dot and every reply."""
    sheet, mark = referee.sheet, referee.turn + 1

    def free():
        return [Move(sheet.point(c)) for c in sheet.cells() if not sheet.control[c]]

    def survives(reply):
        with after(referee, reply):
            return not can_force(referee, targets, dots, moves - 1)

    def wins(attack):
        with after(referee, attack):
            if sum(sheet.held[dot] == mark for dot in targets) >= dots:
                return True
            return moves > 1 and not referee.outcome and not any(map(survives, free()))

    return any(map(wins, free()))


@pytest.mark.parametrize("rules", ["sport", "paper"])
def test_a_forced_capture_stands_against_every_defence(rules):
    random, checked = Random(2), 0
    for _ in range(150):
        game = Game(7, 7, rules)
        for _ in range(random.randrange(24, 36)):
            free = game.legal_moves()
            game.play(min(random.sample(free, 2), key=lambda p: abs(p.x - 3) + abs(p.y - 3)))
        referee = referee_of(game)
        sheet = referee.sheet
        targets = [c for c in sheet.cells() if sheet.is_live(c) and sheet.dots[c] != game.turn + 1]

        capture = CaptureSearch(referee, game.turn, targets).on_turn()

        if capture and capture.moves == 2:
            assert can_force(referee, targets, len(capture.dots), capture.moves), str(game)
            checked += 1
    assert checked >= 5
