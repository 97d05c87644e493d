"""One game of a match. It needs only the plan and its number, so any process can play it."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, FiniteFloat, NonNegativeInt

from kropki.arena.endings import count_last_pools, early_end
from kropki.arena.errors import ForfeitError
from kropki.arena.plan import Plan
from kropki.arena.sides import seat_side
from kropki.arena.sides.contestant import Contestant
from kropki.arena.sides.own import Networks
from kropki.records.record import Record
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move
from kropki.rules.referee import Referee


@dataclass(frozen=True)
class Forfeit:
    side: Literal[0, 1]
    reason: str


@dataclass(frozen=True)
class Result:
    """How a game went for side 0. Pairs hold a figure for each side.

    The bounds are checked when a result is read back from a file.
    """

    number: NonNegativeInt
    points: Annotated[float, Field(ge=0, le=1)]
    """1 for a win, 0 for a loss, and an equal part of 1 for a shared first place."""
    margin: FiniteFloat
    moves: tuple[NonNegativeInt, NonNegativeInt]
    cpu_seconds: tuple[FiniteFloat, FiniteFloat]
    forfeit: Forfeit | None = None


class Played(NamedTuple):
    result: Result
    record: Record


def play_game(plan: Plan, number: int, networks: Networks | None = None) -> Played:
    with ExitStack() as stack:
        contestants = []
        for seat, side in enumerate(plan.seating(number)):
            contestant = seat_side(plan, side, plan.seed_for(number, seat), networks or {})
            contestants.append(stack.enter_context(closing(contestant)))
        return _Game(plan, number, contestants).play()


class _Game:
    def __init__(self, plan: Plan, number: int, contestants: list[Contestant]) -> None:
        self.number = number
        self.seating = plan.seating(number)
        self.contestants = contestants
        self.referee = Referee(plan.settings(number))
        self.moves = [0, 0]
        self.forfeit: Forfeit | None = None
        self.scores_before_grounding: list[float] | None = None

    def play(self) -> Played:
        referee, seat = self.referee, 0
        try:
            for seat in range(len(self.seating)):
                self.contestants[seat].begin(referee.settings)
            while not referee.outcome and not self._stop_early():
                seat = referee.turn
                self._take_turn(seat)
        except ForfeitError as error:
            self._award_forfeit(Forfeit(1 if self.seating[seat] else 0, str(error)))
        count_last_pools(referee)
        return Played(self._result(), Record.of(referee))

    def _stop_early(self) -> bool:
        move = early_end(self.referee)
        if move is None:
            return False
        if move.action == "ground":
            # Grounding at the first chance wins by about a point, however large the lead.
            self.scores_before_grounding = self.referee.scores
        self.referee.play(move)
        return True

    def _take_turn(self, seat: int) -> None:
        contestant = self.contestants[seat]
        move = contestant.choose(self.referee)
        self.moves[self.seating[seat]] += 1
        try:
            contestant.submit(move, self.referee)
        except IllegalMoveError as error:
            raise ForfeitError(f"played illegally at {error}") from None

    def _award_forfeit(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit
        referee = self.referee
        for seat, side in enumerate(self.seating):
            if side == forfeit.side and seat not in referee.out:
                referee.play(Move(action="resign", player=seat))
        if not referee.outcome:
            referee.play(Move(action="finish"))

    def _result(self) -> Result:
        assert self.referee.outcome
        winners, seat = self.referee.outcome.winners, self.seating.index(0)
        scores = self.scores_before_grounding or self.referee.scores
        cpu = [0.0, 0.0]
        for side, contestant in zip(self.seating, self.contestants, strict=True):
            cpu[side] += contestant.cpu_seconds
        return Result(
            number=self.number,
            points=1 / len(winners) if seat in winners else 0,
            margin=scores[seat] - max(scores[:seat] + scores[seat + 1 :]),
            moves=(self.moves[0], self.moves[1]),
            cpu_seconds=(cpu[0], cpu[1]),
            forfeit=self.forfeit,
        )
