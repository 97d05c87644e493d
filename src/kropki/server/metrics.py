"""What Prometheus reads at /metrics. docs/club.md lists it."""

from functools import cache
from time import perf_counter

from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    Gauge,
    Histogram,
    generate_latest,
)
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kropki.server.network.routes import is_from_this_computer
from kropki.server.people.callers import Server

_SECONDS = Histogram(
    "kropki_request_duration_seconds",
    "From a request's arrival until its answer begins.",
    ["route", "status"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
_seconds_of = cache(_SECONDS.labels)
_TABLES = Gauge("kropki_tables", "Tables in memory.")
_SOCKETS = Gauge("kropki_sockets", "Pages and streams that follow a table.")
_DATABASE_UP = Gauge("kropki_database_up", "1 while the database can be written.")

router = APIRouter()


@router.get("/metrics")
async def metrics(request: Request, server: Server) -> Response:
    if not is_from_this_computer(request, server.site):
        raise HTTPException(403, "the metrics are served only to this computer, with no proxy")
    rooms = server.app.tables.rooms.values()
    _TABLES.set(len(rooms))
    _SOCKETS.set(sum(len(room.watchers) for room in rooms))
    _DATABASE_UP.set(server.heartbeat.healthy)
    return Response(generate_latest(REGISTRY), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class Timing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        arrived = perf_counter()

        async def send_and_time(message: Message) -> None:
            if message["type"] == "http.response.start":
                # The path itself holds ids, and would let any caller add labels without end.
                route = getattr(scope.get("route"), "path", "other")
                _seconds_of(route, message["status"]).observe(perf_counter() - arrived)
            await send(message)

        await self._app(scope, receive, send_and_time if scope["type"] == "http" else send)
