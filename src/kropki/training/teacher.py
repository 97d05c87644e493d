"""The classic engine's games, from which a new network gets its first lessons."""

from random import Random

from kropki.engine.board.maps import map_of
from kropki.engine.board.position import position_of
from kropki.engine.board.state import Board
from kropki.engine.eval.planes import SCAN, Scan, scan_position
from kropki.engine.jit import entry, new_record
from kropki.engine.tactics.ladders import Reader
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.training.adviser import Advice, Adviser
from kropki.training.samples import Examples, Sight, Step, examples_of, sight_of

EFFORT = 96
CHANCY_MOVES = 10
SETTLED_SPREAD = 0.25


@entry
def _scan(board: Board, scan: Scan, reader: Reader) -> None:
    scan_position(board, scan, reader)


class Teacher:
    def __init__(self, random: Random) -> None:
        self._adviser, self._random, self._scan = Adviser(1, random), random, new_record(SCAN)

    def play(self, settings: Settings) -> Examples:
        referee, adviser, steps = Referee(settings), self._adviser, list[Step]()
        while not referee.outcome and (advice := adviser.advise(referee, EFFORT)):
            is_settled = adviser.spread_of(referee.turn + 1) < SETTLED_SPREAD
            is_lesson = not is_settled or len(steps) % 5 == 0
            steps.append(Step(None, advice.estimate, self._sight(advice) if is_lesson else None))
            cell = advice.cells[0]
            if len(steps) < CHANCY_MOVES:
                [cell] = self._random.choices(advice.cells, advice.chances.tolist())
            referee.play(Move(referee.sheet.point(int(cell))))
        return examples_of(steps, map_of(position_of(referee, adviser.root)), settings.width)

    def _sight(self, advice: Advice) -> Sight:
        root = self._adviser.root
        _scan(root, self._scan, self._adviser.workers[0].reader)
        sight = sight_of(root, self._scan, map_of(root))
        sight.policy[advice.cells] = advice.chances
        return sight
