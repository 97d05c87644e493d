from random import Random

import pytest
from pytest import approx  # noqa: PT013

from kropki.arena.errors import MatchError
from kropki.arena.game import Forfeit, Result
from kropki.arena.plan import Plan
from kropki.arena.ratings import (
    Sprt,
    elo_at,
    estimate_elo,
    share_at,
    share_interval,
    verdict_at,
)
from kropki.arena.standings import Standings, describe


@pytest.mark.parametrize(
    ("share", "elo"), [(0.5, 0), (0.75, 190.85), (0.64, 99.95), (1 / 11, -400)]
)
def test_a_share_is_worth_the_usual_elo(share, elo):
    assert elo_at(share) == approx(elo, abs=0.01)
    assert share_at(elo) == approx(share, abs=0.0001)


def test_a_third_of_the_points_is_level_among_three():
    assert elo_at(1 / 3, players=3) == approx(0, abs=1e-9)
    assert share_at(400, players=3) == approx(10 / 12)


def test_a_clean_sweep_has_a_finite_elo_above_any_other_result():
    assert estimate_elo(20, 20) > estimate_elo(19.5, 20)
    assert estimate_elo(0, 20) == approx(-estimate_elo(20, 20))


@pytest.mark.parametrize(
    ("points", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(points, games, interval):
    assert share_interval(points, games) == approx(interval, abs=0.0001)


def test_the_likelihood_ratio_of_a_worked_example():
    # Shares 0.5 and 0.75; a mean of 0.75; with 0 and 1 thrown in, a variance of 5/36.
    ratio = Sprt(0, 190.8485).log_likelihood_ratio([1, 0.5, 1, 0.5])
    assert ratio == approx(4 * 0.25 * 0.25 / (2 * 5 / 36), abs=0.0001)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "passed"), (150, "failed")])
def test_the_sprt_is_wrong_no_more_often_than_it_promises(elo, wrong):
    test, random, verdicts = Sprt(0, 150), Random(1), []
    for _ in range(400):
        rounds = []
        while (verdict := verdict_at(test.log_likelihood_ratio(rounds))) == "undecided":
            rounds.append(sum(random.random() < share_at(elo) for _ in range(2)) / 2)
        verdicts.append(verdict)
    assert 0 < verdicts.count(wrong) <= 0.06 * len(verdicts)


@pytest.mark.parametrize("bounds", [(50, 0), (0, 0), (0, float("nan")), (0, 1e9)])
def test_senseless_bounds_are_refused(bounds):
    with pytest.raises(MatchError, match="a lower and a higher Elo"):
        Sprt(*bounds)


def test_the_summary_of_four_games():
    results = [
        Result(0, 1, 7, (10, 10), (1, 2)),
        Result(1, 0.5, 0, (10, 10), (1, 2)),
        Result(2, 0, -1, (10, 10), (1, 2)),
        Result(3, 1, -50, (10, 0), (1, 0), Forfeit(1, "exited with status 1")),
    ]
    summary = Standings(Plan(("classic", "greedy")), None, dict(enumerate(results))).summary()

    assert summary == {
        "sides": ["classic", "greedy"],
        "games": 4,
        "wins": [2, 1],
        "draws": 1,
        "share": 0.625,
        "share_interval": approx([0.2194, 0.9081], abs=0.001),
        "elo": 88.7,
        "elo_interval": approx([-220.4, 397.9], abs=0.5),
        "median_margin": 0,
        "cpu_per_move": [0.1, 0.2],
        "forfeits": [{"game": 4, "side": 1, "reason": "exited with status 1"}],
        "sprt": None,
    }
    assert describe(summary)[-1].endswith("game 4: B exited with status 1")


def test_half_a_pair_is_no_llr():
    wins = {number: Result(number, 1, 1, (1, 1), (0, 0)) for number in range(0, 200, 2)}
    standings = Standings(Plan(("classic", "greedy")), Sprt(0, 50), wins)
    assert standings.summary()["sprt"] == {"llr": 0, "verdict": "undecided"}
