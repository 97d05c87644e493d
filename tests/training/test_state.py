"""What follows from a run's rounds."""

import pytest

from kropki.training.state import Recipe, Round, RunState


def state_of(start, games, rounds):
    played = [Round(start + games * n, 0, 1, 0.5, True) for n in range(1, rounds + 1)]
    return RunState(Recipe(), start == 0, played)


@pytest.mark.parametrize(
    ("start", "games", "rounds", "remembered"),
    [
        (0, 100, 0, 0),
        (0, 100, 3, 300),
        (0, 100, 100, 2400),
        (0, 400, 25, 2400),
        (9000, 100, 10, 1000),
        (0, 10_000, 5, 10_000),
    ],
)
def test_the_games_remembered_follow_from_all_games_so_far(start, games, rounds, remembered):
    oldest = state_of(start, games, rounds).oldest_replayed

    assert (rounds + 1 - oldest) * games == remembered
