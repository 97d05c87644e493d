"""A challenge is an open table with a seat that is kept for one member, as a rematch's is.

So the table's own actions answer it: `join` accepts, `leave` declines and `delete` cancels.
"""

from dataclasses import dataclass

from kropki.app.errors import BadRequest, Refusal, RefusedError
from kropki.app.fields import Body, Json, Name
from kropki.app.games.actions import Games
from kropki.app.games.lists import GameLists, kept_for
from kropki.app.games.store import GameQuery
from kropki.app.games.table import views
from kropki.app.games.table.requests import NewGame, SeatRequest
from kropki.app.games.table.settings import game_settings, table_settings
from kropki.app.limits import MAX_CHALLENGES
from kropki.app.people.names import check_name
from kropki.app.people.store import Profile


class NewChallenge(Body):
    name: Name
    game: NewGame = NewGame.model_validate({})


@dataclass
class Challenges:
    games: Games
    lists: GameLists

    async def rival(self, visitor: str, name: str) -> Profile:
        if not (rival := (await self.games.people.owners([name])).get(name)):
            raise RefusedError(Refusal.NO_MEMBER, name=name)
        if rival.id == visitor:
            raise RefusedError(Refusal.BAD_REQUEST, cause=BadRequest.CHALLENGE_SELF())
        return rival

    async def send(self, visitor: str, rival: Profile, game: NewGame, key: str | None) -> Json:
        """The rival gets the first invited seat."""
        seats = game.seats or [SeatRequest(), SeatRequest(kind="invited")]
        kinds = [seat.kind for seat in seats]
        if "here" not in kinds or "invited" not in kinds:
            raise RefusedError(Refusal.BAD_REQUEST, cause=BadRequest.CHALLENGE_SEATS())
        await self._check_limits(visitor, rival, key)
        seats = [seat.model_copy() for seat in seats]
        seats[kinds.index("invited")].name = ""
        for seat in seats:
            await check_name(self.games.people, visitor if seat.kind == "here" else None, seat.name)
        game = game.model_copy(update={"seats": seats})
        settings = table_settings(game_settings(game), game, visitor)
        settings.seats[kinds.index("invited")].kept_for, settings.challenge = rival.id, True
        game_id = await self.games.open_table(settings, key)
        return await self.games.tables.read(game_id, visitor, views.state)

    async def _check_limits(self, visitor: str, rival: Profile, key: str | None) -> None:
        tables = await self.lists.find(GameQuery(["open"], visitor, excluding=[key or ""]))
        others = [table for table in tables if kept_for(table) and table["host"] == visitor]
        for table in others:
            if rival.id in kept_for(table):
                raise RefusedError(Refusal.ALREADY_CHALLENGED, name=rival.name, game=table["id"])
        if len(others) >= MAX_CHALLENGES:
            raise RefusedError(Refusal.TOO_MANY_CHALLENGES, limit=MAX_CHALLENGES)
