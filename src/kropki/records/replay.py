"""Replaying a record through the referee."""

from kropki.records.errors import RecordError
from kropki.records.messages import Place, Warn
from kropki.records.record import Address, Record, Source, Step, count_moves
from kropki.records.sgf.values import read_player
from kropki.rules.errors import IllegalMoveError, Reason, SettingsError
from kropki.rules.messages import General, Message
from kropki.rules.move import Move
from kropki.rules.referee import Referee


def position(record: Record, address: Address | None = None) -> Referee:
    """The game at an address, by default at the end of the main line."""
    try:
        referee = Referee(record.settings)
    except SettingsError as error:
        raise RecordError(error.message) from None
    steps = record.steps_to(address or record.end)
    for done, step in enumerate(steps):
        try:
            take_step(referee, step)
        except IllegalMoveError as error:
            number = count_moves(steps[:done]) + (not step.joined)
            place = General.MOVE(number=number)
            if step.source:
                place = Place.WRITTEN_MOVE(number=number, source=step.source.message())
            raise RecordError(error.cause.at(place)) from None
    return referee


def warn_of_illegal_variations(record: Record) -> None:
    """An illegal move in someone's analysis is no reason to refuse their game."""
    if faults := illegal_steps(record):
        (line, depth), cause = next(iter(faults.items()))
        source = record.lines[line].steps[depth - 1].source or Source(General.PLAIN)
        first = Warn.ILLEGAL_VARIATION(source=source.message(), cause=cause)
        more = len(faults) - 1
        record.warnings.append(Warn.ILLEGAL_VARIATIONS(first=first, count=more) if more else first)


def illegal_steps(record: Record) -> dict[Address, Message]:
    """Why each variation that cannot be played stops, by the address after its illegal step."""
    if len(record.lines) == 1:
        return {}
    referee = Referee(record.settings)
    branches = record.branches()
    faults = {}
    # Taking the latest branch first means that each step is played and undone only once.
    waiting = [(0, 0, referee.turn)]
    while waiting:
        index, played, turn = waiting.pop()
        while len(referee.moves) > played:
            referee.undo()
        referee.turn = turn
        for depth, step in enumerate([Step(), *record.lines[index].steps]):
            try:
                take_step(referee, step)
            except IllegalMoveError as error:
                faults[Address(index, depth)] = error.cause
                break
            starting = branches.get(Address(index, depth), ())
            waiting += ((branch, len(referee.moves), referee.turn) for branch in starting)
    return faults


def take_step(referee: Referee, step: Step) -> None:
    """Play a step's move, and give the turn to the player whom its `PL` names."""
    if move := step.move:
        turn, is_set_up = referee.turn, step.implied and move.point is not None
        if move.point and move.player not in (None, turn) and not is_set_up:
            _check_turn(referee, move)
        step.move = referee.replay(move)
        if is_set_up:
            referee.turn = turn
    stated = read_player(next(iter(step.sgf.get("PL", ())), ""))
    if stated is not None and stated not in referee.out:
        referee.turn = stated


def _check_turn(referee: Referee, move: Move) -> None:
    """Refuse a paper move out of turn, unless only a `PL` makes it so and the players alternate."""
    last = referee.moves[-1].player if referee.moves else 1 - referee.settings.first
    alternates = referee.settings.players == 2 and move.player != last
    if not (referee.rules.tournament or alternates):
        raise IllegalMoveError(Reason.NOT_YOUR_TURN, move.point)
