"""The threats and grounded points that `advance` keeps track of."""

from random import Random

from kropki import Game
from kropki.engine.board.captures import capturing_cells
from kropki.engine.board.position import position_of
from kropki.engine.tactics.threats import advance, find_threats
from kropki.rules.game import referee_of
from kropki.rules.grounding import ungrounded
from tests.engine.positions import CAPTURE
from tests.helpers import find, from_diagram


def test_threats_and_grounded_points_follow_a_game():
    random, captures, known = Random(0), 0, 0
    for _ in range(10):
        game = Game(12, 12, "sport")
        referee = referee_of(game)
        board, sheet = position_of(referee), referee.sheet
        while not game.over:
            point = random.choice(game.legal_moves())
            game.play(point)
            advance(board, sheet.cell(point))

            loose = {*ungrounded(sheet, 0), *ungrounded(sheet, 1)}
            tied = [cell for cell in sheet.cells() if sheet.control[cell] and cell not in loose]
            assert board.grounded[: board.cells].nonzero()[0].tolist() == tied
            listed = board.threat_cell[: board.threats].tolist()
            for cell in capturing_cells(board, game.turn + 1):
                captures, known = captures + 1, known + (cell in listed)
    # A dot put deep inside a ring that lacks one dot is not noticed until the next search.
    assert known > 0.7 * captures


def test_a_loaded_position_has_its_threats_found():
    referee = referee_of(from_diagram(CAPTURE, "sport"))
    board = position_of(referee)

    find_threats(board)

    assert board.threats == 1
    threat = board.threat_cell[0], board.threat_mark[0], board.threat_gain[0]
    assert threat == (referee.sheet.cell(find(CAPTURE, "*")), 1, 6)
