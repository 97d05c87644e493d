"""Following a bot's inbox, and starting a task for each challenge and game in it."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import quote

from kropki.bot.client import BotError, Client, RefusedError
from kropki.bot.engine import Side
from kropki.bot.game import Game
from kropki.bot.state import Inbox, Listing

_MAX_THREADS = 128
"""A game that waited for a thread would lose time, so there are more than a pool usually has."""
log = logging.getLogger(__name__)


async def run_bot(url: str, token: str, side: Side, games: int, tournaments: Sequence[str]) -> None:
    """It ends only by being cancelled, or with a BotError."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MAX_THREADS))
    client = Client(url, token)
    try:
        async with asyncio.TaskGroup() as tasks:
            for tournament in tournaments:
                await _join(client, tournament)
            await _Runner(client, side, games, tasks).follow_inbox()
    except* (BotError, RefusedError) as errors:
        first: BaseException = errors
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise BotError(first) from None
    finally:
        await client.close()


async def _join(client: Client, tournament: str) -> None:
    """A refusal does not end the bot, which is often started again with the same command."""
    path = f"/tournaments/{quote(tournament.rpartition('/')[2], safe='')}/actions"
    try:
        log.info("entered in %s", (await client.post(path, action="join"))["name"])
    except RefusedError as refusal:
        log.warning("not entered in %s: %s", tournament, refusal)


class _Runner:
    def __init__(
        self, client: Client, side: Side, max_games: int, tasks: asyncio.TaskGroup
    ) -> None:
        self._client, self._side, self._max_games, self._tasks = client, side, max_games, tasks
        self._games: dict[str, Game] = {}

    async def follow_inbox(self) -> None:
        ready = False
        async for data in self._client.follow("/inbox/events"):
            inbox = Inbox.model_validate_json(data)
            if not ready:
                log.info("ready for challenges at %s/#/player/%s", self._client.url, inbox.visitor)
                ready = True
            for table in inbox.games:
                self._start(inbox.visitor, table)
            # It takes the last seat, or else it might keep an engine for a game that never starts.
            for table in reversed(inbox.challenges):
                if table.free_seats == 1 and table.id not in self._games:
                    await self._consider(inbox.visitor, table)

    async def _consider(self, visitor: str, table: Listing) -> None:
        if sum(game.active for game in self._games.values()) < self._max_games:
            self._start(visitor, table)
            return
        log.info("%s declined: --games is %d", table, self._max_games)
        with suppress(RefusedError):
            await self._client.post(f"/games/{table.id}/actions", action="leave")

    def _start(self, visitor: str, table: Listing) -> None:
        if table.id not in self._games:
            game = self._games[table.id] = Game(self._client, self._side, visitor, table.id)
            self._tasks.create_task(game.run()).add_done_callback(
                lambda _: self._games.pop(table.id)
            )
