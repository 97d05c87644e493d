"""Hearing of other servers' changes, through PostgreSQL's LISTEN and NOTIFY.

A notice names only a game and its version. The events themselves are read from the table.
"""

import asyncio
import logging
from collections.abc import Callable

from kropki.server.storage.database import Database
from kropki.server.storage.errors import PATIENCE
from kropki.server.storage.postgres import connect

CHANNEL = "kropki"
log = logging.getLogger(__name__)


async def listen(
    database: Database, changed: Callable[[str, int], None], missed: Callable[[], None]
) -> None:
    """Run until cancelled. `missed` is called once listening has begun, after every gap."""
    failing = False
    while True:
        try:
            connection = await connect(database.url)
            lost = asyncio.Event()
            try:
                connection.add_termination_listener(lambda _, lost=lost: lost.set())
                await connection.add_listener(CHANNEL, lambda *args: _pass_on(args[-1], changed))
                if failing:
                    log.info("listening to the other servers again")
                failing = False
                missed()
                while not await _is_set_within(lost, PATIENCE):
                    # A connection that died in silence shows only when it is used.
                    await connection.execute("SELECT 1")
            finally:
                connection.terminate()
            raise ConnectionError("the connection was closed")
        except Exception as error:
            if not failing:
                log.warning("cannot listen to the other servers: %r", error)
            failing = True
            await asyncio.sleep(0.25)


def _pass_on(notice: str, changed: Callable[[str, int], None]) -> None:
    game_id, version = notice.split()
    changed(game_id, int(version))


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    try:
        return await asyncio.wait_for(event.wait(), seconds)
    except TimeoutError:
        return False
