"""What the network is shown, and that its compiled form gives the trainer's numbers."""

import math
from random import Random

import numpy as np
import pytest

from kropki import Game
from kropki.engine.board.maps import map_of
from kropki.engine.board.position import position_of
from kropki.engine.eval import planes
from kropki.engine.eval.enclosure import RIVALS_SHARES
from kropki.engine.eval.network import outputs_of
from kropki.engine.eval.network_weights import Weights, read_weights, shipped_weights
from kropki.engine.eval.shape import MOST_PERIL, POINTS, deepened
from kropki.engine.jit import new_record
from kropki.engine.search.learned import LearnedSearch
from kropki.engine.search.mcts import Limit
from kropki.engine.tactics.ladders import READER
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from kropki.training.samples import Step, examples_of, sight_of
from kropki.training.selfplay import _advance as play_on
from kropki.training.teacher import _scan as scan_afresh
from tests.helpers import FIXTURES, find, from_diagram, need_extra, orientations


def search_by(weights):
    return LearnedSearch(weights, 1, Random(0))


def look_at(game, search):
    """Leaves the worker with the root's planes and layers."""
    search.think(referee_of(game), Limit(-math.inf))
    return search.workers[0]


def verdict(game, search):
    layers, root = look_at(game, search).layers, search.root
    return outputs_of(layers, root.turn, root.cells).copy(), [*layers.gains, layers.doubt]


def wander(rules, width, height, random):
    """Positions that each differ a little from the last, as a search's do."""
    game = Game(width, height, rules)
    while not game.over:
        yield game
        if game.moves and random.random() < 0.2:
            game.undo()
        for _ in range(random.randint(1, 4)):
            if not game.over:
                game.play(random.choice(game.legal_moves()))


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_working_out_only_what_changed_gives_the_same_numbers(rules):
    random, weights = Random(0), shipped_weights(rules)
    lasting, afresh = search_by(weights), search_by(weights)
    # The first two have as many cells as each other.
    for size in ((26, 5), (5, 26), (3, 3), (14, 13)):
        for game in wander(rules, *size, random):
            afresh.workers[0].layers.sheet[:] = 0
            for found, expected in zip(verdict(game, lasting), verdict(game, afresh), strict=True):
                np.testing.assert_allclose(found, expected, atol=2e-3)


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_planes_do_not_depend_on_the_way_to_a_position(rules):
    random, search = Random(0), search_by(shipped_weights(rules))
    game, scan, reader = Game(12, 12, rules), new_record(planes.SCAN), new_record(READER)
    played_on = position_of(referee_of(game))
    while not game.over:
        expected = look_at(game, search).scan.planes
        scan_afresh(played_on, scan, reader)
        np.testing.assert_equal(scan.planes, expected)
        point = random.choice(game.legal_moves())
        game.play(point)
        play_on(played_on, referee_of(game).sheet.cell(point))
    assert max(game.scores) > 0


def test_weights_of_the_first_format_mean_what_they_did():
    """Should the planes change, users' weights need a new format or a conversion."""
    search = search_by(read_weights(FIXTURES / "training-1" / "best.npz"))
    game, total = Game(12, 12), 0
    for step in range(1, 90):
        points = sorted(game.legal_moves())
        game.play(points[step * step * 37 % len(points)])
        total += verdict(game, search)[0].sum(0)

    as_released = [3091.6, 3604.5, 4632.4, 841.6, 889.5, 4564.0, 2922.2, 149.6]
    np.testing.assert_allclose(total, as_released, rtol=1e-3)


def test_further_blocks_change_nothing_until_they_learn():
    weights, game = shipped_weights("sport"), Game(9, 9, "sport", opening="cross")
    deeper = Weights("sport", deepened(weights.parameters, 16, 0))

    np.testing.assert_equal(*(verdict(game, search_by(w)) for w in (weights, deeper)))


def test_the_trainer_sees_the_same_network():
    need_extra("train", "jax")
    import jax

    from kropki.training.model import batch_of, outputs_for, verdict_of

    weights, examples, outputs, verdicts = shipped_weights("paper"), [], [], []
    search = search_by(weights)
    for game in wander("paper", 9, 9, Random(1)):
        numbers, (ours, theirs, doubt) = verdict(game, search)
        outputs.append(numbers.reshape(11, 11, -1)[1:-1, 1:-1])
        verdicts.append((ours - theirs, doubt))
        present = map_of(search.root)
        sight = sight_of(search.root, search.workers[0].scan, present)
        examples.append(examples_of([Step(None, None, sight)], present, 9))
    batch = batch_of(np.concatenate(examples), symmetry=0)
    expected = jax.jit(outputs_for)(weights.parameters, batch)

    np.testing.assert_allclose(np.array(outputs)[..., :POINTS], expected[..., :POINTS], atol=1e-3)
    np.testing.assert_allclose(verdicts, np.transpose(verdict_of(expected, batch)[:2]), atol=1e-2)


ATARI = """
    . . . . . . . .
    . . A A A . . .
    . A B B B * . .
    . . A A A . . .
    . . . . . . . B
    . . . . . . . .
"""


def test_planes_tell_of_a_capture_from_the_movers_side_in_every_orientation():
    search, seen = search_by(shipped_weights("sport")), set()
    for text in orientations(ATARI):
        for turn, attacker in enumerate((planes.MOVERS, planes.RIVALS)):
            game = from_diagram(text, "sport", turn=turn)
            shown = look_at(game, search).scan.planes[: search.root.cells]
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
def test_perils_see_a_ring_that_is_far_from_the_dot(turn):
    def perils_of_b(text, x, y):
        game = from_diagram(text, "sport", turn=turn)
        packed = look_at(game, search).scan.perils[referee_of(game).sheet.cell(Point(x, y))]
        both = list(int(packed).to_bytes(4, "little"))
        return np.array(both[:2] if turn == 1 else both[2:])

    search = search_by(shipped_weights("sport"))
    ringed, free = (perils_of_b(text, 5, 4) for text in (WIDE_RING, WIDE_RING.replace("A", ".")))

    # Any trial that gives A the gap shuts B in, and so about this share of them or more.
    assert ((ringed / MOST_PERIL) ** 2 > 0.6 * np.array(RIVALS_SHARES)).all()
    assert (free < ringed).all()
    assert not perils_of_b(WIDE_RING, 14, 8).any()
