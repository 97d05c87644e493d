"""One game of a match. It needs only the plan and its number, so any process can play it."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, FiniteFloat, NonNegativeInt

from kropki.arena.adjudication import adjudicate, count_last_pools
from kropki.arena.errors import ForfeitError, ProtocolError
from kropki.arena.plan import Plan
from kropki.arena.sides import new_agent
from kropki.arena.sides.agent import Agent
from kropki.arena.sides.builtin import Networks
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
    referee, seating = Referee(plan.settings(number)), plan.seating(number)
    with ExitStack() as stack:
        agents = []
        for seat, side in enumerate(seating):
            agent = new_agent(plan, side, plan.seed_for(number, seat), networks or {})
            agents.append(stack.enter_context(closing(agent)))
        forfeit = _play_until_settled(referee, agents, seating)
    scores = _finish(referee)
    assert referee.outcome
    winners, seat = referee.outcome.winners, seating.index(0)
    points = 1 / len(winners) if seat in winners else 0
    margin = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
    own, rivals = agents[seat], agents[:seat] + agents[seat + 1 :]
    moves = own.moves, sum(rival.moves for rival in rivals)
    cpu_seconds = own.cpu_seconds, sum(rival.cpu_seconds for rival in rivals)
    return Played(Result(number, points, margin, moves, cpu_seconds, forfeit), Record.of(referee))


def _play_until_settled(
    referee: Referee, agents: list[Agent], seating: list[int]
) -> Forfeit | None:
    """Play until the game ends or can be adjudicated. A side that fails resigns all its seats."""
    try:
        for seat in range(len(agents)):
            agents[seat].begin(referee.settings)
        while not referee.outcome and not adjudicate(referee):
            agent = agents[seat := referee.turn]
            move = agent.choose(referee)
            agent.moves += 1
            try:
                agent.submit(move, referee)
            except IllegalMoveError as error:
                raise ForfeitError(f"played illegally at {error}") from None
        return None
    except (ForfeitError, ProtocolError) as error:
        reason = str(error) if isinstance(error, ForfeitError) else f"broke the protocol: {error}"
    for player, side in enumerate(seating):
        if side == seating[seat] and player not in referee.out:
            referee.play(Move(action="resign", player=player))
    if not referee.outcome:
        referee.play(Move(action="finish"))
    return Forfeit(1 if seating[seat] else 0, reason)


def _finish(referee: Referee) -> list[float]:
    """End the game if it is not over, and return the scores from which its margin is taken."""
    scores, ending = referee.scores, None if referee.outcome else adjudicate(referee)
    if ending:
        referee.play(ending)
    count_last_pools(referee)
    # Grounding at the first chance wins by about a point, however large the lead was before it.
    return scores if ending and ending.action == "ground" else referee.scores
