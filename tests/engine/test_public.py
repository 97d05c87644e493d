"""`Engine.analyse`, and the chances to win."""

import pytest

import kropki
from kropki.engine.analysis import Analysis, Choice
from kropki.engine.chances import prospects, win_chances
from kropki.rules.game import referee_of
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram

GAMES = [
    {"rules": "paper"},
    {"rules": "paper", "players": 8},
    {"rules": "paper-captures", "players": 3, "lines": "by-hand"},
    {"rules": "sport", "opening": "cross", "komi": 0.5},
    {"rules": "territory", "opening": "cross", "extra_turn": True},
]


@pytest.mark.parametrize("options", GAMES, ids=str)
def test_a_view_is_sound_from_the_first_move_to_the_result(options):
    game, engine = kropki.Game(6, 5, **options), kropki.Engine(seed=0)
    while True:
        moves = game.moves
        view = engine.analyse(game, seconds=0.002)

        assert game.moves == moves
        assert len(view.scores) == len(view.win) == game.players
        assert sum(view.win) == pytest.approx(1)
        if game.over:
            break
        for choice in view.choices:
            assert 0 <= choice.win <= 1
            assert choice.line[0] == choice.move.point
            game.play(choice.move)
            game.undo()
        game.play(view.choices[0].move if view.choices else game.legal_moves()[0])

    assert (view.scores, view.choices) == (game.scores, [])
    assert view.win == [(p in game.winners) / len(game.winners) for p in range(game.players)]


def test_with_lines_by_hand_the_best_choice_draws_its_ring():
    game = from_diagram(CAPTURE, "paper-captures", lines="by-hand")
    best = kropki.Engine(seed=0).analyse(game, seconds=0.2).choices[0]
    game.play(best.move)

    assert best.move.point == find(CAPTURE, "*")
    assert game.captured[0] > 0


def test_the_network_gives_a_choice_however_short_the_time():
    assert kropki.Engine().analyse(kropki.Game(20, 20, opening="cross"), seconds=0).choices


def test_a_house_is_not_worth_a_dot():
    game = from_diagram("A A A\nA . A\nA A A", "sport")
    view = kropki.Engine().analyse(game, seconds=0.01)

    assert not game.over
    assert view.choices == []
    assert sum(view.win) == pytest.approx(1)


def opinion(scores, win, *margins):
    choices = tuple(Choice((0, 0), 10, margin, 0.5 + margin / 20, ()) for margin in margins)
    return Analysis(kropki.Move((0, 0)), choices, scores, win, (), (), 20)


def test_a_player_who_has_left_has_no_chance_and_is_no_rival():
    game = kropki.Game(9, 9, players=4)
    game.resign(1)
    referee, analysis = referee_of(game), opinion((5, 30, 3, 1), (0.6, 0.1, 0.2, 0.1), 4, 2)
    win = win_chances(referee, analysis)
    better, worse = prospects(referee, analysis)

    assert win[0] > win[2] > win[3] > win[1] == 0
    assert (better.lead, worse.lead) == (3, 1)
    assert better.win > win[0] > worse.win


@pytest.mark.parametrize(("raw", "chance"), [((0.8, 0.2), 0.924), ((4 / 6, 1 / 6, 1 / 6), 0.941)])
def test_odds_of_four_to_one_are_sharpened_more_among_several_players(raw, chance):
    referee = referee_of(kropki.Game(9, 9, players=len(raw)))
    analysis = opinion((0,) * len(raw), raw, (raw[0] - 0.5) * 20)

    assert win_chances(referee, analysis)[0] == pytest.approx(chance, abs=0.001)
    assert prospects(referee, analysis)[0].win == pytest.approx(chance, abs=0.001)


@pytest.mark.parametrize("margin", [-50, 50])
def test_a_search_alone_makes_no_result_certain(margin):
    referee = referee_of(kropki.Game(9, 9))
    analysis = opinion((0, 0), (margin > 0, margin < 0), margin)
    analysis = analysis._replace(choices=(analysis.choices[0]._replace(win=analysis.win[0]),))

    assert 0 < win_chances(referee, analysis)[0] == prospects(referee, analysis)[0].win < 1


def test_a_decided_game_has_exact_chances_whatever_the_search_expects():
    game = from_diagram("A A A B .\nA A A B .\nA A A . .")
    referee, analysis = referee_of(game), opinion((0, 9), (0, 1), -9)

    assert game.decided
    assert win_chances(referee, analysis) == [1, 0]
    assert prospects(referee, analysis)[0].win == 1


def test_a_win_by_grounding_is_sure_but_a_dot_may_throw_it_away():
    game = kropki.Game(9, 9, "sport", komi=0.5)
    game.play(4, 4)
    referee, analysis = referee_of(game), opinion((3, 0), (0.6, 0.4), -3)

    assert win_chances(referee, analysis) == [0, 1]
    assert prospects(referee, analysis)[0].win < 0.5
