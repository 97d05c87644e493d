"""The network's inputs."""

from random import Random

import numpy as np
import pytest

from kropki import Game
from kropki.engine.board.position import position_of
from kropki.engine.eval import planes
from kropki.engine.eval.enclosure import FILL_RATES
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.eval.planes import Inputs, encode_position, encode_view
from kropki.engine.eval.shape import MAX_ENCLOSURE
from kropki.engine.tactics.ladders import LadderReader
from kropki.engine.tactics.threats import advance
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from tests.engine.eval.test_network import look_at, search_by
from tests.helpers import find, from_diagram, orientations


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_planes_do_not_depend_on_the_way_to_a_position(rules):
    random, search = Random(0), search_by(shipped_weights())
    game, inputs, reader = Game(12, 12, rules), Inputs(), LadderReader()
    played_on = position_of(referee_of(game))
    while not game.over:
        expected = look_at(game, search).inputs.planes
        encode_position(played_on, inputs, reader)
        encode_view(played_on, inputs, int(played_on.turn))
        np.testing.assert_equal(inputs.planes, expected)
        point = random.choice(game.legal_moves())
        game.play(point)
        advance(played_on, referee_of(game).sheet.cell(point))
    assert max(game.scores) > 0


ATARI = """
    . . . . . . . .
    . . A A A . . .
    . A B B B * . .
    . . A A A . . .
    . . . . . . . B
    . . . . . . . .
"""


def test_planes_tell_of_a_capture_from_the_movers_side_in_every_orientation():
    search, seen = search_by(shipped_weights()), set()
    for text in orientations(ATARI):
        for turn, attacker in enumerate((planes.VIEWERS, planes.RIVALS)):
            game = from_diagram(text, "sport", turn=turn)
            shown = look_at(game, search).inputs.planes[: search.root.cells]
            gap = shown[referee_of(game).sheet.cell(find(text, "*"))] >> attacker

            assert gap & planes.GAIN[63] == planes.GAIN[6]
            assert np.count_nonzero(shown >> attacker + planes.IN_REACH & 1) == 3
            assert np.count_nonzero(shown >> planes.SETTLED & 1) == 1
            seen.add((turn, *np.sort(shown)))
    assert len(seen) == 2


WIDE_RING = """
    . . . . . . . . . . . . . . .
    . . A A A A A A A . . . . . .
    . A . . . . . . . A . . . . .
    . A . . . . . . . A . . . . .
    . A . . . B . . . * . . . . .
    . A . . . . . . . A . . . . .
    . A . . . . . . . A . . . . .
    . . A A A A A A A . . . . . .
    . . . . . . . . . . . . . . B
"""


@pytest.mark.parametrize("turn", [0, 1])
def test_enclosure_features_see_a_ring_that_is_far_from_the_dot(turn):
    def enclosure_of_b(text, x, y):
        game = from_diagram(text, "sport", turn=turn)
        packed = look_at(game, search).inputs.enclosure[referee_of(game).sheet.cell(Point(x, y))]
        both = list(int(packed).to_bytes(4, "little"))
        return np.array(both[:2] if turn == 1 else both[2:])

    search = search_by(shipped_weights())
    ringed, free = (enclosure_of_b(text, 5, 4) for text in (WIDE_RING, WIDE_RING.replace("A", ".")))

    # Any trial that gives A the gap shuts B in, and so about this share of them or more.
    assert ((ringed / MAX_ENCLOSURE) ** 2 > 0.6 * np.array(FILL_RATES)).all()
    assert (free < ringed).all()
    assert not enclosure_of_b(WIDE_RING, 14, 8).any()
