"""What the computer does with a turn."""

import threading
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kropki
from kropki import Game
from kropki.engine.player import Player
from kropki.rules.decided import cannot_win, sure_winners
from kropki.rules.game import referee_of
from kropki.rules.pools import propose_pools
from tests.engine.positions import CAPTURE, LOST, PATIENCE, WON
from tests.helpers import find, from_diagram, games, grid, state, suggested_circuits


def choose(game, level=8, effort=300, seed=0, evaluator=None, **options):
    player = Player(level, 1, seed, evaluator)
    return player.choose(referee_of(game), PATIENCE, effort=effort, **options)


def with_margin(text, side):
    """The diagram in the corner of a larger sheet."""
    rows = [row + ["."] * (side - len(row)) for row in grid(text)]
    return "\n".join(map(" ".join, rows + [["."] * side] * (side - len(rows))))


@settings(max_examples=150)
@given(games(), st.integers(1, 8), st.booleans())
def test_any_position_gets_a_legal_move_and_is_left_as_it_was(game, level, dots_only):
    if not game.over:
        before = state(game)
        move = choose(game, level, 40, dots_only=dots_only)
        assert state(game) == before
        assert move.point or not dots_only
        game.play(move)


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "sport", "extra_turn": True},
        {"rules": "territory"},
        {"rules": "territory", "passing": True},
        {"rules": "paper", "players": 4, "lines": "by-hand"},
        {"rules": "paper-captures", "players": 3},
    ],
)
def test_on_two_threads_and_through_undos_it_beats_random_players(options):
    game, random, player = Game(9, 9, **options), Random(0), Player(8, threads=2, seed=0)
    while not game.over:
        if game.turn == 1:
            game.play(player.choose(referee_of(game), PATIENCE, effort=200, dots_only=True))
        else:
            point = random.choice(game.legal_moves())
            by_hand = referee_of(game).rules.by_hand
            game.play(point, circuits=suggested_circuits(game, point) if by_hand else ())
        if random.random() < 0.1:
            game.undo()

    assert list(game.winners) == [1]


def test_it_finds_a_capture_on_the_largest_sheet_with_eight_players():
    game = from_diagram(with_margin(CAPTURE, 100), "paper-captures", players=8)

    assert choose(game, effort=10).point == find(CAPTURE, "*")


def test_one_engine_finds_the_capture_in_one_kind_of_game_after_another():
    engine, large = kropki.Engine(seed=0), with_margin(CAPTURE, 12)
    kinds = [(large, "paper", 2), (CAPTURE, "paper", 2), (large, "sport", 2), (large, "paper", 3)]
    for text, rules, players in kinds * 2:
        game = from_diagram(text, rules, players=players)
        assert engine.choose(game, PATIENCE, effort=100).point == find(CAPTURE, "*")


def test_a_search_that_is_stopped_at_once_answers_from_its_priors():
    referee, stop = referee_of(from_diagram(CAPTURE, "sport")), threading.Event()
    stop.set()

    analysis = Player(8, seed=0).analyse(referee, PATIENCE, effort=10_000, stop=stop)

    assert analysis.playouts < 10
    assert analysis.move.point == find(CAPTURE, "*")


def test_a_seed_and_an_effort_repeat_a_game():
    def moves(seed):
        game, engine = Game(9, 9, "sport", opening="cross"), kropki.Engine(seed=seed)
        for _ in range(20):
            game.play(engine.choose(game, PATIENCE, effort=100))
        return game.moves

    assert moves(1) == moves(1) != moves(2)


def test_it_grounds_once_that_wins():
    game = from_diagram(WON, "sport")

    assert choose(game).action == "ground"
    assert choose(game, dots_only=True).action == "dot"
    assert choose(from_diagram(WON, "sport", komi=1.5)).action == "dot"


@pytest.mark.parametrize("seed", range(6))
def test_it_does_not_ground_for_a_draw_in_an_even_game(seed):
    game = Game(10, 10, "sport", opening="empty")
    game.play((4, 4))

    assert choose(game, seed=seed).action == "dot"


def far_behind(komi):
    """The rules leave the first player a chance, so only a search can tell that it is hopeless."""
    game = Game(8, 8, "sport", komi=komi)
    assert not cannot_win(referee_of(game), 0)
    return game


both_evaluators = pytest.mark.parametrize("evaluator", ["classic", None])


@both_evaluators
def test_it_resigns_on_a_searchs_word_only_if_that_is_long_and_sure(evaluator):
    def action(komi, effort):
        return choose(far_behind(komi), effort=effort, evaluator=evaluator).action

    assert action(komi=14, effort=2000) == "resign"
    assert action(komi=14, effort=200) == "dot"
    assert action(komi=0.5, effort=2000) == "dot"


@both_evaluators
def test_it_accepts_a_loss_only_if_a_search_finds_no_hope(evaluator, monkeypatch):
    monkeypatch.setattr("kropki.engine.player.FINISH_SECONDS", PATIENCE)
    player = Player(8, 1, 0, evaluator)

    assert player.accepts_finish(referee_of(far_behind(komi=14)), 0)
    assert not player.accepts_finish(referee_of(from_diagram(CAPTURE, "sport", komi=0.5)), 0)


def test_it_grounds_for_a_draw_if_its_chance_by_playing_on_is_too_small(monkeypatch):
    only_a_rivals_house = from_diagram("B B B\nB . B\nB B B", "sport")
    assert choose(only_a_rivals_house).action == "ground"

    monkeypatch.setattr("kropki.engine.player.ACCEPT_DRAW_BELOW", 0.99)
    assert choose(Game(10, 10, "sport", opening="empty")).action == "ground"


