"""The routes for tournaments. docs/tournaments.md describes the public ones."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from pydantic_core import from_json

from kropki.app.fields import Json
from kropki.app.tournaments.requests import Action, NewTournament
from kropki.server.games.api import REFUSALS, Page
from kropki.server.people.callers import Anyone, Caller, KnownOrNew, Server, address_of, request_key
from kropki.server.rates import (
    ARRIVALS,
    BACKUPS,
    FILE_WORK,
    LARGE_ANSWER,
    REQUESTS,
    TOURNAMENT_ACTIONS,
)
from kropki.server.responses import DOWNLOAD_TYPES, file_response, json_response
from kropki.server.tournaments import answers

TournamentId = Annotated[str, Path(alias="id")]

router = APIRouter(prefix="/api/tournaments", responses=REFUSALS)


def _file_of(*kinds: str) -> dict[int | str, Json]:
    return {200: {"content": {DOWNLOAD_TYPES[kind]: {} for kind in kinds}}}


@router.post(
    "", status_code=201, response_model=answers.Tournament, response_model_exclude_unset=True
)
async def create_tournament(
    new: NewTournament, request: Request, server: Server, visitor: KnownOrNew
) -> Any:
    """The caller is its organiser, and plays only if they join it too."""
    server.throttle.spend(ARRIVALS, address_of(request))
    return from_json(await server.tournaments.create(visitor, new, request_key(request)))


@router.get("", response_model=list[answers.ListedTournament])
async def list_tournaments(
    request: Request, server: Server, visitor: Anyone, page: Page = 0
) -> list[Json]:
    """The unfinished first, with the caller's on top, and otherwise the latest. 50 to a page."""
    server.throttle.spend(REQUESTS, visitor or address_of(request), LARGE_ANSWER)
    return await server.tournaments.listings(visitor, page)


@router.get("/{id}", response_model=answers.Tournament)
async def tournament_state(tournament_id: TournamentId, server: Server, caller: Caller) -> Response:
    """The rounds and the standings, with every game that has ended so far."""
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return json_response(await server.tournaments.state(tournament_id))


@router.post("/{id}/actions", response_model=answers.Tournament, response_model_exclude_unset=True)
async def act_on_tournament(
    tournament_id: TournamentId,
    action: Action,
    request: Request,
    server: Server,
    visitor: KnownOrNew,
) -> Any:
    """Join or withdraw. The organiser also starts it, corrects a result or ends it early."""
    server.throttle.spend(TOURNAMENT_ACTIONS, visitor)
    state = await server.tournaments.act(visitor, tournament_id, action, request_key(request))
    return from_json(state)


@router.get("/{id}/record", response_class=Response, responses=_file_of("sgf", "zip"))
async def tournament_games(tournament_id: TournamentId, server: Server, caller: Caller) -> Response:
    """All its games, as an SGF collection, or a zip of JSON records if the sheet is too large."""
    server.throttle.spend(BACKUPS, caller)
    async with server.file_locks.of(caller):
        return file_response(*await server.tournaments.games_file(caller, tournament_id))


@router.get("/{id}/table", response_class=Response, responses=_file_of("csv"))
async def tournament_table(tournament_id: TournamentId, server: Server, caller: Caller) -> Response:
    """The standings and the crosstable, as CSV."""
    server.throttle.spend(FILE_WORK, caller)
    return file_response(*await server.tournaments.table_file(tournament_id))
