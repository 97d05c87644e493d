"""The arithmetic that turns noisy comparisons into losses."""

import pytest

from kropki.coach.losses import beyond_noise, lead_drop, lead_of, noise_of, without_repeats


def misses(bests, played=()):
    """One player's moves, which are in the corner unless `played` names them by their index."""
    played = dict(played)
    return [
        {"player": 0, "move": played.get(index, [0, 0]), "best": best}
        for index, best in enumerate(bests)
    ]


def test_a_lead_is_over_the_best_rival_and_the_average_one_who_is_still_in():
    assert lead_of(0, [10, 8, 0]) == 4
    assert lead_of(0, [10, 8, 0], out={1}) == 10


def test_the_drop_of_a_lead_is_measured_over_two_moves_on_each_side():
    moves = [{"player": 0, "scores": [lead, 0]} for lead in (90, 6, 4, 50, 1, -1, 90)]

    assert lead_drop(moves, 3) == 5
    assert lead_drop(moves, 0) == lead_drop(moves, 6) == 0


def test_the_noise_is_the_typical_size_of_the_recent_errors():
    assert noise_of([1, -2, 3, -4, -5, 600]) == 5
    assert noise_of([600] * 100 + [1] * 24) == 1


def test_noise_hides_a_small_difference_and_hardly_changes_a_large_one():
    assert beyond_noise(-3, 2) == beyond_noise(1.5, 2) == 0
    assert beyond_noise(20, 2) == pytest.approx(19.8)


def test_a_miss_that_grows_loses_its_growth_and_another_spot_in_full():
    assert without_repeats(misses([[5, 5], [5, 5], [5, 6], [9, 9]]), [4, 3, 7, 5]) == [4, 0, 3, 5]


@pytest.mark.parametrize(("turns_between", "loss"), [(2, 0), (3, 4)])
def test_a_miss_counts_again_after_three_turns_without_it(turns_between, loss):
    moves = misses([[5, 5], *[None] * turns_between, [5, 5]])

    assert without_repeats(moves, [4, *[0] * turns_between, 4])[-1] == loss


def test_a_miss_counts_again_once_the_player_has_moved_at_its_spot():
    moves = misses([[5, 5], None, [5, 5]], played={1: [5, 6]})

    assert without_repeats(moves, [4, 0, 4]) == [4, 0, 4]
