"""Loading the referee's game."""

from hypothesis import given

from kropki.engine.board.position import lead_after_grounding
from kropki.engine.board.state import Board
from kropki.rules.game import referee_of
from tests.helpers import games


@given(games(("sport",)))
def test_it_counts_grounding_as_the_referee_does(game):
    if not game.over:
        player, lead = game.turn, lead_after_grounding(referee_of(game), Board())
        game.ground()
        assert lead == game.scores[player] - game.scores[1 - player]
