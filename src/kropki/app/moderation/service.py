"""Reporting, and all that a moderator can do. The host checks that the caller is one.

A ban or a new name reaches further than one write can: to games and tournaments. That follows the
write, and is done again whenever the act is repeated, so a retry finishes what a crash cut short.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.actions import Games
from kropki.app.games.table.events import Event
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.state import Table
from kropki.app.host import Host
from kropki.app.moderation import decisions, requests
from kropki.app.moderation.store import Entry, ModerationStore, SanctionKind, Subject
from kropki.app.people.names import check_name
from kropki.app.people.ratings import undo_changes
from kropki.app.people.store import Profile, Transaction
from kropki.app.tournaments import decisions as tournament_decisions
from kropki.app.tournaments.service import Tournaments
from kropki.app.tournaments.state import Tournament

PAGE = 50
_ATTEMPTS = 20


@dataclass
class Moderation:
    """A `key` makes a request that is sent twice count once."""

    host: Host
    store: ModerationStore
    games: Games
    tournaments: Tournaments

    async def report(self, visitor: str, report: requests.Report, key: str) -> None:
        author, subject = await self._profile(visitor), await self._subject(report.about)
        await self.store.add_report(self._entry(key, author, "report", report.reason, subject))

    async def open_reports(self, page: int) -> list[Json]:
        return await self.store.open_reports(PAGE, page * PAGE)

    async def log(self, page: int) -> list[Json]:
        return await self.store.log(PAGE, page * PAGE)

    async def choices(self, about: requests.About) -> list[str]:
        """The acts that a subject is open to as it stands."""
        actions = []
        if about.game:
            table = await self._table(about.game)
            if about.line and decisions.line_of(table, about.line):
                actions.append("remove-line")
            if not about.line and table.ratings and not table.voided:
                actions.append("void")
        if about.tournament:
            live = (await self.tournaments.load(about.tournament)).status != "over"
            actions += ["rename-tournament", *["end-tournament"] * live]
        if about.player:
            player = await self._profile(about.player)
            actions.append("rename")
            if not player.moderator:
                under = await self.store.sanctions_of(player.id)
                actions += [f"un{kind}" if kind in under else kind for kind in ("mute", "ban")]
                actions += ["reset-link"] * (player.member and not player.bot)
        return actions

    async def act(self, moderator: Profile, act: requests.Act, key: str, secret: str) -> str | None:
        """Returns the code of a reset link, which is made from the `secret`."""
        try:
            subject = await self._subject(act)
        except RefusedError as refusal:
            # Another try of the same request may have removed the line.
            if refusal.code == Refusal.NO_LINE and await self.store.is_logged(key):
                return None
            raise
        done = await self.store.is_logged(key)
        entry = self._entry(key, moderator, act.action, act.reason, subject)
        match act:
            case requests.Sanction():
                await self._sanction(entry, act)
            case requests.Rename():
                await self._rename(entry._replace(new_name=act.name), act, done=done)
            case requests.ResetLink():
                await self._check_not_moderator(act.player)
                return await self.store.reset_link(entry, secret)
            case requests.RemoveLine():
                if not done:
                    await self._change(act.game, partial(decisions.remove_line, act.line), entry)
            case requests.Void():
                await self._change(act.game, decisions.void, entry, _undo_ratings)
            case requests.RenameTournament():
                await self._rename_tournament(entry._replace(new_name=act.name), act, done=done)
            case requests.EndTournament():
                save = partial(self.store.save_tournament, entry)
                await self.tournaments.overrule(act.tournament, tournament_decisions.end, save)
            case requests.CloseReport():
                await self.store.close_reports(entry)
            case _:
                assert_never(act)
        return None

    async def _sanction(self, entry: Entry, act: requests.Sanction) -> None:
        kind: SanctionKind = "ban" if act.action.endswith("ban") else "mute"
        if act.action == kind:
            await self._check_not_moderator(act.player)
        await self.store.set_sanction(entry, kind, on=act.action == kind)
        if act.action == "ban" and "ban" in await self.store.sanctions_of(act.player):
            for visitor in (act.player, *await self.store.bots_of(act.player)):
                await self.tournaments.withdraw_everywhere(visitor)
                await self.games.leave_all(visitor)

    async def _rename(self, entry: Entry, act: requests.Rename, *, done: bool) -> None:
        # Even an unchanged name is logged, since it replaces those that they gave their seats.
        if not done:
            await check_name(self.games.people, act.player, act.name)
            await self.store.rename(entry, member=(await self._profile(act.player)).member)
        name = (await self._profile(act.player)).name
        await self.tournaments.rename(act.player, name)
        for game in await self.store.games_of(act.player):
            with suppress(_UnreadableError):
                await self._change(game, partial(decisions.rename, act.player, name))

    async def _rename_tournament(
        self, entry: Entry, act: requests.RenameTournament, *, done: bool
    ) -> None:
        def decide(tournament: Tournament) -> None:
            tournament.name = tournament.name if done else act.name

        save = partial(self.store.save_tournament, entry)
        tournament = await self.tournaments.overrule(act.tournament, decide, save)
        for game in filter(None, (board.game for board in tournament.boards)):
            with suppress(_UnreadableError):
                await self._change(game, partial(decisions.rename_tournament, tournament.name))

    async def _change(
        self,
        game_id: str,
        decide: Callable[[Table], list[Event]],
        entry: Entry | None = None,
        also: Callable[[Table, Transaction], None] | None = None,
    ) -> None:
        """On a copy of its own. The table in memory follows, as it does another server's change."""
        for _ in range(_ATTEMPTS):
            table = await self._table(game_id)
            if not (events := decide(table)):
                return
            for event in events:
                event.at = round(self.host.clock.now(), 3)
            table.apply(events)
            if await self.store.append(table, events, entry, also and partial(also, table)):
                return
        raise RefusedError(Refusal.BUSY)

    async def _subject(self, about: requests.Subject | requests.CloseReport) -> Subject:
        match about:
            case requests.Seat(player=player, game=game):
                table = await self._table(game)
                names = [table.referee.settings.names[seat] for seat in table.seats_of(player)]
                if not names:
                    raise RefusedError(Refusal.NO_PLAYER)
                return Subject(", ".join(names), player=player, game=game)
            case requests.Player(player=player):
                return Subject((await self._profile(player)).name, player=player)
            case requests.Line(game=game, line=number):
                table = await self._table(game)
                if not (line := decisions.line_of(table, number)):
                    raise RefusedError(Refusal.NO_LINE)
                name, seated = line["name"], line["seat"] is not None and "left" not in line
                name = table.referee.settings.names[line["seat"]] if seated else name
                return Subject(name, line["text"], line["visitor"], game, number)
            case requests.Game(game=game):
                settings = (await self._table(game)).referee.settings
                names = [settings.name_of(seat) for seat in range(settings.players)]
                return Subject(" – ".join(names), game=game)
            case requests.Tournament(tournament=tournament_id):
                found = await self.tournaments.load(tournament_id)
                return Subject(found.name, player=found.organiser, tournament=tournament_id)
        if subject := await self.store.reported(about.report):
            return subject
        raise RefusedError(Refusal.NO_REPORT)

    async def _table(self, game_id: str) -> Table:
        try:
            return await self.games.tables.load(game_id)
        except DamagedGameError as error:
            raise _UnreadableError(Refusal.DAMAGED, event=error.number) from error
        except RefusedError as refusal:
            raise _UnreadableError(refusal.code) from None

    async def _profile(self, visitor: str) -> Profile:
        if profile := await self.games.people.profile(visitor):
            return profile
        raise RefusedError(Refusal.NO_PLAYER)

    async def _check_not_moderator(self, visitor: str) -> None:
        """Or one moderator could shut the others out, or act under another's name."""
        if (await self._profile(visitor)).moderator:
            raise RefusedError(Refusal.IS_MODERATOR)

    def _entry(self, key: str, by: Profile, action: str, reason: str, subject: Subject) -> Entry:
        return Entry(key, self.host.clock.unix_time(), by.id, by.name, action, reason, subject)


class _UnreadableError(RefusedError):
    """A game is missing or damaged, so nobody can see the names in it either."""


def _undo_ratings(table: Table, transaction: Transaction) -> None:
    assert table.ratings
    visitors = [seat.visitor for seat in table.seats if seat.visitor]
    undo_changes(transaction, dict(zip(visitors, table.ratings, strict=True)))