def test_with_only_houses_left_it_passes_or_fills_its_own():
    text = """
        A A A B B B
        A * A B . B
        A A A B B B
    """
    game = from_diagram(text, "territory", passing=True)

    assert choose(game).action == "pass"
    for seed in range(6):
        assert choose(game, seed=seed, dots_only=True).point == find(text, "*")


def test_it_resigns_only_a_hopeless_game():
    assert choose(from_diagram(LOST, "paper"), effort=2000).action == "resign"
    assert choose(from_diagram(LOST, "paper", turn=1), effort=2000).action == "dot"
    assert choose(from_diagram(LOST, "paper", players=3), effort=2000).action == "dot"


def test_it_agrees_to_finish_when_ahead_or_without_hope(monkeypatch):
    monkeypatch.setattr("kropki.engine.player.FINISH_SECONDS", PATIENCE)
    player, decided = Player(8, seed=0), referee_of(from_diagram(LOST, "paper"))

    assert player.accepts_finish(decided, 0)
    assert player.accepts_finish(decided, 1)
    assert not player.accepts_finish(referee_of(Game(12, 12)), 0)
    assert not player.accepts_finish(referee_of(from_diagram(CAPTURE, "sport", komi=0.5)), 0)


@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_resigns_a_game_that_it_cannot_win_unless_it_is_to_play_on(level):
    game = from_diagram(LOST, "paper")

    assert kropki.Engine(level).choose(game, effort=10).action == "resign"
    assert choose(game, level, 10, plays_on=True).action == "dot"
    assert choose(game, level, 10, dots_only=True).action == "dot"


def test_among_three_it_agrees_to_finish_only_if_it_leads_or_has_no_hope(monkeypatch):
    monkeypatch.setattr("kropki.engine.player.FINISH_SECONDS", PATIENCE)
    text = """
        A A A . . . B B B
        A A A . . . B B B
        A A A . . . B B B
        A A A A . . B B B
    """
    referee = referee_of(from_diagram(text, "paper", players=3))

    assert [Player(1, seed=0).accepts_finish(referee, n) for n in range(3)] == [True, False, True]


POOLS = """
    . A A A . . . . .
    A . . . A . . B .
    A . . . A . B . B
    . A A A . . . B .
"""


@pytest.mark.parametrize("level", [1, 3, 8])
def test_it_judges_the_pools_that_are_offered_by_counting_and_not_by_a_search(level, monkeypatch):
    monkeypatch.delattr(Player, "_begin")
    referee = referee_of(from_diagram(POOLS, "territory"))
    own, rivals = sorted(propose_pools(referee.sheet), key=referee.sheet.owner_of)

    def accepts(*pools):
        return Player(level, seed=0).accepts_finish(referee, 0, pools)

    assert accepts(own, rivals)
    assert accepts(own)
    assert not accepts(rivals)
    assert not accepts()


def test_it_draws_its_own_lines():
    game = from_diagram(CAPTURE, "paper", lines="by-hand")
    game.play(choose(game))

    assert game.captured == [3, 0]


def test_it_breaks_a_ring_that_the_rival_forgot_to_draw():
    text = """
        . . . . . . .
        . . . * . . .
        . . A B A . .
        . . B A B . .
        . . B A B . .
        . . . B . . .
        . . . . . . .
    """
    game = from_diagram(text, "territory")
    game.play(choose(game))

    assert game.moves[-1].point == find(text, "*")
    assert game.captured == [1, 0]


def test_an_analysis_gives_moves_lines_scores_and_owners():
    game = from_diagram(CAPTURE, "sport")
    analysis = Player(8, seed=0).analyse(referee_of(game), PATIENCE, effort=1500)
    best = analysis.choices[0]

    assert analysis.move.point == best.point == best.line[0] == find(CAPTURE, "*")
    assert best.margin > 1
    assert analysis.scores[0] > analysis.scores[1]
    assert (analysis.owners[3][4], analysis.owners[4][8]) == (0, 1)
    assert analysis.certainty[4][8] == 1
    assert len(best.line) > 1
    for point in best.line:
        game.play(point)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kropki.Engine(9), "level must be"),
        (lambda: kropki.Engine("8"), "level must be"),
        (lambda: kropki.Engine(threads=0), "threads must be"),
        (lambda: kropki.Engine().choose(Game(), -1), "seconds must be"),
        (lambda: kropki.Engine().choose(Game(), float("nan")), "seconds must be"),
        (lambda: kropki.Engine().choose(Game(), float("inf")), "needs an effort"),
        (lambda: kropki.Engine().choose(Game(), effort=0), "effort must be"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_finished_game_has_no_move():
    game = Game(5, 5)
    game.resign()
    with pytest.raises(kropki.IllegalMoveError):
        kropki.Engine().choose(game)


def test_it_accepts_a_draw_when_nothing_is_left_to_win(monkeypatch):
    monkeypatch.setattr("kropki.engine.player.FINISH_SECONDS", PATIENCE)
    text = """
        A A A B B B
        A . . . . B
        A . . . . B
        A A A B B B
    """
    referee = referee_of(from_diagram(text, "sport"))

    assert not sure_winners(referee)
    assert Player(8, seed=0).accepts_finish(referee, 0)
