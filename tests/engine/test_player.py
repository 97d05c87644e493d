"""What the computer does with a turn."""

import threading
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kropki
from kropki import Game
from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from kropki.engine.board.position import lead_after_grounding, new_board
from kropki.engine.player import Player
from kropki.engine.tactics.circuits import move_on
from kropki.rules.game import referee_of
from kropki.rules.point import Point
from kropki.rules.pools import propose_pools
from tests.helpers import find, from_diagram, games, orientations, state, suggested_circuits

PATIENCE = 600

CAPTURE = """
    . . . . . . . . .
    . . . . . . . . .
    . . . A A A . . .
    . . A B B B * B .
    . . . A A A B B B
    . . . . . . . . .
    . . . . . . . . .
"""
RESCUE = CAPTURE.translate(str.maketrans("AB", "BA"))


def choose(game, level=8, effort=300, seed=0, **options):
    return Player(level, seed=seed).choose(referee_of(game), PATIENCE, effort=effort, **options)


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
def test_one_player_can_hold_every_seat_through_undos(options):
    game, random, player = Game(8, 7, **options), Random(0), Player(8, threads=2, seed=0)
    while not game.over:
        game.play(player.choose(referee_of(game), PATIENCE, effort=120))
        if random.random() < 0.1:
            game.undo()


def test_the_largest_sheet_with_eight_players():
    game, random = Game(100, 100, players=8), Random(0)
    for point in random.sample(game.legal_moves(), 300):
        game.play(point)
    game.play(choose(game, effort=10))


@pytest.mark.parametrize("level", range(4, 9))
@pytest.mark.parametrize("rules", ["sport", "paper", "paper-captures"])
def test_from_level_4_no_capture_or_rescue_is_overlooked(rules, level):
    for seed, text in enumerate(orientations(CAPTURE)):
        assert choose(from_diagram(text, rules), level, seed=seed).point == find(text, "*")
    for seed, text in enumerate(orientations(RESCUE)):
        game = from_diagram(text, rules)
        game.play(choose(game, level, seed=seed))
        assert find(text, "*") not in game.legal_moves()


@pytest.mark.parametrize("level", [1, 2])
def test_the_first_levels_see_only_around_the_last_dot(level):
    game = from_diagram(CAPTURE, "sport", turn=1)
    game.play(0, 0)

    assert max(choose(game, level).point) == 1


@pytest.mark.parametrize("rules", ["sport", "paper", "paper-captures", "territory"])
def test_level_1_captures_the_last_dot_if_it_can(rules):
    text = """
        . . . . . .
        . . A . . .
        . A . * . .
        . . A . . .
        . . . . . .
    """
    for seed in range(8):
        game = from_diagram(text, rules, turn=1)
        game.play(2, 2)
        game.play(choose(game, 1, seed=seed))
        assert game.captured == [1, 0]


def test_a_player_who_only_takes_what_is_there_beats_level_1_but_not_level_2():
    def wins(level):
        plan = Plan(("greedy", f"level:{level}"), 13, 11, "paper", opening="empty", effort=1000)
        return sum(play_game(plan, number).result.points == 1 for number in range(20))

    assert wins(1) > 10 > wins(2)


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_level_2_beats_level_1(rules):
    plan = Plan(("level:2", "level:1"), 12, 12, rules, effort=1000)

    assert sum(play_game(plan, number).result.points for number in range(10)) >= 8


def test_a_seed_and_an_effort_repeat_a_game():
    def moves(seed):
        game, engine = Game(9, 9, "sport", opening="cross"), kropki.Engine(seed=seed)
        for _ in range(20):
            game.play(engine.choose(game, PATIENCE, effort=100))
        return game.moves

    assert moves(1) == moves(1) != moves(2)


def test_the_tree_is_kept_only_where_the_position_follows():
    game, player = Game(9, 9, "sport", opening="cross"), Player(8, seed=0)
    referee = referee_of(game)

    def visits():
        return sum(choice.visits for choice in player.analyse(referee, PATIENCE, effort=5).choices)

    game.play(player.analyse(referee, PATIENCE, effort=2000).move)
    assert visits() > 50
    game.undo()
    assert visits() < 10


def test_a_stopped_search_still_answers():
    game, stop = Game(20, 20), threading.Event()
    stop.set()
    game.play(choose(game, effort=None, stop=stop))


WON = """
    . A . . . .
    A B A . . .
    A A A . . .
    . . . . B .
    . . . . . .
"""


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


LOST = """
    B B B B B B B . .
    B A A A A A B . .
    B A A A A A B . .
    B A A A A A B . .
    B B B B B B B . .
"""


def test_it_resigns_only_a_hopeless_game():
    assert choose(from_diagram(LOST, "paper"), effort=2000).action == "resign"
    assert choose(from_diagram(LOST, "paper", turn=1), effort=2000).action == "dot"
    assert choose(from_diagram(LOST, "paper", players=3), effort=2000).action == "dot"


def test_it_agrees_to_finish_when_ahead_or_without_hope():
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


def test_among_three_it_agrees_to_finish_only_if_it_leads_or_has_no_hope():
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
def test_it_judges_the_pools_that_are_offered(level):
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


def test_a_safe_ring_is_left_as_a_pool_and_a_threatened_one_is_drawn():
    safe = """
        . A A A . . . .
        A B . . A . . .
        A A A A A . . .
        . . . . . . . .
        . . . . . B . .
    """
    assert not choose(from_diagram(safe, "territory")).circuits

    threatened = """
        . . . . . . . . . .
        . . B B B B B . . .
        . B . A A A . B . .
        . B A B . . A . . .
        . B . A A A . B . .
        . . B B B B B . . .
        . . . . . . . . . .
    """
    game = from_diagram(threatened, "territory")
    referee = referee_of(game)
    game.play(move_on(referee, referee.sheet.cell(Point(0, 0)), new_board()))
    assert game.captured == [1, 0]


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


@pytest.mark.parametrize(("rules", "players"), [("paper", 2), ("paper", 3), ("territory", 2)])
def test_its_circuits_are_legal_and_take_all_that_the_suggested_ones_do(rules, players):
    random, scratch = Random(0), new_board()
    options = {"lines": "by-hand"} if rules == "paper" else {"extra_turn": True}
    for _ in range(12):
        game = Game(random.randint(5, 11), random.randint(5, 11), rules, players, **options)
        referee = referee_of(game)
        while not game.over:
            point = random.choice(game.legal_moves())
            suggested = suggested_circuits(game, point)
            game.play(point, circuits=suggested)
            expected = (bytes(referee.sheet.control), game.area, game.captured)
            game.undo()
            game.play(move_on(referee, referee.sheet.cell(point), scratch))
            assert (bytes(referee.sheet.control), game.area, game.captured) == expected
            if random.random() < 0.7:
                game.undo()
                game.play(point, circuits=[ring for ring in suggested if random.random() < 0.3])


@given(games(("sport",)))
def test_it_counts_grounding_as_the_referee_does(game):
    if not game.over:
        player, lead = game.turn, lead_after_grounding(referee_of(game), new_board())
        game.ground()
        assert lead == game.scores[player] - game.scores[1 - player]
