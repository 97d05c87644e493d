"""The page's routes for games: lists, live updates, and its questions before a move."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect

from kropki.app.errors import RefusedError, StoreError
from kropki.app.fields import Json
from kropki.app.games.previews import Draft, Pools
from kropki.app.games.room import Watcher, encode
from kropki.app.refusals import as_refusal
from kropki.server.bots.store import listed_bots
from kropki.server.games.api import Page
from kropki.server.people.callers import Caller, Known, Server, known
from kropki.server.rates import HINTS, LARGE_ANSWER, REQUESTS
from kropki.server.responses import json_response
from kropki.server.services import Services

router = APIRouter(prefix="/page")


@router.get("/games")
async def my_games(server: Server, visitor: Known, page: Page = 0) -> list[Json]:
    server.throttle.spend(REQUESTS, visitor, LARGE_ANSWER)
    return await server.app.lists.waiting_first(visitor, page)


@router.get("/lobby")
async def lobby(server: Server, caller: Caller) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return await server.app.lists.lobby() | {"bots": await server.database.read(listed_bots)}


@router.get("/players/{player}")
async def player_page(player: str, server: Server, caller: Caller, page: Page = 0) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    return await server.app.lists.player_page(player, page)


@router.post("/games/{game_id}/draft")
async def draft(game_id: str, turn: Draft, server: Server, visitor: Known) -> Response:
    return json_response(await server.app.games.preview(visitor, game_id, turn))


@router.post("/games/{game_id}/grounding")
async def grounding(game_id: str, server: Server, visitor: Known) -> Response:
    return json_response(await server.app.games.preview(visitor, game_id, "ground"))


@router.post("/games/{game_id}/count")
async def count(game_id: str, pools: Pools, server: Server, visitor: Known) -> Response:
    return json_response(await server.app.games.preview(visitor, game_id, pools))


@router.post("/games/{game_id}/hint")
async def hint(game_id: str, server: Server, visitor: Known) -> Json:
    server.throttle.spend(HINTS, visitor)
    return await server.app.games.hint(visitor, game_id)


@router.websocket("/games/{game_id}/live")
async def live(socket: WebSocket, game_id: str, server: Server) -> None:
    """The whole table, then each change. Any message from the page is answered as a ping."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _watch(socket, game_id, server)
        except (RefusedError, StoreError) as error:
            await socket.send_text(encode({"type": "refused", **as_refusal(error).body}))
            await socket.close()


async def _watch(socket: WebSocket, game_id: str, server: Services) -> None:
    watcher = Watcher(await known(socket))
    server.throttle.spend(REQUESTS, watcher.visitor, LARGE_ANSWER)
    room = await server.app.tables.watch(game_id, watcher)

    async def send() -> None:
        while True:
            await socket.send_text(await watcher.outbox.get())

    async def answer_pings() -> None:
        while (await socket.receive())["type"] == "websocket.receive":
            server.throttle.spend(REQUESTS, watcher.visitor)
            failed = server.app.computers.has_failed_at(game_id)
            engine = {"progress": server.engine.progress, "failed": failed}
            watcher.send(encode({"type": "pong", "engine": engine}))

    tasks = [asyncio.create_task(work) for work in (send(), answer_pings(), watcher.overrun.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.remove(watcher)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
