"""The PettingZoo environment."""

import numpy as np
import pytest

import kropki
from tests.helpers import ROOT, need_extra

SETTINGS = [
    {"rules": "paper"},
    {"rules": "paper", "players": 8},
    {"rules": "paper", "players": 3, "lines": "by-hand"},
    {"rules": "paper-captures", "players": 4},
    {"rules": "sport", "opening": "cross", "extra_turn": True, "komi": 0.5},
    {"rules": "territory", "passing": True},
    {"rules": "territory", "width": 10, "height": 10, "opening": "random-crosses"},
]
DIAMOND = [(1, 0), (1, 1), (0, 1), (4, 4), (2, 1), (4, 3)]
"""The first player then takes a dot at (1, 2)."""


@pytest.fixture
def make():
    need_extra("rl", "pettingzoo")
    from kropki import rl

    return lambda **settings: rl.env(**{"width": 6, "height": 5} | settings)


def play(env, points):
    for x, y in points:
        env.step(y * 6 + x)


# PettingZoo spares only its own games, by name, these remarks on observations with masks.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_pettingzoos_own_tests_pass(make, settings):
    from pettingzoo.test import api_test, seed_test

    api_test(make(**settings), num_cycles=200)
    seed_test(lambda: make(**settings), num_cycles=100)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_the_mask_is_the_referees_and_the_rewards_follow_the_result(make, settings):
    env, random, rewards = make(**settings), np.random.default_rng(0), {}
    env.reset(seed=0)
    game = env.unwrapped.game
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, info = env.last()
        mask = observation["action_mask"]
        points = mask[: game.width * game.height].reshape(game.height, game.width)
        assert [(x, y) for y, x in np.argwhere(points)] == game.legal_moves()
        assert info["score"] == game.scores[env.possible_agents.index(agent)]
        env.step(None if is_over else random.choice(np.flatnonzero(mask)))

    assert sum(rewards.values()) == pytest.approx(0)
    best = max(rewards.values())
    assert [n for n, a in enumerate(env.possible_agents) if rewards[a] == best] == game.winners


def test_each_player_sees_their_own_planes_first(make):
    env = make(rules="sport", render_mode="ansi")
    env.reset()
    play(env, [*DIAMOND, (1, 2)])

    assert env.observe("player_0")["observation"][1, 1].tolist() == [0, 1, 0, 1, 0, 1]
    assert env.observe("player_1")["observation"][1, 1].tolist() == [1, 0, 1, 0, 1, 0]
    assert not env.observe("player_0")["action_mask"].any()
    assert env.render() == str(env.unwrapped.game)


@pytest.mark.parametrize(("action", "captured"), [(13, 1), (32 + 13, 0)])
def test_with_lines_by_hand_a_dot_may_leave_its_rings_undrawn(make, action, captured):
    env = make(rules="territory")
    env.reset()
    play(env, DIAMOND)
    env.step(action)

    assert env.unwrapped.game.captured == [captured, 0]


def test_an_undrawn_ring_counts_as_a_pool_after_two_passes(make):
    env = make(rules="territory", passing=True)
    env.reset()
    play(env, DIAMOND)
    for action in (32 + 13, 31, 31):
        env.step(action)

    assert env.rewards == {"player_0": 1, "player_1": -1}


def test_bad_actions_and_settings_are_refused(make):
    env = make()
    env.reset()
    env.step(0)
    for action in (0, 30, 31):
        with pytest.raises(kropki.IllegalMoveError):
            env.step(action)
    for action in (32, -1, None, 1.5):
        with pytest.raises(ValueError, match="an action is from 0 to 31"):
            env.step(action)
    assert env.agent_selection == "player_1"
    with pytest.raises(ValueError, match="two players"):
        make(rules="sport", players=3)
    with pytest.raises(ValueError, match="the seed goes to reset"):
        make(seed=1)


def test_the_manuals_example_plays_a_game(make, capsys):
    manual = (ROOT / "docs" / "environment.md").read_text("utf-8")
    exec(manual.split("```python")[1].split("```")[0], {})

    assert capsys.readouterr().out.count("player_") == 3
