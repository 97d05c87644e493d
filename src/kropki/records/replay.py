"""A record before the referee."""

from kropki.records.errors import RecordError
from kropki.records.record import Address, Record, Step, count_moves
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.rules.referee import Referee


def position(record: Record, address: Address | None = None) -> Referee:
    """The game at an address, by default at the end of the main line."""
    try:
        referee = Referee(record.settings)
    except SettingsError as error:
        raise RecordError(str(error)) from None
    steps = record.steps_to(address or record.end)
    for done, step in enumerate(steps):
        try:
            _take(referee, step)
        except IllegalMoveError as error:
            number = count_moves(steps[:done]) + (not step.joined)
            raise RecordError(f"move {number}{_source(step)}: {error.cause}") from None
    return referee


def warn_of_illegal_variations(record: Record) -> None:
    """A fault in someone's analysis is no reason to refuse their game."""
    if len(record.lines) == 1:
        return
    referee = Referee(record.settings)
    branches = record.branches()
    faults = []
    # Taking the latest branch first means that each step is played and undone only once.
    waiting = [(0, 0)]
    while waiting:
        index, played = waiting.pop()
        while len(referee.moves) > played:
            referee.undo()
        for depth, step in enumerate([Step(), *record.lines[index].steps]):
            try:
                _take(referee, step)
            except IllegalMoveError as error:
                faults.append(f"a variation stops at an illegal move{_source(step)}: {error.cause}")
                break
            starting = branches.get(Address(index, depth), ())
            waiting += ((branch, len(referee.moves)) for branch in starting)
    if faults:
        others = f" ({len(faults) - 1} more variations have faults)" if faults[1:] else ""
        record.warnings.append(faults[0] + others)


def _take(referee: Referee, step: Step) -> None:
    if step.move:
        step.move = referee.replay(step.move)


def _source(step: Step) -> str:
    return f" ({step.source})" if step.source else ""
