"""uvicorn's WebSocket, with a bound on what a client may send."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from kropki.server.rates import SOCKET_BYTES, Throttle


class BoundedSocket(WebSocketsSansIOProtocol):
    """The application never sees control frames, so only here can a flood of them be cut off."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._throttle = Throttle()

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated and self._throttle.charge(SOCKET_BYTES, "", len(data)) < 0:
            self.transport.abort()
        else:
            # With so little coming, stopping and restarting the reading for each ping is waste.
            self.read_paused = True
            super().data_received(data)
