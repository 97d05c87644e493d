"""What a bot decides without its engine: how long to think, and whether to stop."""

from kropki.arena.adjudication import adjudicate
from kropki.bot.state import State
from kropki.rules.decided import cannot_win, sure_winners
from kropki.rules.move import Move
from kropki.rules.point import Circuit
from kropki.rules.referee import Referee

MIN_SECONDS = 0.01
_SAFE_SHARE = 0.6
"""Of time that is given anew for each move. The rest is for an engine that overruns."""
_LAG_SECONDS = 0.1
_MIN_MOVES_LEFT = 10


def time_left(state: State, waited: float) -> float | None:
    """Until the flag of the player on turn falls, `waited` seconds after the state came."""
    return state.time_left[state.turn] + state.delay_left - waited if state.time_left else None


def thinking_time(state: State, referee: Referee, waited: float, most: float) -> float:
    """The main time is spread over all the dots that the bot may still have to put."""
    if not state.clock or (left := time_left(state, waited)) is None:
        return most
    if state.clock.kind == "per-move":
        share = left
    else:
        moves = max(referee.sheet.free / len(state.seats), _MIN_MOVES_LEFT)
        delay = max(state.delay_left - waited, 0)
        share = min((left - delay) / moves + delay + state.clock.increment, left)
    return max(min(share * _SAFE_SHARE, left - _LAG_SECONDS, most), MIN_SECONDS)


def accepts_finish(referee: Referee, seat: int, pools: tuple[Circuit, ...]) -> bool:
    """If it wins by that, or if playing on could give it nothing more."""
    if sure_winners(referee) or cannot_win(referee, seat):
        return True
    lead, fair = _lead_after(referee, seat, Move(None, pools, "finish")), settled_count(referee)
    return lead > 0 or (fair is not None and lead >= _lead_after(referee, seat, fair))


def settled_count(referee: Referee) -> Move | None:
    """The finish that a match would make here. External engines never ask to stop."""
    return adjudicate(referee) if referee.rules.pools else None


def _lead_after(referee: Referee, seat: int, finish: Move) -> float:
    referee.replay(finish)
    scores = referee.scores
    referee.undo()
    rivals = set(range(len(scores))) - {seat} - referee.out
    return scores[seat] - max(scores[rival] for rival in rivals)
