"""All that a visitor can do with a game. A `key` makes a request that is sent twice count once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, assert_never

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Format, Json
from kropki.app.games import previews
from kropki.app.games.computers import HINT_LEVEL, Computers
from kropki.app.games.room import encode
from kropki.app.games.seat_names import rightful_names, with_rightful_names
from kropki.app.games.store import GameQuery, GameStore
from kropki.app.games.table import chat, offers, presence, requests, seating, turns, views
from kropki.app.games.table.events import Event, Step
from kropki.app.games.table.saving import file_stem, render_saved, saved_record
from kropki.app.games.table.settings import (
    TableSettings,
    game_settings,
    rematch_settings,
    table_settings,
)
from kropki.app.games.table.state import Table
from kropki.app.games.table_service import TableService, no_view
from kropki.app.host import EngineTask, Host
from kropki.app.limits import MAX_UNFINISHED_TABLES
from kropki.app.people.names import check_name, shown_profile
from kropki.app.people.store import PeopleStore
from kropki.app.tokens import new_id, new_secret
from kropki.records.native import move_data
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point

_CANNOT_JOIN = (Refusal.NO_GAME, Refusal.STARTED, Refusal.BAD_INVITATION, Refusal.TABLE_FULL)


@dataclass
class Games:
    """Answers that can be large are JSON text, so that writing them is charged to their caller."""

    host: Host
    store: GameStore
    people: PeopleStore
    tables: TableService
    computers: Computers
    rated_needs_account: bool = False

    async def create(self, visitor: str, game: requests.NewGame, key: str | None = None) -> Json:
        for seat in game.seats or []:
            await check_name(self.people, visitor if seat.kind == "here" else None, seat.name)
        game_id = await self.open_table(table_settings(game_settings(game), game, visitor), key)
        return await self.tables.read(game_id, visitor, views.state)

    async def open_table(
        self, settings: TableSettings, key: str | None, earlier: Sequence[Step] = ()
    ) -> str:
        """The key becomes the table's id, so a request that is sent again finds the same table."""
        await self.check_table_limit(settings.host)
        game_id = key or new_id()
        await self.check_may_sit(settings.host, rated=settings.rated)
        await self.tables.create(game_id, await with_rightful_names(self.people, settings), earlier)
        return game_id

    async def state(self, caller: str, game_id: str) -> str:
        """A tournament's player who asks for it has come to the game."""

        def view(table: Table, now: float) -> tuple[str, bool]:
            return encode(views.state(table, now)), caller in presence.awaited(table)

        state, awaited = await self.tables.read(game_id, caller, view)
        if awaited:
            await self.tables.change(
                game_id, lambda table, now: presence.come_back(table, caller), no_view, caller
            )
        return state

    async def move(
        self, visitor: str, game_id: str, dot: requests.Dot, key: str | None = None
    ) -> Json:
        def decide(table: Table, now: float) -> list[Event]:
            move = Move(Point(dot.x, dot.y), as_circuits(dot.circuits))
            return turns.take_turn(table, visitor, dot, move, now)

        return await self.tables.change(game_id, decide, views.brief, visitor, key)

    async def act(
        self,
        visitor: str,
        game_id: str,
        action: requests.Action,
        key: str | None = None,
        *,
        muted: bool = False,
    ) -> Json:
        name: str | None = None
        secret = ""
        match action:
            case requests.Rematch():
                return await self._rematch(
                    visitor, game_id, action.level, key or new_id(), muted=muted
                )
            case requests.Chat():
                profile = await shown_profile(self.people, visitor)
                name = profile.name if profile else None
            case requests.Join():
                await self.check_table_limit(visitor)
                name = await self._name_on_joining(visitor, game_id, action.name)
            case requests.Plain(action="invite"):
                # Only its digest is stored, so a request that comes again needs a new invitation.
                secret, key = new_secret(), None
        decide = partial(_decide, visitor, action, name, secret)
        brief = await self.tables.change(game_id, decide, views.brief, visitor, key)
        return brief | {"invitation": secret or None}

    async def leave_all(self, visitor: str) -> None:
        """So that nobody waits for someone who will not be back. Games with no rival stay."""

        def seats_left(table: Table, now: float) -> bool:
            return table.status == "live" and not table.referee.out.issuperset(
                table.seats_of(visitor)
            )

        walk_out = partial(seating.walk_out, visitor)
        for game_id, _, _ in await self.store.inbox(visitor):
            with suppress(RefusedError):
                while await self.tables.change(game_id, walk_out, seats_left):
                    pass

    async def export(self, caller: str, game_id: str, kind: Format) -> tuple[bytes, str]:
        """A file's content, and its name without the extension."""
        record, stem = await self.tables.read(
            game_id, caller, lambda table, now: (saved_record(table), file_stem(table))
        )
        return await self.host.workers.run(caller, render_saved, record, kind), stem

    async def preview(
        self, visitor: str, game_id: str, move: previews.Draft | previews.Pools | Literal["ground"]
    ) -> str:
        def view(table: Table, now: float) -> str:
            if isinstance(move, previews.Pools):
                turns.check_seated(table, visitor)
                return encode(previews.count(table.referee, move))
            turns.check_on_turn(table, visitor)
            if move == "ground":
                return encode(previews.cost_of_grounding(table.referee))
            return encode(previews.try_draft(table.referee, move))

        return await self.tables.read(game_id, visitor, view)

    async def hint(self, visitor: str, game_id: str) -> Json:
        def view(table: Table, now: float) -> EngineTask:
            turns.check_on_turn(table, visitor)
            turns.check_friendly(table)
            seat = table.referee.turn
            return EngineTask(game_id, table.record_data(), seat, HINT_LEVEL, dots_only=True)

        await self.check_may_get_advice(visitor)
        task = await self.tables.read(game_id, visitor, view)
        return move_data(await self.computers.hint(visitor, task))

    async def record_for_advice(self, visitor: str, game_id: str) -> Json:
        def view(table: Table, now: float) -> Json:
            # A spectator could be a player's second browser.
            if table.status != "over":
                turns.check_friendly(table)
            return table.record_data()

        return await self.tables.read(game_id, visitor, view)

    async def check_may_get_advice(self, visitor: str) -> None:
        """Not at any table while they play a rated game, since they could copy its moves there."""
        if await self.store.count(GameQuery(["live"], visitor, rated_only=True)):
            raise RefusedError(Refusal.RATED)

    async def _rematch(
        self, visitor: str, game_id: str, level: int | None, new: str, *, muted: bool
    ) -> Json:
        """The old table names the new one first, so that all who ask end up at the same.

        Asking another person for it is a challenge, so one who is `muted` may only accept.
        """

        def view(table: Table, now: float) -> tuple[Json, TableSettings]:
            game = table.referee.settings
            settings = rematch_settings(table.settings, game, table.seats, visitor, level)
            return views.brief(table, now), settings

        def join(table: Table, now: float) -> list[Event]:
            return seating.join_rematch(table, visitor)

        async def go_to_rematch(instead_of: str | None) -> tuple[Json, bool]:
            def name_it(table: Table, now: float) -> list[Event]:
                events = seating.rematch(table, visitor, new, instead_of)
                if events and muted and len(table.people) > 1:
                    raise RefusedError(Refusal.MUTED)
                return events

            brief, settings = await self.tables.change(game_id, name_it, view, visitor)
            await self.tables.create(
                brief["rematch"], await with_rightful_names(self.people, settings)
            )
            try:
                await self.tables.change(brief["rematch"], join, no_view, visitor)
            except RefusedError as refusal:
                if refusal.code not in _CANNOT_JOIN:
                    raise
                return brief, brief["rematch"] == new
            return brief, True

        await self.check_table_limit(visitor)
        rated, players = await self.tables.read(
            game_id, visitor, lambda table, now: (table.rated, list(table.people))
        )
        await self.check_may_sit(visitor, rated=rated)
        if await self.people.any_deleted(players):
            raise RefusedError(Refusal.ACCOUNT_DELETED)
        brief, joined = await go_to_rematch(None)
        # The table that was named has been closed or played, or has no seat for the caller.
        return brief if joined else (await go_to_rematch(brief["rematch"]))[0]

    async def _name_on_joining(self, visitor: str, game_id: str, asked: str) -> str | None:
        """Whoever gives no name gets that of their account, or else None: the seat's own."""

        def view(table: Table, now: float) -> tuple[bool, list[str]]:
            named = zip(table.seats, table.referee.settings.names, strict=True)
            return table.rated, [name for seat, name in named if seat.free and not seat.kept_for]

        await check_name(self.people, visitor, asked)
        rated, presets = await self.tables.read(game_id, visitor, view)
        await self.check_may_sit(visitor, rated=rated)
        (name,) = await rightful_names(self.people, [visitor], [asked])
        return name if name or await self.people.owners(presets) else None

    async def check_may_sit(self, visitor: str, *, rated: bool) -> None:
        if rated and self.rated_needs_account:
            profile = await self.people.profile(visitor)
            if not (profile and profile.member):
                raise RefusedError(Refusal.RATED_MEMBERS_ONLY)

    async def check_table_limit(self, visitor: str) -> None:
        if await self.store.count(GameQuery(["open", "live"], visitor)) >= MAX_UNFINISHED_TABLES:
            raise RefusedError(Refusal.TOO_MANY_TABLES, limit=MAX_UNFINISHED_TABLES)


