"""The page's route for following a tournament."""

from fastapi import APIRouter, Response

from kropki.server.people.callers import Caller, Server
from kropki.server.rates import LARGE_ANSWER, REQUESTS
from kropki.server.responses import json_response
from kropki.server.tournaments.api import TournamentId

router = APIRouter(prefix="/page/tournaments")


@router.get("/{id}")
async def changed_state(
    tournament_id: TournamentId, server: Server, caller: Caller, known: int = -1
) -> Response:
    """Null at the version `known`, so that a page can ask often."""
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return json_response(await server.tournaments.state(tournament_id, known))
