"""From a caller's request to the decision that it asks for."""

from collections.abc import Sequence
from functools import partial

from kropki.rules.move import Move
from kropki.server.hall import no_view
from kropki.server.limits import ARRIVALS, CHAT, MAX_UNFINISHED_TABLES
from kropki.server.refusals import RefusedError
from kropki.server.services import Services
from kropki.server.tables import chat, offers, presence, seating, turns, views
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


async def perform(
    server: Services, game_id: str, visitor: str, ask: asks.Action, request: str | None
) -> Json:
    if isinstance(ask, asks.Rematch):
        return await _rematch(server, game_id, visitor, ask.level, request or new_id())
    name, secret = "", new_secret()
    if isinstance(ask, asks.Chat):
        server.throttle.spend(CHAT, visitor)
        name = (await server.visitors.profile(visitor) or {}).get("name", "")
    elif isinstance(ask, asks.Join):
        await _check_room_for_more(server, visitor)
    decide = partial(_decide, visitor, ask, name, secret)
    # An invitation is stored only as a digest, so a request that comes again needs a new one.
    once = None if ask.action == "invite" else request
    brief = await server.hall.act(game_id, decide, views.brief, visitor, once)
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
            return offers.offer_finish(table, visitor, ask.pools, ask.number)
        case asks.Takeback():
            return offers.ask_takeback(table, visitor, ask.number)
        case asks.Answer():
            return offers.answer_as(table, visitor, ask.offer, accepted=ask.action == "accept")
        case asks.Join():
            return seating.join(table, visitor, ask.name, ask.invitation)
        case asks.Claim():
            return presence.claim(table, visitor, ask.seat, now)
        case asks.SeatComputer():
            return seating.seat_computer(table, visitor, ask.seat, ask.level, now)
        case asks.Chat():
            return chat.say(table, visitor, name, ask.text)
        case asks.Plain(action="invite"):
            return seating.invite(table, visitor, secret)
    return (seating.leave if ask.action == "leave" else seating.delete)(table, visitor)


async def _rematch(
    server: Services, game_id: str, visitor: str, level: int | None, proposed: str
) -> Json:
    """The old table names the new one first, so that all who ask end up at the same."""

    async def go_to_rematch(instead_of: str | None) -> tuple[Json, bool]:
        brief, terms = await server.hall.act(
            game_id,
            lambda table, now: seating.rematch(table, visitor, proposed, instead_of),
            lambda table, now: (views.brief(table, now), rematch_terms(table, visitor, level)),
            visitor,
        )
        await server.hall.create(brief["rematch"], terms)
        try:
            await server.hall.act(
                brief["rematch"],
                lambda table, now: seating.join_rematch(table, visitor),
                no_view,
                visitor,
            )
        except RefusedError as refusal:
            if refusal.body["code"] not in ("no_game", "started", "bad_invitation", "table_full"):
                raise
            return brief, brief["rematch"] == proposed
        return brief, True

    await _check_room_for_more(server, visitor)
    brief, arrived = await go_to_rematch(None)
    # That one has been closed or played, or the caller's seat there has been given away.
    return brief if arrived else (await go_to_rematch(brief["rematch"]))[0]


async def _check_room_for_more(server: Services, visitor: str) -> None:
    if await server.games.unfinished(visitor) >= MAX_UNFINISHED_TABLES:
        raise RefusedError("too_many_tables", limit=MAX_UNFINISHED_TABLES)
