"""The compiled board's scores against the referee's."""

from random import Random

import pytest

from kropki import Game
from kropki.engine.board.position import position_of
from kropki.engine.board.scores import ground_lead, score_of
from kropki.engine.search.worker import Stats, count_owners
from kropki.rules.game import referee_of
from kropki.rules.grounding import captures_after_grounding


def random_boards(game):
    random = Random(0)
    while not game.over:
        game.play(random.choice(game.legal_moves()))
        yield position_of(referee_of(game))
    assert max(game.scores) > 0


@pytest.mark.parametrize(
    ("rules", "players"), [("paper", 2), ("paper", 3), ("paper-captures", 2), ("sport", 2)]
)
def test_the_points_add_up_to_the_score(rules, players):
    game = Game(16, 13, rules, players)
    for board in random_boards(game):
        count_owners(board, stats := Stats())

        assert [score_of(board, mark + 1) for mark in range(players)] == game.scores
        assert stats.points[1 : players + 1].sum(1) == pytest.approx(game.scores, abs=1e-4)


def test_the_lead_by_grounding_is_the_referees():
    game = Game(11, 9, "sport", komi=1.5)
    for board in random_boards(game):
        for player, sign in enumerate((1, -1)):
            first, second = captures_after_grounding(referee_of(game).sheet, player)
            assert ground_lead(board, player + 1) == sign * (first - second - 1.5)
