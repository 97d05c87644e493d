"""The classic search's labels."""

from random import Random

import pytest

from kropki import Game
from kropki.engine.search.mcts import Search
from kropki.rules.game import referee_of
from kropki.training.teacher import Teacher
from tests.engine.positions import CAPTURE, RESCUE
from tests.helpers import find, from_diagram


def test_a_label_takes_its_margin_from_a_move_that_was_tried(monkeypatch):
    monkeypatch.setattr(Teacher, "ranked", lambda search: Search.ranked(search)[::-1])
    teacher = Teacher(1, Random(0))
    label = teacher.label(referee_of(Game(9, 9, opening="cross")), 1)

    tree, ranked = teacher.tree, teacher.ranked()
    margins = [tree.margin[node] / tree.visits[node] for node in ranked if tree.visits[node]]
    assert tree.visits[ranked[0]] == 0
    assert label.estimate.margin in margins


@pytest.mark.parametrize(("text", "turn", "sign"), [(CAPTURE, 0, 1), (RESCUE, 1, -1)])
def test_a_label_has_the_movers_best_move_and_the_first_players_margin(text, turn, sign):
    referee = referee_of(from_diagram(text, "sport", turn=turn))

    label = Teacher(1, Random(0)).label(referee, 200)

    assert label.cells[0] == referee.sheet.cell(find(text, "*"))
    assert label.policy[0] > 0.5
    assert sign * label.estimate.margin > 2
