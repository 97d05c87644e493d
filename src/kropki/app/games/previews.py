"""What the page asks the referee before a player commits to a move. The game stays as it is."""

from pydantic import Field

from kropki.app.fields import Body, Circuits, Json, Pair
from kropki.app.position import Changes, dots_given_up
from kropki.rules.grounding import captures_after_grounding
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.rules.pools import propose_pools
from kropki.rules.referee import Referee
from kropki.rules.suggestions import suggest


class Draft(Body):
    """A turn with lines by hand, so far."""

    point: Pair
    circuits: Circuits = Field(default_factory=list)


class Pools(Body):
    pools: Circuits | None = None


def try_draft(referee: Referee, draft: Draft) -> Json:
    """The sheet with the draft on it, and the circuits that could still be drawn."""
    sheet = referee.sheet
    with referee.trying(Point(*draft.point), as_circuits(draft.circuits)):
        rings = suggest(sheet, referee.rules, referee.turn)
        shown = Changes().of(referee)
    suggested = list(map(sheet.circuit, rings))
    return {"rows": shown["rows"], "rings": shown["rings"], "suggested": suggested}


def cost_of_grounding(referee: Referee) -> Json:
    sheet, player = referee.sheet, referee.turn
    freed = sheet.captured[player] - captures_after_grounding(sheet, player)[player]
    cost = {"loose": dots_given_up(sheet, player), "freed": freed}
    return _result_of(referee, Move(action="ground")) | cost


def count(referee: Referee, request: Pools) -> Json:
    """The result of finishing with these pools, or with the proposed ones."""
    sheet = referee.sheet
    pools = propose_pools(sheet) if request.pools is None else as_circuits(request.pools)
    return _result_of(referee, Move(circuits=pools, action="finish")) | {
        "pools": [{"player": sheet.owner_of(pool), "circuit": pool} for pool in pools],
        "number": len(referee.moves),
    }


def _result_of(referee: Referee, ending: Move) -> Json:
    referee.play(ending)
    outcome = referee.outcome
    referee.undo()
    assert outcome
    return {"scores": outcome.scores, "winners": outcome.winners}
