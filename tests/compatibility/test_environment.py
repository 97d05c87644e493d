"""`kropki.rl.env`, as docs/environment.md gave it."""

import pytest

import kropki
from tests.compatibility.helpers import CAPTURE, need

POINTS = 5 * 3


@pytest.fixture
def rl():
    need("pettingzoo")
    from kropki import rl

    return rl


def after(rl, points, rules="paper", **options):
    env = rl.env(5, 3, rules, **options)
    env.reset()
    for x, y in points:
        env.step(y * 5 + x)
    return env


def test_agents_play_to_the_end_and_share_the_rewards(rl):
    env, rewards = rl.env(width=9, height=7, rules="paper", players=3), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        assert env.observation_space(agent).contains(observation)
        assert not truncated
        if terminated:
            rewards[agent] = reward
            assert info["score"] == env.unwrapped.game.scores[int(agent[-1])]
            env.step(None)
        else:
            env.step(int(observation["action_mask"].argmax()))

    assert isinstance(env.unwrapped.game, kropki.Game)
    assert set(rewards) == {"player_0", "player_1", "player_2"}
    assert sum(rewards.values()) == pytest.approx(0)


def test_the_planes_start_with_the_observers(rl):
    env = after(rl, CAPTURE, render_mode="ansi")
    planes = env.observe("player_1")["observation"]

    assert (planes.shape, planes.dtype) == ((3, 5, 6), "int8")
    assert planes[1, 1].tolist() == [1, 0, 1, 0, 1, 0]
    assert planes[0, 1].tolist() == [0, 0, 1, 1, 0, 0]
    assert env.render() == str(env.unwrapped.game)


def test_grounding_and_passing_follow_the_points(rl):
    env = after(rl, CAPTURE, "sport", passing=True, komi=0.5)

    assert env.action_space("player_0").n == POINTS + 2
    with pytest.raises(kropki.IllegalMoveError):
        env.step(1)
    env.step(POINTS + 1)
    env.step(POINTS)
    assert [move.action for move in env.unwrapped.game.moves[-2:]] == ["pass", "ground"]
    assert env.rewards == {"player_0": 1, "player_1": -1}


@pytest.mark.parametrize(("offset", "area"), [(0, 2), (POINTS + 2, 0)])
def test_with_lines_by_hand_a_dot_may_draw_nothing(rl, offset, area):
    env = after(rl, CAPTURE[:-1], lines="by-hand")
    env.step(offset + 2 * 5 + 1)

    assert env.unwrapped.game.area == [area, 0]


def test_the_seed_goes_to_reset(rl, capsys):
    env, shown = rl.env(20, 20, "sport", opening="random-crosses", render_mode="human"), []
    for _ in range(2):
        env.reset(seed=5)
        env.render()
        shown.append(capsys.readouterr().out)

    assert shown[0] == shown[1] != ""
    assert rl.env().observation_space("player_0")["observation"].shape == (40, 60, 6)
