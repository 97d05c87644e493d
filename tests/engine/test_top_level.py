"""Where level 8 asks the network, and that it then still does all that a turn can be used for."""

import math
import subprocess
import sys

import pytest

import kropki
from kropki import Game
from kropki.coach.analyser import analyse
from kropki.coach.comparing import Effort
from kropki.engine.eval.network_weights import shipped_weights
from kropki.engine.eval.scope import strongest_network
from kropki.engine.player import Player
from kropki.rules.game import referee_of
from tests.engine.test_player import CAPTURE, LOST, PATIENCE, RESCUE, WON
from tests.helpers import find, from_diagram, orientations


def scores_by(player, game):
    return player.analyse(referee_of(game), PATIENCE, effort=8).scores


def begun(*size, **options):
    game = Game(*size, **options)
    game.play(2, 2)
    return game


@pytest.mark.parametrize(
    ("level", "game", "network"),
    [
        (8, begun(60, 40), "paper"),
        (8, begun(32, 39, lines="by-hand"), "paper"),
        (8, begun(39, 32, rules="sport", komi=0.5), "sport"),
        (7, begun(40, 40), None),
        (8, begun(10, 10), "paper"),
        (8, begun(9, 11), None),
        (8, begun(40, 40, players=3), None),
        (8, begun(40, 40, rules="territory"), None),
        (8, begun(40, 40, rules="sport", extra_turn=True), None),
    ],
)
def test_only_level_8_asks_the_network_and_only_in_games_that_suit_it(level, game, network):
    judge = shipped_weights(network) if network else "classic"

    assert scores_by(Player(level, seed=0), game) == scores_by(Player(level, 1, 0, judge), game)


@pytest.mark.parametrize(
    ("side", "seconds", "effort", "network"),
    [
        (16, 0.1, None, "paper"),
        (16, 0.3, None, None),
        (16, math.inf, 5500, "paper"),
        (16, math.inf, 5501, None),
        (16, 0.1, 10**6, "paper"),
        (10, 0.1, None, "paper"),
        (40, 2.5, None, "paper"),
        (40, 10, None, None),
    ],
)
def test_a_long_search_is_left_to_playouts(side, seconds, effort, network):
    assert strongest_network(referee_of(Game(side, side)).settings, seconds, effort) == network


def test_every_thread_counts_towards_a_long_search(monkeypatch):
    asked = []
    monkeypatch.setattr("kropki.engine.player.strongest_network", lambda *args: asked.append(args))
    referee = referee_of(begun(16, 16))
    Player(8, threads=2).choose(referee, 30, effort=8)

    assert asked == [(referee.settings, 60, 8)]


def test_a_quick_look_in_a_long_review_has_the_judge_of_the_close_looks():
    referee = referee_of(begun(10, 10))
    quick = analyse(referee, Effort(math.inf, 8000, 1 / 1000), seed=0)

    assert quick == Player(8, 1, 0, "classic").analyse(referee, math.inf, effort=8)
    assert quick != analyse(referee, Effort(math.inf, 8), seed=0)


def test_one_engine_goes_from_one_kind_of_game_to_another():
    engine = kropki.Engine(seed=0)
    games = [begun(40, 40), begun(5, 5), begun(40, 40, rules="sport"), begun(40, 40, players=3)]
    for game in games * 2:
        game.play(engine.choose(game, PATIENCE, effort=20))

    assert [len(game.moves) for game in games] == [3] * 4


def choose(game, seed=0, effort=300):
    player = Player(8, 1, seed, shipped_weights(referee_of(game).rules.name))
    return player.choose(referee_of(game), PATIENCE, effort=effort)


@pytest.mark.parametrize("rules", ["sport", "paper"])
def test_the_network_overlooks_no_capture_or_rescue(rules):
    for seed, text in enumerate(orientations(CAPTURE)):
        assert choose(from_diagram(text, rules), seed).point == find(text, "*")
    for seed, text in enumerate(orientations(RESCUE)):
        game = from_diagram(text, rules)
        game.play(choose(game, seed))
        assert find(text, "*") not in game.legal_moves()


def test_with_the_network_it_grounds_resigns_and_draws_its_lines():
    assert choose(from_diagram(WON, "sport")).action == "ground"
    assert choose(from_diagram(LOST, "paper"), effort=2000).action == "resign"
    assert choose(from_diagram(LOST, "paper", turn=1), effort=2000).action == "dot"
    assert choose(from_diagram(CAPTURE, "paper", lines="by-hand")).circuits


def test_with_the_network_it_agrees_to_finish_only_without_hope():
    player = Player(8, 1, 0, shipped_weights("paper"))

    assert player.accepts_finish(referee_of(from_diagram(LOST, "paper")), 1)
    assert not player.accepts_finish(referee_of(Game(20, 20)), 0)


def test_after_one_move_nothing_is_left_to_compile_for_any_game():
    code = (
        "import kropki; kropki.Engine(1).choose(kropki.Game(5, 5), 0);"
        "from kropki.engine.search.learned_simulation import simulate; print(len(simulate.signatures))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert done.stdout.split() == ["1"], done.stderr
