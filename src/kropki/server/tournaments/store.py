"""The app's `TournamentStore`, in SQL."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import (
    Connection,
    Table,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from kropki.app.fields import Json
from kropki.app.games.store import Change
from kropki.app.stored import parsed
from kropki.app.tournaments.state import Tournament
from kropki.app.tournaments.views import listing
from kropki.server.games.store import insert_game
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import awaited_games, entrants, games, tournaments
from kropki.server.storage.values import as_text

_THIS = tournaments.c.id == bindparam("tournament")
_ENDED = awaited_games.join(
    games, (games.c.id == awaited_games.c.game) & (games.c.status == "over")
)
_WITH_ENDED = select(awaited_games.c.tournament).distinct().select_from(_ENDED)
_ENDED_GAMES = (
    select(games.c.id, as_text(games.c.listing))
    .select_from(_ENDED)
    .where(awaited_games.c.tournament == bindparam("tournament"))
)


class SqlTournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, tournament: Tournament) -> None:
        fixed = tournament.model_dump(include={"id", "organiser", "created"})
        with suppress(ConflictError):
            await self._database.change(insert(tournaments), **fixed, **_row(tournament))

    async def save(self, tournament: Tournament, games: Sequence[Change]) -> bool:
        return await self._database.write(lambda c: save_tournament(c, tournament, games))

    async def load(self, tournament_id: str) -> Json | None:
        query = select(as_text(tournaments.c.state)).where(_THIS)
        rows = await self._database.rows(query, tournament=tournament_id)
        return parsed(rows[0][0]) if rows else None

    async def version(self, tournament_id: str) -> int | None:
        query = select(tournaments.c.version).where(_THIS)
        rows = await self._database.rows(query, tournament=tournament_id)
        return int(rows[0][0]) if rows else None

    async def ended_games(self, tournament_id: str) -> dict[str, Json]:
        rows = await self._database.rows(_ENDED_GAMES, tournament=tournament_id)
        return {game: parsed(text) for game, text in rows}

    async def with_ended_games(self) -> Collection[str]:
        return [tournament_id for (tournament_id,) in await self._database.rows(_WITH_ENDED)]

    async def listings(self, visitor: str | None, limit: int, offset: int) -> list[Json]:
        entered = exists().where(
            entrants.c.tournament == tournaments.c.id, entrants.c.visitor == (visitor or "")
        )
        query = select(as_text(tournaments.c.listing), entered)
        own = entered | (tournaments.c.organiser == (visitor or ""))
        urgency = case((tournaments.c.status == "over", 2), (own, 0), else_=1)
        query = query.order_by(urgency, tournaments.c.created.desc())
        rows = await self._database.rows(query.limit(limit).offset(offset))
        return [parsed(text) | {"entered": bool(entered)} for text, entered in rows]

    async def count_unfinished(self, organiser: str) -> int:
        own = tournaments.c.organiser == organiser, tournaments.c.status != "over"
        ((count,),) = await self._database.rows(select(func.count()).where(*own))
        return int(count)

    async def ids_of(self, visitor: str) -> list[str]:
        organised = select(tournaments.c.id).where(tournaments.c.organiser == visitor)
        entered = select(entrants.c.tournament).where(entrants.c.visitor == visitor)
        return [found for (found,) in await self._database.rows(organised.union(entered))]


def save_tournament(
    connection: Connection, tournament: Tournament, games: Sequence[Change]
) -> bool:
    advance = update(tournaments).where(_THIS, tournaments.c.version == tournament.version - 1)
    if not connection.execute(advance, _row(tournament) | {"tournament": tournament.id}).rowcount:
        return False
    for change in games:
        insert_game(connection, change)
    visitors = {entrant.visitor for entrant in tournament.entrants}
    _set_rows(connection, entrants, "visitor", tournament.id, visitors)
    _set_rows(connection, awaited_games, "game", tournament.id, {*tournament.unfinished})
    return True


def _row(tournament: Tournament) -> Json:
    return {
        "version": tournament.version,
        "status": tournament.status,
        "listing": listing(tournament),
        "state": tournament.model_dump(mode="json"),
    }


def _set_rows(
    connection: Connection, table: Table, column: str, tournament: str, wanted: set[str]
) -> None:
    own = table.c.tournament == tournament
    stored = set(connection.scalars(select(table.c[column]).where(own)))
    if gone := stored - wanted:
        connection.execute(delete(table).where(own, table.c[column].in_(gone)))
    if new := wanted - stored:
        connection.execute(insert(table), [{"tournament": tournament, column: v} for v in new])
