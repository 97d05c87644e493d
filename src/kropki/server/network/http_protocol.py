"""uvicorn's fast HTTP protocol, with the bounds that it lacks."""

from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from kropki.server.rates import MAX_HEAD_BYTES, MAX_PIPELINED_REQUESTS


class BoundedHttp(HttpToolsProtocol):
    _head_bytes = 0
    """Received since the last piece of a body, or the end of a request."""
    _in_request = _in_body = False
    _answering: RequestResponseCycle | None = None
    """uvicorn's own `cycle` is the latest request, which may be waiting behind this one."""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        # The parser keeps a header to itself until its end, so only the bytes can be counted.
        self._head_bytes += len(data)
        try:
            self._parse(data)
        except HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        else:
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response("The request's headers are too long.")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answering:
            self.cycle = self._answering
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        # A chunked body's trailers must not pass for headers.
        if not self._in_body:
            self.headers.append((name.lower(), value.rstrip(b" \t")))

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if len(self.pipeline) >= MAX_PIPELINED_REQUESTS:
            raise HttpParserError
        if self.parser.should_upgrade():
            self.scope["method"] = self.parser.get_method().decode()
        else:
            self._in_body = True
            expected = dict(self.headers).get(b"expect", b"")
            self.expect_100_continue = expected.lower() == b"100-continue"
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._in_body:
            self._head_bytes, self._in_request, self._in_body = 0, False, False
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._answering = None
        super().on_response_complete()
        if not (self._answering or self._in_request):
            # Kept until the next request, these would all be walked by the garbage collector.
            self.cycle = self.scope = self.headers = None  # type: ignore[assignment]

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _parse(self, data: bytes) -> None:
        while data:
            try:
                self.parser.feed_data(data)
                return
            except HttpParserUpgrade as upgrade:
                to_socket = self._should_upgrade()
                if (to_socket and self._answering) or self.scope["method"] == "CONNECT":
                    raise HttpParserError from None
                if to_socket:
                    self.handle_websocket_upgrade()
                    return
                # Java's client offers HTTP/2, and the parser skips the body of any such offer.
                data = self._head_without_upgrade() + data[upgrade.args[0] :]
                # After `Connection: close`, the old parser would ignore this second reading.
                self.parser = HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([b"%s %s HTTP/%s" % (method, self.url, version), *lines, b"", b""])
