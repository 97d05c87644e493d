"""The parts of live analysis that run in the engine's worker."""

from collections.abc import Callable

from kropki.app.fields import Json
from kropki.app.studies.board import Continuation, read_request, with_turn
from kropki.engine.analysis import Analysis
from kropki.engine.chances import prospects, win_chances
from kropki.records.native import from_data
from kropki.records.record import Address
from kropki.records.replay import position, take_step
from kropki.rules.referee import Referee

MAX_CHOICES, MAX_LINE = 5, 8
MIN_SHARE = 0.01
"""A move with less than this share of the visits has figures too rough to show."""


class Follower:
    """Replays only the steps in which a record differs from the last, as a long game takes time."""

    def __init__(self) -> None:
        self._heading: Json | None = None
        """All of the record but its steps."""
        self._steps: list[Json] = []
        self._states: list[tuple[int, int]] = []
        """At the start and after each step: the number of the referee's moves, and the turn."""

    def position(self, question: bytes, is_stopped: Callable[[], bool]) -> Referee | None:
        """The game at the end of the question's record, or None if it was stopped on the way."""
        asked = read_request(question, Continuation)
        record, steps = from_data(asked.record), asked.record.get("moves", [])
        if (heading := asked.record | {"moves": None}) != self._heading:
            self._referee = position(record, Address(0, 0))
            self._heading, self._steps = heading, []
            self._states = [(len(self._referee.moves), self._referee.turn)]
        pairs = enumerate(zip(steps, self._steps, strict=False))
        shared = next((n for n, (new, old) in pairs if new != old), len(steps))
        del self._steps[shared:], self._states[shared + 1 :]

        referee, (moves, turn) = self._referee, self._states[-1]
        while len(referee.moves) > moves:
            referee.undo()
        referee.turn = turn
        for depth in range(len(self._steps), len(steps)):
            if is_stopped():
                return None
            take_step(referee, record.main_line[depth])
            self._steps.append(steps[depth])
            self._states.append((len(referee.moves), referee.turn))
        return with_turn(referee, asked.player)


def findings(referee: Referee, analysis: Analysis | None) -> Json:
    """What the page shows. A game that is over has no analysis."""
    visits = sum(choice.visits for choice in analysis.choices) if analysis else 0
    rated = zip(analysis.choices, prospects(referee, analysis), strict=True) if analysis else ()
    choices = [
        {
            "point": choice.point,
            "lead": lead,
            "win": win,
            "line": [
                {"point": point, "player": player}
                for point, player in zip(choice.line[:MAX_LINE], choice.players, strict=False)
            ],
        }
        for choice, (lead, win) in rated
        if choice.visits >= MIN_SHARE * visits
    ]
    return {
        "win": win_chances(referee, analysis),
        "grounds": analysis is not None and analysis.move.action == "ground",
        "visits": visits,
        "choices": choices[:MAX_CHOICES],
    }
