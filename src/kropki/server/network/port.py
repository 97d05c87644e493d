"""The server's port, which can be opened to the network and closed again while it runs."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakSet

from kropki.server.network.site import EVERY_ADDRESS, LOOPBACK, Site, is_loopback

_PORTS_TRIED = 100
_PAUSE_AFTER_FAILURE = 0.05
log = logging.getLogger(__name__)


def open_port(host: str, port: int, *, or_next: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    last = port + _PORTS_TRIED - 1 if or_next else port
    for candidate in range(port, last):
        try:
            return socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            # Windows answers "access denied" for a port that it has reserved.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return socket.create_server((host, last), family=family, backlog=2048)


class Port:
    """Accepts connections in a loop of its own.

    On Windows, asyncio's server closes its socket for good when one accept fails, as it does when
    a client leaves too early (CPython issue 93821). The other kind of event loop is no way out:
    there it can neither start subprocesses nor watch more than 512 sockets.
    """

    def __init__(self, listener: socket.socket, site: Site) -> None:
        self.site = site
        self._listener = listener
        self._switching = asyncio.Lock()
        self._from_network: WeakSet[asyncio.Transport] = WeakSet()

    @asynccontextmanager
    async def serving(self, protocol: Callable[[], asyncio.Protocol]) -> AsyncIterator[None]:
        self._protocol = protocol
        self._accepting = asyncio.create_task(self._accept())
        try:
            yield
        finally:
            async with self._switching:
                await self._close()

    async def share(self, on: bool) -> None:
        """Raises OSError, and stays as it was, if another program has the port on the network."""
        async with self._switching:
            if on == self.site.shared or self._accepting.done():
                return
            # Linux lets no two sockets listen on one port if one of them has every address.
            await self._close()
            try:
                self._open(EVERY_ADDRESS if on else LOOPBACK)
            except OSError:
                self._open(self.site.host)
                raise
            if not on:
                for transport in list(self._from_network):
                    transport.abort()
            log.warning("sharing is now %s", "on: other devices can join" if on else "off")

    def _open(self, host: str) -> None:
        self._listener = open_port(host, self.site.port, or_next=False)
        self.site.host = host
        self._accepting = asyncio.create_task(self._accept())

    async def _close(self) -> None:
        """Connections that are already open stay so."""
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()

    async def _accept(self) -> None:
        self._listener.setblocking(False)
        failing = False
        async with asyncio.TaskGroup() as arrivals:
            while True:
                try:
                    connection, peer = await self._next_connection()
                except OSError as error:
                    if not failing:
                        log.warning("a connection could not be accepted: %s", error)
                    failing = True
                    # With no file descriptor left, the next try would fail at once too.
                    await asyncio.sleep(_PAUSE_AFTER_FAILURE)
                else:
                    failing = False
                    arrivals.create_task(self._take(connection, peer[0]))

    async def _next_connection(self) -> tuple[socket.socket, Any]:
        try:
            # uvloop would take only one in each turn of the loop, and a crowd overflow the backlog.
            return self._listener.accept()
        except BlockingIOError:
            return await asyncio.get_running_loop().sock_accept(self._listener)

    async def _take(self, connection: socket.socket, peer: str) -> None:
        loop = asyncio.get_running_loop()
        # The client may already have gone.
        with suppress(OSError):
            # Sent at once, a short answer does not wait 40 ms for the last one's acknowledgement.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            transport, _ = await loop.connect_accepted_socket(self._protocol, connection)
            if not is_loopback(peer):
                self._from_network.add(transport)
