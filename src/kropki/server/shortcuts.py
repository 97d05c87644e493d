"""The busiest routes, answered ahead of FastAPI to save the time that its layers take.

They come after the guard, and run the same functions as FastAPI would.
"""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kropki.app.games.table.requests import Dot
from kropki.server.games import api as games
from kropki.server.guard import headers_of
from kropki.server.inbox import api as inbox
from kropki.server.refusals import FAULTS, response_to


class Shortcuts:
    def __init__(self, app: FastAPI) -> None:
        self._app = app
        self._move = _route_of(games.router, games.make_move)
        self._inbox = _route_of(inbox.router, inbox.my_inbox)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, path = scope.get("method"), scope.get("path", "")
        if method == "POST" and (match := self._move.path_regex.match(path)):
            scope["app"], scope["route"] = self._app, self._move
            answer = self._make_move(match["id"], Request(scope, receive))
        elif method == "GET" and path == self._inbox.path:
            scope["app"], scope["route"] = self._app, self._inbox
            answer = inbox.my_inbox(Request(scope, receive))
        else:
            await self._app(scope, receive, send)
            return
        try:
            response = await answer
        except (*FAULTS, ClientDisconnect) as error:
            response = response_to(error)
        await response(scope, receive, send)

    async def _make_move(self, game_id: str, request: Request) -> ASGIApp:
        """FastAPI gets any request that is not plainly right, and says what is wrong with it."""
        if headers_of(request.scope).get(b"content-type") != b"application/json":
            return self._app
        body = await request.body()
        try:
            dot = Dot.model_validate_json(body)
        except ValidationError:

            async def receive_again() -> Message:
                return {"type": "http.request", "body": body}

            return lambda scope, _, send: self._app(scope, receive_again, send)
        return await games.make_move(game_id, dot, request)


def _route_of(router: APIRouter, endpoint: Callable[..., Awaitable[Response]]) -> APIRoute:
    return next(r for r in router.routes if isinstance(r, APIRoute) and r.endpoint is endpoint)
