"""Pairings and tie-breaks, with results made up and no table played."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from kropki.app.games.table.requests import NewGame
from kropki.app.tournaments import decisions
from kropki.app.tournaments.pairing import most_rounds, next_round
from kropki.app.tournaments.standings import scores, standings
from kropki.app.tournaments.state import Board, Entrant, Tournament

WIN, LOSS, DRAW = (1, 0), (0, 1), (0.5, 0.5)


def started(system, players, rounds=None):
    entrants = [Entrant(visitor=str(n), name=str(n), rating=2000 - n) for n in range(players)]
    fixed = {"id": "", "name": "Cup", "organiser": "", "organiser_name": "", "created": 0}
    tournament = Tournament(
        system=system, game=NewGame(), wait=60, entrants=entrants, planned_rounds=rounds, **fixed
    )
    decisions.start(tournament)
    return tournament


def played(tournament, seed):
    chance = random.Random(seed)
    while len(tournament.rounds) < tournament.planned_rounds and (boards := next_round(tournament)):
        for board in boards:
            if board.result is None:
                board.game, board.result = "game", chance.choice([WIN, WIN, LOSS, LOSS, DRAW])
        tournament.rounds.append(boards)
    return tournament


def check(tournament, most_imbalance):
    players = range(len(tournament.entrants))
    for boards in tournament.rounds:
        assert sorted(player for board in boards for player in board.players) == [*players]
        assert sum(board.game is None for board in boards) == len(players) % 2
    # This also says that nobody has two byes.
    meetings = Counter(frozenset(board.players) for board in tournament.boards)
    assert set(meetings.values()) == {1}
    all_seats = [[p.seat for p in row.pairings.values() if p.played] for row in scores(tournament)]
    assert max(abs(seats.count(0) - seats.count(1)) for seats in all_seats) <= most_imbalance
    return meetings, all_seats


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 9, 12, 39, 40])
def test_in_a_round_robin_all_meet_once_and_colours_alternate(players):
    tournament = played(started("round-robin", players), 0)

    meetings, all_seats = check(tournament, most_imbalance=1)

    assert set(meetings) >= set(map(frozenset, combinations(range(players), 2)))
    assert max(sum(a == b for a, b in pairwise(seats)) for seats in all_seats) <= 1


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (7, 3), (16, 5), (21, 7), (33, 9)])
def test_a_swiss_repeats_no_game_or_bye_and_balances_the_colours(players, rounds):
    for seed in range(3):
        tournament = played(started("swiss", players, rounds), seed)

        _, all_seats = check(tournament, most_imbalance=2)

        assert len(tournament.rounds) == rounds
        assert not any(run in "".join(map(str, s)) for s in all_seats for run in ("000", "111"))


@pytest.mark.parametrize("players", range(3, 9))
def test_a_small_swiss_does_not_run_out_of_pairs_before_all_have_met(players):
    for seed in range(10):
        tournament = played(started("swiss", players, rounds=20), seed)

        check(tournament, most_imbalance=3)
        assert len(tournament.rounds) == most_rounds(players)


def test_the_top_half_meets_the_bottom_half_and_then_equal_points_meet():
    tournament = started("swiss", 9)

    first = next_round(tournament)
    for board in first[:-1]:
        board.game, board.result = "game", WIN if board.players[0] < board.players[1] else LOSS
    tournament.rounds.append(first)
    second = next_round(tournament)

    assert [board.players for board in first] == [(0, 4), (5, 1), (2, 6), (7, 3), (8,)]
    points = [sorted(scores(tournament)[player].points for player in b.players) for b in second]
    assert points == [[1, 1], [1, 1], [0, 1], [0, 0], [0]]


def table_of(system, *rounds):
    tournament = started(system, 1 + max(max(players) for r in rounds for players in r))
    tournament.rounds = [
        [Board(players=p, game="game" if p[1:] else None, result=r) for p, r in boards.items()]
        for boards in rounds
    ]
    return standings(tournament)


def test_a_swiss_parts_equal_points_by_the_rivals_points():
    rows = table_of(
        "swiss",
        {(0, 2): WIN, (3, 1): LOSS, (4,): (1,)},
        {(1, 0): DRAW, (2, 4): WIN, (3,): (1,)},
        {(4, 1): LOSS, (0, 3): WIN, (2,): (1,)},
    )

    assert [(r.player, r.place, r.points, r.buchholz, r.sonneborn_berger) for r in rows] == [
        (0, 1, 2.5, 5.5, 4.25),
        (1, 2, 2.5, 4.5, 3.25),
        (2, 3, 2, 5.5, 3),
        (3, 4, 1, 6, 1),
        (4, 5, 1, 5.5, 1),
    ]


def test_a_round_robin_parts_them_by_their_own_game_and_a_full_tie_shares_a_place():
    rows = table_of(
        "round-robin",
        {(0, 3): WIN, (1, 2): WIN},
        {(3, 2): WIN, (0, 1): LOSS},
        {(1, 3): LOSS, (2, 0): LOSS},
    )
    assert [(row.player, row.place) for row in rows] == [(0, 1), (1, 1), (3, 1), (2, 4)]

    rows = table_of(
        "round-robin",
        {(0, 3): WIN, (1, 2): LOSS},
        {(3, 2): WIN, (0, 1): LOSS},
        {(1, 3): WIN, (2, 0): LOSS},
    )
    assert [(row.player, row.place) for row in rows] == [(1, 1), (0, 2), (3, 3), (2, 4)]
