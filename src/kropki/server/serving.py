"""Serving on a port until the process is told to stop."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Event

import uvicorn

from kropki.server.network.http_protocol import BoundedHttp
from kropki.server.network.port import Port
from kropki.server.network.socket_protocol import BoundedSocket
from kropki.server.rates import MAX_SOCKET_MESSAGE_BYTES
from kropki.server.services import Services
from kropki.server.storage.database import Database
from kropki.server.web import create_front

if sys.platform == "win32":
    from asyncio import run
else:
    # It takes a fifth off the cost of a move, but does not run on Windows.
    from uvloop import run

_YOUNG_COLLECTIONS = 7200
"""To each full one, which walks every move of every table. That makes one in half an hour."""
_SILENCE_SECONDS, _PONG_SECONDS = 35, 10
"""A page pings at least every 30 s. After a longer silence we ping it, and wait for its answer."""


def serve(
    port: Port,
    database: Database,
    ready: Callable[[], None],
    stop: Event,
    *,
    preload: bool,
    rated_needs_account: bool,
) -> None:
    """Any thread may set `stop`. Raises StoreError if the database cannot be opened.

    With `preload`, the engine's process starts along with the server, and not with the first game.
    """
    _start_logging(at_home=not port.site.shared and not database.shared)
    _allow_many_sockets()
    # While a thread works, each step of the event loop waits this long for the GIL.
    sys.setswitchinterval(0.0005)
    # `_collect_garbage` keeps the time, so Python's own trigger is left only for bursts.
    gc.set_threshold(50_000, 10, _YOUNG_COLLECTIONS)
    services = Services(database, port)
    services.app.games.rated_needs_account = rated_needs_account
    with suppress(KeyboardInterrupt):
        run(_serve(services, ready, stop, preload))


async def _serve(services: Services, ready: Callable[[], None], stop: Event, preload: bool) -> None:
    config = uvicorn.Config(
        create_front(services),
        lifespan="off",
        log_config=None,
        # A path holds a game's id, which is all that it takes to watch the game.
        access_log=False,
        server_header=False,
        # Longer than a move takes, and than the minute for which proxies keep a connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
        http=BoundedHttp,
        ws=BoundedSocket,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        ws_ping_interval=_SILENCE_SECONDS,
        ws_ping_timeout=_PONG_SECONDS,
        # A compressor for each socket would take more memory than the games.
        ws_per_message_deflate=False,
    )
    if preload:
        services.engine.preload("")
    async with services.running():
        services.tasks.start(_collect_garbage())
        ready()
        await _Server(config, services.port, stop).serve(sockets=[])


class _Server(uvicorn.Server):
    """It has no socket of its own, and is handed each connection that our port accepts."""

    def __init__(self, config: uvicorn.Config, port: Port, stop: Event) -> None:
        super().__init__(config)
        self._port, self._stop = port, stop

    async def main_loop(self) -> None:
        async with self._port.serving(partial(BoundedHttp, self.config, self.server_state, {})):
            await super().main_loop()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._stop.is_set()


async def _collect_garbage() -> None:
    """Python's own trigger waits for growth. Under a steady load, that makes few, long pauses."""
    for number in count(1):
        await asyncio.sleep(0.25)
        gc.collect(1 if number % _YOUNG_COLLECTIONS else 2)


def _start_logging(*, at_home: bool) -> None:
    def is_worth_logging(record: logging.LogRecord) -> bool:
        """A request that Ctrl+C has cut short is no fault."""
        return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("kropki").setLevel(logging.WARNING if at_home else logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(is_worth_logging)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65536, 10240, most):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, usual), most))
                return
