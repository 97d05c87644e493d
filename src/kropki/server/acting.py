"""From a caller's request to the decision that it asks for."""

from collections.abc import Sequence
from functools import partial

from kropki.rules.move import Move
from kropki.server.hall import no_view
from kropki.server.limits import ARRIVALS, CHAT, MAX_UNFINISHED_TABLES
from kropki.server.refusals import RefusedError
from kropki.server.services import Services
from kropki.server.tables import chat, offers, seating, turns, views
from kropki.server.tables import requests as asks
from kropki.server.tables.table import Event, Json, Table
from kropki.server.tables.terms import rematch_terms
from kropki.server.tokens import new_id, new_secret


async def open_table(
    server: Services, terms: Json, address: str, request: str | None, earlier: Sequence[Json] = ()
) -> str:
    """The new table's id. A request that is sent again finds the table that it has opened."""
    server.throttle.spend(ARRIVALS, address)
    await _check_room_for_more(server, terms["host"])
    game_id = request or new_id()
    await server.hall.create(game_id, terms, earlier)
    return game_id


async def perform(server: Services, game_id: str, visitor: str, ask: asks.Action) -> Json:
    if ask.action == "rematch":
        return await _rematch(server, game_id, visitor)
    name, secret = "", new_secret()
    if isinstance(ask, asks.Chat):
        server.throttle.spend(CHAT, visitor)
        name = (await server.visitors.profile(visitor) or {}).get("name", "")
    elif isinstance(ask, asks.Join):
        await _check_room_for_more(server, visitor)
    decide = partial(_decide, visitor, ask, name, secret)
    brief = await server.hall.act(game_id, decide, views.brief, visitor)
    return brief | {"invitation": secret if ask.action == "invite" else None}


def _decide(
    visitor: str, ask: asks.Action, name: str, secret: str, table: Table, now: float
) -> list[Event]:
    match ask:
        case asks.Pass():
            return turns.take_turn(table, visitor, ask, Move(action=ask.action), now)
        case asks.Resign():
            return turns.resign(table, visitor, ask.seat)
        case asks.Finish():
            return offers.offer_finish(table, visitor, ask.pools)
        case asks.Takeback():
            return offers.ask_takeback(table, visitor, ask.number)
        case asks.Answer():
            return offers.answer_as(table, visitor, ask.offer, accepted=ask.action == "accept")
        case asks.Join():
            return seating.join(table, visitor, ask.name, ask.invitation)
        case asks.Claim():
            return seating.claim(table, visitor, ask.seat, now)
        case asks.SeatComputer():
            return seating.seat_computer(table, visitor, ask.seat, ask.level, now)
        case asks.Chat():
            return chat.say(table, visitor, name, ask.text)
        case asks.Plain(action="invite"):
            return seating.invite(table, visitor, secret)
    return (seating.leave if ask.action == "leave" else seating.delete)(table, visitor)


async def _rematch(server: Services, game_id: str, visitor: str) -> Json:
    """The old table names the new one first, so that all who ask end up at the same."""
    await _check_room_for_more(server, visitor)
    proposed = new_id()
    brief, terms, seated = await server.hall.act(
        game_id,
        lambda table, now: seating.rematch(table, visitor, proposed),
        lambda table, now: (
            views.brief(table, now),
            rematch_terms(table, visitor),
            visitor in table.people,
        ),
        visitor,
    )
    await server.hall.create(brief["rematch"], terms)
    if seated:
        await server.hall.act(
            brief["rematch"],
            lambda table, now: seating.join(table, visitor, "", ""),
            no_view,
            visitor,
        )
    return brief


async def _check_room_for_more(server: Services, visitor: str) -> None:
    if await server.games.unfinished(visitor) >= MAX_UNFINISHED_TABLES:
        raise RefusedError("too_many_tables", limit=MAX_UNFINISHED_TABLES)
