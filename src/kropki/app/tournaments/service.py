"""All that can be done with a tournament. A `key` makes a request that is sent twice count once.

Every change reads the tournament, takes the results of its games that have ended, and pairs the
next round if none is left. That is stored with the round's games in one write, on condition that
the version is the one that was read. So a round is paired once, whichever server dies when.

The ended games are always read before the tournament. Taking a result moves it from the first to
the second, so in the other order both reads could miss a result that another server is taking.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import assert_never

from pydantic import ValidationError

from kropki.app.errors import BadRequest, DamagedDataError, Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.actions import Games
from kropki.app.games.room import encode
from kropki.app.games.store import Change
from kropki.app.games.table import turns
from kropki.app.games.table.clocks import DAY
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.views import listing
from kropki.app.games.table_service import no_view
from kropki.app.host import Host
from kropki.app.limits import MAX_SWISS_ROUNDS, MAX_UNFINISHED_TOURNAMENTS
from kropki.app.people.names import check_name, shown_profile
from kropki.app.people.store import Profile
from kropki.app.tasks import KeyedLocks
from kropki.app.tokens import is_id, new_id
from kropki.app.tournaments import decisions, files, requests, rounds, views
from kropki.app.tournaments.state import Tournament
from kropki.app.tournaments.store import TournamentStore

Save = Callable[[Tournament, Sequence[Change]], Awaitable[bool]]

PAGE = 50
_MIN_USUAL_WAIT = 10 * 60
_ATTEMPTS = 20
_REQUESTS_REMEMBERED = 64
_STATES_KEPT = 50


@dataclass
class Tournaments:
    """The host runs `tick` about once a second."""

    host: Host
    store: TournamentStore
    games: Games
    _locks: KeyedLocks = field(default_factory=KeyedLocks)
    _advancing: set[str] = field(default_factory=set)
    _states: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The latest version of each as JSON, since all its players keep asking for it."""

    async def create(self, visitor: str, new: requests.NewTournament, key: str | None) -> str:
        swiss, clock = new.system == "swiss", new.game.clock
        if swiss and (new.rounds or 0) > MAX_SWISS_ROUNDS:
            cause = BadRequest.TOURNAMENT_ROUNDS(limit=MAX_SWISS_ROUNDS)
            raise RefusedError(Refusal.BAD_REQUEST, cause=cause)
        rounds.check_game(new.game)
        if key and await self.store.version(key) is not None:
            return await self.state(key)
        if await self.store.count_unfinished(visitor) >= MAX_UNFINISHED_TOURNAMENTS:
            raise RefusedError(Refusal.TOO_MANY_TOURNAMENTS, limit=MAX_UNFINISHED_TOURNAMENTS)
        tournament = Tournament(
            id=key or new_id(),
            name=new.name,
            system=new.system,
            game=new.game,
            wait=new.wait or (max(clock.seconds, _MIN_USUAL_WAIT) if clock else DAY),
            organiser=visitor,
            organiser_name=(await self._profile(visitor)).name,
            created=self.host.clock.unix_time(),
            planned_rounds=new.rounds if swiss else None,
        )
        await self.store.create(tournament)
        return await self.state(tournament.id)

    async def act(
        self, visitor: str, tournament_id: str, action: requests.Action, key: str | None
    ) -> str:
        profile, now = await self._profile(visitor), self.host.clock.unix_time()
        if isinstance(action, requests.Enter):
            rated = (await self.load(tournament_id)).game.rated
            await self.games.check_may_sit(visitor, rated=rated)
            action = action.model_copy(update={"name": await self._name(profile, action.name)})

        def decide(tournament: Tournament) -> None:
            if key not in tournament.requests:
                before = tournament.model_dump()
                _decide(tournament, profile, action, now)
                if key and tournament.model_dump() != before:
                    tournament.requests = [*tournament.requests, key][-_REQUESTS_REMEMBERED:]

        await self._end_games(await self._change(tournament_id, decide))
        return await self.state(tournament_id)

    async def state(self, tournament_id: str, known: int | None = None) -> str:
        """As JSON, with every game that has ended so far. It is null at the version `known`."""
        kept = self._states.get(tournament_id)
        if (
            not kept
            or await self.store.ended_games(tournament_id)
            or kept[0] != await self.store.version(tournament_id)
        ):
            tournament = await self._change(tournament_id)
            self._states.pop(tournament_id, None)
            kept = self._states[tournament_id] = tournament.version, encode(views.state(tournament))
            if len(self._states) > _STATES_KEPT:
                del self._states[next(iter(self._states))]
        return "null" if kept[0] == known else kept[1]

    async def listings(self, visitor: str | None, page: int) -> list[Json]:
        return [
            each for each in await self.store.listings(visitor, PAGE, page * PAGE) if "id" in each
        ]

    async def table_file(self, tournament_id: str) -> tuple[bytes, str, str]:
        """A file's content, its extension and the rest of its name."""
        tournament = await self._change(tournament_id)
        return files.table_csv(tournament), "csv", files.file_stem(tournament)

    async def games_file(self, caller: str, tournament_id: str) -> tuple[bytes, str, str]:
        tournament, records = await self._change(tournament_id), {}
        kind, stem = files.game_format(tournament), files.file_stem(tournament)
        for number, boards in enumerate(tournament.rounds, 1):
            for place, game in enumerate(filter(None, (board.game for board in boards)), 1):
                job = game, *await self._stored(game), files.remark_on(tournament, game), kind
                record = await self.host.workers.run(caller, files.game_file, *job)
                records[f"round-{number:02}-game-{place:02}"] = record
        if not records:
            raise RefusedError(Refusal.NO_ROUNDS)
        if kind == "sgf":
            return b"".join(records.values()), kind, stem
        return await self.host.workers.run(caller, files.zipped, records), "zip", stem

    async def _stored(self, game: str) -> tuple[Json, list[Json]]:
        try:
            stored = await self.games.store.load(game)
        except DamagedGameError as error:
            raise RefusedError(Refusal.DAMAGED, event=error.number) from error
        if stored is None:
            raise RefusedError(Refusal.NO_GAME)
        return stored

    async def rename(self, visitor: str, name: str) -> None:
        """In all their tournaments. With no name they become a numbered player."""
        for tournament_id in await self.store.ids_of(visitor):
            await self._change(tournament_id, partial(decisions.rename, visitor=visitor, name=name))

    async def withdraw_everywhere(self, visitor: str) -> None:
        """For someone who will not be back. What they have yet to start is called off."""

        def decide(tournament: Tournament) -> None:
            decisions.withdraw(tournament, visitor)
            if tournament.organiser == visitor and tournament.status == "open":
                decisions.end(tournament)

        for tournament_id in await self.store.ids_of(visitor):
            await self._end_games(await self._change(tournament_id, decide))

    async def overrule(
        self, tournament_id: str, decide: Callable[[Tournament], None], save: Save
    ) -> Tournament:
        """For a moderator, whose `save` logs the change. Games' results are no part of that."""
        await self._change(tournament_id)
        return await self._change(tournament_id, decide, save)

    async def tick(self) -> None:
        for tournament_id in {*await self.store.with_ended_games()} - self._advancing:
            self._advancing.add(tournament_id)
            self.host.tasks.start(self._advance(tournament_id))

    async def _advance(self, tournament_id: str) -> None:
        try:
            await self._change(tournament_id)
        finally:
            self._advancing.remove(tournament_id)

    async def _change(
        self,
        tournament_id: str,
        decide: Callable[[Tournament], None] = lambda tournament: None,
        save: Save | None = None,
    ) -> Tournament:
        async with self._locks.of(tournament_id):
            for _ in range(_ATTEMPTS):
                ended = await self.store.ended_games(tournament_id) if is_id(tournament_id) else {}
                tournament = await self.load(tournament_id)
                before = tournament.model_dump()
                await self._take_results(tournament, ended)
                decide(tournament)
                games = []
                if rounds.is_between_rounds(tournament):
                    clock = self.host.clock
                    pair = partial(rounds.open_round, tournament, clock.now(), clock.unix_time())
                    games = await self.host.workers.run_on_table(None, pair, slow=True)
                if tournament.model_dump() == before:
                    return tournament
                tournament.version += 1
                if await (save or self.store.save)(tournament, games):
                    return tournament
        raise RefusedError(Refusal.BUSY)

    async def _take_results(self, tournament: Tournament, ended_games: dict[str, Json]) -> None:
        unfinished = tournament.unfinished
        for game, ended in ended_games.items():
            # Another server may have taken the result before the tournament was read.
            if game not in unfinished:
                continue
            if not ended.keys() >= {"winners", "ending"}:
                ended = await self.games.tables.read(game, "", lambda table, now: listing(table))
            decisions.take_result(tournament, unfinished[game], ended)

    async def _end_games(self, tournament: Tournament) -> None:
        """Those whose result the organiser has set, and those of players who have withdrawn.

        If the server dies first, the next action does it, or the game ends by itself.
        """
        for game, board in tournament.unfinished.items():
            if board.corrected:
                await self._call_off(tournament.id, game)
            for entrant in (tournament.entrants[player] for player in board.players):
                if entrant.withdrawn:
                    with suppress(RefusedError):
                        await self.games.tables.change(
                            game, partial(turns.forfeit, entrant.visitor), no_view
                        )

    async def _call_off(self, tournament_id: str, game: str) -> None:
        def stop_waiting(tournament: Tournament) -> None:
            if board := tournament.unfinished.get(game):
                board.result = (0, 0)

        try:
            await self.games.tables.change(game, turns.call_off, no_view)
        except RefusedError as refusal:
            if refusal.code != Refusal.DAMAGED:
                raise
            await self._change(tournament_id, stop_waiting)

    async def load(self, tournament_id: str) -> Tournament:
        stored = await self.store.load(tournament_id) if is_id(tournament_id) else None
        if stored is None:
            raise RefusedError(Refusal.NO_TOURNAMENT)
        try:
            return Tournament.model_validate(stored)
        except ValidationError as error:
            raise DamagedDataError(f"tournament {tournament_id} is damaged") from error

    async def _name(self, caller: Profile, wish: str) -> str:
        if wish and not caller.member:
            await check_name(self.games.people, caller.id, wish)
            return wish
        return caller.name

    async def _profile(self, visitor: str) -> Profile:
        if profile := await shown_profile(self.games.people, visitor):
            return profile
        raise RefusedError(Refusal.NO_PLAYER)


def _decide(tournament: Tournament, caller: Profile, action: requests.Action, now: float) -> None:
    match action:
        case requests.Enter():
            return decisions.enter(tournament, caller, action.name)
        case requests.Withdraw(player=player) if player in (None, caller.id):
            return decisions.withdraw(tournament, caller.id)
    if caller.id != tournament.organiser:
        raise RefusedError(Refusal.ORGANISER_ONLY)
    match action:
        case requests.Withdraw():
            return decisions.withdraw(tournament, action.player or "")
        case requests.Correct():
            return decisions.correct(tournament, action, now)
        case requests.Run():
            return (decisions.start if action.action == "start" else decisions.end)(tournament)
    assert_never(action)
