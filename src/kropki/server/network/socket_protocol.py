"""uvicorn's WebSocket, with a bound on what a client may send."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from kropki.server.rates import SOCKET_BYTES, Throttle


class BoundedSocket(WebSocketsSansIOProtocol):
    """The application never sees control frames, so only here can a flood of them be cut off."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._throttle = Throttle()
        self._heard_at = 0.0

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated and self._throttle.charge(SOCKET_BYTES, "", len(data)) < 0:
            self.transport.abort()
        else:
            # With so little coming, stopping and restarting the reading for each ping is waste.
            self.read_paused, self._heard_at = True, self.loop.time()
            super().data_received(data)

    def send_keepalive_ping(self) -> None:
        """Only after a silence, since a page's own pings already show that it is there."""
        wait = self._heard_at + (self.ping_interval or 0) - self.loop.time()
        if wait > 0:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()
