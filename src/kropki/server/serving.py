"""Opening a port and serving on it until the process is told to stop."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from kropki.server.app import create_app
from kropki.server.limits import MAX_SOCKET_MESSAGE_BYTES
from kropki.server.services import Services
from kropki.server.site import Site
from kropki.server.socket_protocol import BoundedSocket
from kropki.server.storage.database import Database

_PORTS_TRIED = 100
_PING_SECONDS = 20


def open_port(host: str, port: int, *, or_next: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + _PORTS_TRIED - 1 if or_next else port):
        try:
            return socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            # Windows answers "access denied" for a port that it has reserved.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    last = port + _PORTS_TRIED - 1 if or_next else port
    return socket.create_server((host, last), family=family, backlog=2048)


def serve(
    listener: socket.socket, site: Site, database: Database, ready: Callable[[], None]
) -> None:
    """Raises DatabaseError if the database cannot be opened."""
    _start_logging(at_home=site.private and not site.public_url and not database.shared)
    _allow_many_sockets()
    # The loop waits this long for the interpreter, at each step, while a thread is working.
    sys.setswitchinterval(0.0005)
    # A full search for garbage walks every move of every table, so it has to be rare:
    # after this many searches among young objects, which is about half an hour.
    gc.set_threshold(2000, 10, 3600)
    # uvicorn passes the signal on once it has stopped, and the database is yet to be closed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(listener, Services(database, site), ready))


async def _serve(listener: socket.socket, services: Services, ready: Callable[[], None]) -> None:
    # Sent at once, a short answer does not wait 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(services),
        lifespan="off",
        log_config=None,
        # A path holds a game's id, which is all that it takes to watch the game.
        access_log=False,
        server_header=False,
        # Longer than a move takes, and than the minute for which proxies keep a connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
        # The faster parsers put no limit on the size of headers.
        http="h11",
        ws=BoundedSocket,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        # A compressor for each socket would take more memory than the games.
        ws_per_message_deflate=False,
    )
    async with services.running():
        services.chores.start(_collect_young_garbage())
        ready()
        await uvicorn.Server(config).serve([listener])


async def _collect_young_garbage() -> None:
    """Python's own trigger waits for growth. Under a steady load, that makes few, long pauses."""
    while True:
        await asyncio.sleep(0.5)
        gc.collect(1)


def _start_logging(*, at_home: bool) -> None:
    def is_news(record: logging.LogRecord) -> bool:
        """A request that Ctrl+C has cut short is no fault."""
        return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("kropki").setLevel(logging.WARNING if at_home else logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(is_news)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65536, 10240, most):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, usual), most))
                return
