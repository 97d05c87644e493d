"""The `RE` property. Most sites write no move for an ending, so it is worked out from this."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from kropki.records.errors import excerpt
from kropki.records.messages import Warn
from kropki.records.record import Record, Step
from kropki.records.sgf.result_words import in_standard_form
from kropki.records.sgf.values import COLOURS, read_number, write_number
from kropki.rules.errors import IllegalMoveError
from kropki.rules.move import Move
from kropki.rules.outcome import Outcome
from kropki.rules.referee import Referee

# pointsOp calls the second player R, and writes their margin with a minus.
_WIN = re.compile(r"([BWR])\s*\+\s*-?(\d{1,6}(?:[.,]\d+)?)?(\w?)")
NO_RESULT = ("", "?", "*", "-", "VOID", "UNKNOWN", "UNFINISHED")
_STOP = re.compile(r"\b([BW]) pressed STOP")


class Result(NamedTuple):
    winners: tuple[int, ...]
    margin: float | None = None
    how: str = ""
    """R for resignation, T for time, G for grounding."""

    def agrees_with(self, outcome: Outcome | None) -> bool:
        if outcome is None or outcome.winners != self.winners:
            return False
        return self.margin in (None, abs(outcome.scores[0] - outcome.scores[1]))


def read_result(written: str, names: Sequence[str]) -> Result | None:
    standard = written.upper()
    if not _WIN.match(standard):
        standard = in_standard_form(written, names) or standard
    if standard in ("0", "D"):
        return Result((0, 1))
    if win := _WIN.match(standard):
        margin = read_number(win[2][:20]) if win[2] else None
        winners = (0, 1) if margin == 0 else (int(win[1] != "B"),)
        return Result(winners, margin, win[3])
    return None


def write_result(outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    if len(outcome.winners) > 1:
        return "0"
    margin = write_number(abs(outcome.scores[0] - outcome.scores[1]))
    how = {"resign": "R", "timeout": "T", "verdict": "?"}.get(outcome.ending, margin)
    return f"{COLOURS[outcome.winners[0]]}+{how}"


def imply_ending(record: Record, referee: Referee, written: str) -> None:
    """End the main line, at whose end `referee` stands, in the way that gives the file's result."""
    result = read_result(written, record.settings.names)
    if referee.outcome:
        if result and not result.agrees_with(referee.outcome):
            _warn_of_other_score(record, referee, written)
        return
    for ending in _possible_endings(record.main_line, referee.turn, result):
        with suppress(IllegalMoveError):
            played = referee.replay(ending)
            if result is None or result.agrees_with(referee.outcome):
                record.main_line.append(Step(played, implied=True))
                return
            referee.undo()
    if result is None:
        return
    if result.margin is not None or result.how == "G":
        _warn_of_other_score(record, referee, written)
    with suppress(IllegalMoveError):
        winner = result.winners[0] if len(result.winners) == 1 else None
        verdict = referee.replay(Move(action="verdict", player=winner))
        record.main_line.append(Step(verdict, implied=True))


def _warn_of_other_score(record: Record, referee: Referee, written: str) -> None:
    scores = ":".join(map(write_number, referee.scores))
    record.warnings.append(Warn.OTHER_RESULT(text=excerpt(written), scores=scores))


def _possible_endings(steps: list[Step], turn: int, result: Result | None) -> Iterator[Move]:
    # zagram notes a grounding in a comment. playdots puts the rival's free dots in one last move.
    for step in steps:
        if stop := _STOP.search(step.comment):
            yield Move(action="ground", player=COLOURS.index(stop[1]))
            break
    if result is None:
        return
    last = next((step for step in reversed(steps) if step.move), None)
    if last and last.joined and last.move and last.move.player is not None:
        yield Move(action="ground", player=1 - last.move.player)
    if result.how in ("R", "T"):
        loser = 1 - result.winners[0]
        yield Move(action="resign" if result.how == "R" else "timeout", player=loser)
    counted = result.margin is not None or len(result.winners) > 1
    if counted:
        yield Move(action="finish")
    if counted or result.how == "G":
        yield Move(action="ground", player=turn)
    if result.margin or result.how == "G":
        yield Move(action="ground", player=1 - turn)
