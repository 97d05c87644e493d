"""A game is decided once no sequence of dots can change its winners."""

from random import Random

import pytest

from kropki import Game
from kropki.rules.decided import cannot_win, sure_winners
from kropki.rules.game import referee_of
from kropki.rules.paper import enclose_around
from kropki.rules.sheet import Sheet
from tests.helpers import from_diagram, suggested_circuits

VARIANTS = [
    {"rules": "paper"},
    {"rules": "paper", "lines": "by-hand"},
    {"rules": "paper", "players": 3},
    {"rules": "paper", "players": 4, "lines": "by-hand"},
    {"rules": "paper-captures"},
    {"rules": "paper-captures", "lines": "by-hand"},
    {"rules": "paper-captures", "players": 3},
    {"rules": "sport"},
    {"rules": "sport", "komi": 1.5, "extra_turn": True},
    {"rules": "sport", "komi": -1, "passing": True},
    {"rules": "territory"},
    {"rules": "territory", "komi": 1},
    {"rules": "territory", "komi": -0.5, "extra_turn": True, "passing": True},
]
each_variant = pytest.mark.parametrize(
    "variant", VARIANTS, ids=lambda variant: "-".join(map(str, variant.values()))
)


def winners_of_finishing(game):
    game.finish()
    winners = tuple(game.winners)
    game.undo()
    return winners


def play_a_dot(game, random):
    """Half of the dots go beside others of their colour, so that rings are common."""
    sheet, points = referee_of(game).sheet, game.legal_moves()
    joined = [point for point in points if sheet.gaps_around(sheet.cell(point), game.turn + 1)]
    point = random.choice(joined if joined and random.random() < 0.5 else points)
    draws = referee_of(game).rules.by_hand and random.random() < 0.4
    game.play(point, circuits=suggested_circuits(game, point) if draws else [])


def possible_winners(game, known):
    """The winners at each end that dots and passes can reach, and of finishing on the way."""
    if game.over:
        return {tuple(game.winners)}
    referee = referee_of(game)
    passed = bool(referee.moves) and referee.moves[-1].action == "pass"
    key = (str(game), bytes(referee.sheet.square_corners), game.turn, passed)
    if key not in known:
        found = {winners_of_finishing(game)}
        for point in game.legal_moves():
            suggested = suggested_circuits(game, point) if referee.rules.by_hand else []
            for circuits in [[], suggested] if suggested else [[]]:
                game.play(point, circuits=circuits)
                found |= possible_winners(game, known)
                game.undo()
        if referee.rules.passing:
            game.pass_turn()
            found |= possible_winners(game, known)
            game.undo()
        known[key] = found
    return known[key]


def check_by_brute_force(variant, seed, free):
    """Whether a random game is decided with so many free points, checked against every end."""
    random = Random(seed)
    game = Game(random.randint(3, 6), random.randint(3, 5), **variant)
    while len(game.legal_moves()) > free:
        play_a_dot(game, random)
    if game.players > 2 and not game.over and random.random() < 0.3:
        game.resign(random.randrange(game.players))
    referee, possible = referee_of(game), possible_winners(game, {})

    assert not game.decided or possible == {sure_winners(referee)}, str(game)
    for player in range(game.players):
        if cannot_win(referee, player):
            assert not any(player in winners for winners in possible), str(game)
    return game.decided and not game.over


@each_variant
def test_no_sequence_of_dots_changes_the_sure_winners_of_a_tiny_sheet(variant):
    assert sum(check_by_brute_force(variant, seed, 1 + seed % 4) for seed in range(60)) >= 3


def check_by_playing_on(variant, seed, side):
    random = Random(seed)
    game = Game(side, side - 1, **variant)
    referee, claims, losers = referee_of(game), set(), set()
    while not game.over:
        if game.decided:
            claims.add(sure_winners(referee))
        losers.update(player for player in range(game.players) if cannot_win(referee, player))
        winners = winners_of_finishing(game)
        assert claims <= {winners}, str(game)
        assert losers.isdisjoint(winners), str(game)
        play_a_dot(game, random)
    assert claims <= {tuple(game.winners)}, str(game)
    assert losers.isdisjoint(game.winners), str(game)
    return bool(claims)


@each_variant
def test_the_sure_winners_win_at_every_later_stage_of_a_larger_game(variant):
    assert sum(check_by_playing_on(variant, seed, side=8) for seed in range(10)) >= 3


def areas_if_one_player_got_every_free_point(game, player):
    """Enclosed points become their holder's dots, which leaves every area as it is."""
    sheet, filled = referee_of(game).sheet, Sheet(game.width, game.height, game.players)
    for cell in sorted(sheet.cells(), key=lambda cell: not sheet.control[cell]):
        if not filled.control[cell]:
            filled.put_dot(cell, sheet.control[cell] or player + 1)
            enclose_around(filled, cell)
    return filled.halves


def test_a_game_is_decided_when_the_rival_would_lose_with_every_free_point():
    random, seen = Random(1), 0
    for _ in range(20):
        game = Game(7, 6)
        while not game.over:
            for leader, rival in ((0, 1), (1, 0)):
                areas = areas_if_one_player_got_every_free_point(game, rival)
                if areas[leader] > areas[rival]:
                    seen += 1
                    assert sure_winners(referee_of(game)) == (leader,)
            play_a_dot(game, random)
    assert seen > 20


def test_a_new_game_is_not_decided_and_a_finished_one_is():
    game = Game()
    assert not game.decided

    game.resign()

    assert game.decided
    assert sure_winners(referee_of(game)) == (1,)
    assert cannot_win(referee_of(game), 0)


def test_a_lead_counts_only_if_it_cannot_be_enclosed():
    loose = ". B B B . \n B A A A B \n B A A A B \n B A A A B \n . B . B ."

    assert not from_diagram(loose).decided
    assert from_diagram(loose.replace("B . B", "B A B")).decided


def test_a_leader_may_yet_put_dots_into_the_rivals_house():
    house = ". A . . B B . \n A B A B . . B \n . A . . B B ."

    assert not from_diagram(house, "sport").decided
    assert from_diagram(house, "sport", komi=-5).decided


def test_the_last_point_is_no_danger_to_a_leader_who_need_not_fill_it():
    sheet = "A A A B B B \n A B A B . B \n A A A B B B"

    assert from_diagram(sheet, "sport", turn=1).decided
    assert not from_diagram(sheet, "sport", turn=0).decided


def test_a_ring_that_is_not_drawn_decides_nothing():
    ring = "A A A . \n A B A . \n A A A ."

    assert not from_diagram(ring, "paper-captures", lines="by-hand").decided
    assert from_diagram(ring, "sport").decided


def test_a_draw_can_be_decided():
    game = from_diagram(". A . \n B A B \n . B .", "paper-captures")

    assert sure_winners(referee_of(game)) == (0, 1)


def test_one_of_three_can_be_beaten_while_the_others_fight_on():
    game = from_diagram("A A C B B \n A A C B B \n A . C . B", players=3)

    assert [cannot_win(referee_of(game), player) for player in range(3)] == [False, False, True]
    assert not game.decided


def test_a_leader_who_left_is_no_obstacle():
    game = from_diagram("A A A B B \n A A A B B \n A A A C .", players=3)
    assert sure_winners(referee_of(game)) == (0,)

    game.resign(0)

    assert sure_winners(referee_of(game)) == (1,)


def test_a_komi_that_no_captures_can_make_up_decides_an_empty_sheet():
    assert Game(5, 5, "sport", komi=-100).decided
