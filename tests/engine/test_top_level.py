"""Where level 8 asks the network, and that it then still does all that a turn can be used for."""

import subprocess
import sys

import pytest

import kropki
from kropki import Game
from kropki.engine.learned.weights import shipped_weights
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
        (8, begun(16, 16), "paper"),
        (8, begun(15, 17), None),
        (8, begun(40, 40, players=3), None),
        (8, begun(40, 40, rules="territory"), None),
        (8, begun(40, 40, rules="sport", extra_turn=True), None),
    ],
)
def test_only_level_8_asks_the_network_and_only_in_games_that_suit_it(level, game, network):
    judge = shipped_weights(network) if network else "classic"

    assert scores_by(Player(level, seed=0), game) == scores_by(Player(level, 1, 0, judge), game)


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
        "from kropki.engine.learned.simulation import simulate; print(len(simulate.signatures))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert done.stdout.split() == ["1"], done.stderr