def _decide(
    visitor: str,
    action: requests.OneTableAction,
    name: str | None,
    secret: str,
    table: Table,
    now: float,
) -> list[Event]:
    """`name` is the visitor's own, for chat or a seat. `secret` is that of a new invitation."""
    match action:
        case requests.Pass():
            return turns.take_turn(table, visitor, action, Move(action=action.action), now)
        case requests.Resign():
            return turns.resign(table, visitor, action.seat)
        case requests.Finish():
            return offers.offer_finish(table, visitor, action.pools, action.number)
        case requests.Takeback():
            return offers.ask_takeback(table, visitor, action.number)
        case requests.Answer():
            seats = offers.seats_in_play(table, visitor)
            return offers.answer(table, seats, action.offer, accepted=action.action == "accept")
        case requests.Join():
            return seating.join(table, visitor, name, action.invitation)
        case requests.Claim():
            return presence.claim(table, visitor, action.seat, now)
        case requests.SeatComputer():
            return seating.seat_computer(table, visitor, action.seat, action.level, now)
        case requests.Chat():
            return chat.say(table, visitor, name or "", action.text)
        case requests.Plain(action="invite"):
            return seating.invite(table, visitor, secret)
        case requests.Plain():
            return (seating.leave if action.action == "leave" else seating.delete)(table, visitor)
    assert_never(action)
