"""A record before the referee."""

from kropki.records.errors import RecordError
from kropki.records.record import Address, Record, Step, count_moves
from kropki.records.sgf.values import read_player
from kropki.rules.errors import IllegalMoveError, Reason, SettingsError
from kropki.rules.move import Move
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
            take_step(referee, step)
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
                faults.append(f"a variation stops at an illegal move{_source(step)}: {error.cause}")
                break
            starting = branches.get(Address(index, depth), ())
            waiting += ((branch, len(referee.moves), referee.turn) for branch in starting)
    if faults:
        others = f" ({len(faults) - 1} more variations have faults)" if faults[1:] else ""
        record.warnings.append(faults[0] + others)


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
    """Paper games go by turns. A `PL` that the next move ignores is no reason to refuse one."""
    last = referee.moves[-1].player if referee.moves else 1 - referee.settings.first
    alternates = referee.settings.players == 2 and move.player != last
    if not (referee.rules.tournament or alternates):
        raise IllegalMoveError(Reason.NOT_YOUR_TURN, move.point)


def _source(step: Step) -> str:
    return f" ({step.source})" if step.source else ""
