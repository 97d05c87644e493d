"""The compiled board against the referee."""

from random import Random

import pytest

from kropki import Game
from kropki.engine.board.captures import capturing_cells, try_dot
from kropki.engine.board.position import position_of
from kropki.engine.board.scores import score_of
from kropki.engine.board.state import unmake
from kropki.rules.game import referee_of
from kropki.rules.pools import count_pools, propose_pools
from tests.helpers import find, from_diagram, orientations, suggested_circuits

RARE_SHAPES = {
    "a loop that hangs from one dot of the ring": """
        . A A A A A .
        A . . B . . A
        A . . A . . A
        A . A . A . *
        A . . A . . A
        . A A . A A .
    """,
    "a house that shares two dots with the ring": """
        . . A A A A A . .
        . A . . B . . A .
        . A . . A . . * .
        . A . A . A . A .
        . . A . A . A . .
    """,
    "a dot in a small house that hangs from a large one": """
        . B B B B B .
        B . . . . . B
        B . . B . . B
        B . B * B . B
        B . . B . . B
        . B B . B B .
    """,
    "a dot in the large house": """
        . B B B B B .
        B * . . . . B
        B . . B . . B
        B . B . B . B
        B . . B . . B
        . B B . B B .
    """,
    "an inner and an outer ring closed by one dot": """
        . A A A A A .
        A . B . . . A
        A . . A . . A
        A . A B A . A
        A . . * . . A
        . A A . A A .
    """,
    "a capture from inside a house": """
        . . A . .
        . A B A .
        . B * B .
        . . B . .
    """,
}


def seen_by(board):
    cells, marks = board.cells, range(1, board.players + 1)
    houses = board.house[:cells] * (board.control[:cells] == 0)
    return bytes(board.control[:cells]), bytes(houses), [score_of(board, mark) for mark in marks]


def play_on_both(game, board, point):
    referee = referee_of(game)
    cell, mark, before = referee.sheet.cell(point), game.turn + 1, seen_by(board)
    unmake(board, try_dot(board, cell, mark))
    assert seen_by(board) == before

    try_dot(board, cell, mark)
    game.play(point, circuits=suggested_circuits(game, point) if referee.rules.by_hand else ())
    control, _, scores = seen_by(board)
    assert control == bytes(referee.sheet.control)
    assert scores == game.scores


@pytest.mark.parametrize(
    ("rules", "players", "options"),
    [
        ("sport", 2, {}),
        ("sport", 2, {"komi": -1.5, "extra_turn": True}),
        ("paper", 2, {}),
        ("paper", 3, {}),
        ("paper", 8, {}),
        ("paper", 2, {"lines": "by-hand"}),
        ("paper-captures", 2, {}),
        ("paper-captures", 4, {}),
    ],
)
def test_random_games_agree_move_for_move(rules, players, options):
    random, most = Random(1), 9 if "lines" in options else 16
    for _ in range(12):
        game = Game(random.randint(3, most), random.randint(3, most), rules, players, **options)
        board = position_of(referee_of(game))
        while not game.over:
            play_on_both(game, board, random.choice(game.legal_moves()))
            if random.random() < 0.1:
                assert seen_by(position_of(referee_of(game))) == seen_by(board)


def test_territory_games_agree_when_every_ring_is_drawn_at_once():
    random = Random(2)
    for _ in range(15):
        game = Game(random.randint(6, 11), random.randint(6, 11), "territory")
        referee = referee_of(game)
        board, sheet = position_of(referee), referee.sheet
        while points := [p for p in game.legal_moves() if not board.house[sheet.cell(p)]]:
            point = random.choice(points)
            try_dot(board, sheet.cell(point), game.turn + 1)
            game.play(point, circuits=suggested_circuits(game, point))
            assert bytes(board.control[: board.cells]) == bytes(sheet.control)
        pools, loaded = count_pools(sheet, propose_pools(sheet), game.turn), position_of(referee)
        counted = [dots + free / 2 for dots, free in zip(pools.captured, pools.free, strict=True)]
        assert [score_of(loaded, 1), score_of(loaded, 2)] == counted


@pytest.mark.parametrize("name", RARE_SHAPES)
def test_rare_shapes_agree_in_every_orientation(name):
    for text in orientations(RARE_SHAPES[name]):
        game = from_diagram(text, "sport")
        play_on_both(game, position_of(referee_of(game)), find(text, "*"))
        assert any(game.captured)


def test_a_whole_game_can_be_unmade():
    referee, random = referee_of(Game(14, 14, "sport", opening="cross")), Random(3)
    board, cells = position_of(referee), list(referee.sheet.cells())
    before = seen_by(board)
    for _ in range(2):
        random.shuffle(cells)
        made = [try_dot(board, c, 1 + n % 2) for n, c in enumerate(cells) if not board.control[c]]
        unmake(board, made[0])
        assert seen_by(board) == before


def test_the_board_knows_every_capture_that_the_referee_would_make():
    random = Random(4)
    game = Game(12, 12, "sport")
    referee = referee_of(game)
    while not game.over:
        player, captures = game.turn, []
        for point in game.legal_moves():
            before = game.captured[player]
            game.play(point)
            if game.captured[player] > before:
                captures.append(referee.sheet.cell(point))
            game.undo()
        assert capturing_cells(position_of(referee), player + 1) == captures
        game.play(random.choice(game.legal_moves()))
