"""The page at a table: its live updates, and the questions that it asks before a move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect

from kropki.records.native import move_data
from kropki.server import advice
from kropki.server.computers import HINT_LEVEL
from kropki.server.jobs.thinking import Task
from kropki.server.limits import HINTS, LARGE_ANSWER, REQUESTS
from kropki.server.refusals import RefusedError
from kropki.server.room import Watcher, encode
from kropki.server.routes.callers import Known, Server, Unrated, known
from kropki.server.services import Services
from kropki.server.storage.errors import DamagedDataError, DatabaseError
from kropki.server.tables.table import Json, Table
from kropki.server.tables.turns import check_live, check_on_turn, own_seats

router = APIRouter(prefix="/page/games/{game_id}")


@router.websocket("/live")
async def live(socket: WebSocket, game_id: str, server: Server) -> None:
    """The whole table, then each change. Any message from the page is answered as a ping."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _watch(socket, game_id, server)
        except (RefusedError, DatabaseError) as error:
            code = "damaged_database" if isinstance(error, DamagedDataError) else "storage"
            refusal = error if isinstance(error, RefusedError) else RefusedError(code)
            await socket.send_text(encode({"type": "refused", **refusal.body}))
            await socket.close()


async def _watch(socket: WebSocket, game_id: str, server: Services) -> None:
    watcher = Watcher(await known(socket))
    server.throttle.spend(REQUESTS, watcher.visitor, LARGE_ANSWER)
    room = await server.hall.watch(game_id, watcher)

    async def send() -> None:
        while True:
            await socket.send_text(await watcher.outbox.get())

    async def answer_pings() -> None:
        while (await socket.receive())["type"] == "websocket.receive":
            server.throttle.spend(REQUESTS, watcher.visitor)
            computers = server.computers
            engine = {"progress": computers.progress, "failed": computers.has_failed_at(game_id)}
            watcher.send(encode({"type": "pong", "engine": engine}))

    tasks = [asyncio.create_task(work) for work in (send(), answer_pings(), watcher.overrun.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.dismiss(watcher)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


@router.post("/draft")
async def draft(game_id: str, turn: advice.Draft, server: Server, visitor: Known) -> Response:
    def view(table: Table) -> Json:
        check_on_turn(table, visitor)
        return advice.try_draft(table.referee, turn)

    return await _answer(server, game_id, visitor, view)


@router.post("/grounding")
async def grounding(game_id: str, server: Server, visitor: Known) -> Response:
    def view(table: Table) -> Json:
        check_on_turn(table, visitor)
        return advice.cost_of_grounding(table.referee)

    return await _answer(server, game_id, visitor, view)


@router.post("/count")
async def count(game_id: str, pools: advice.Pools, server: Server, visitor: Known) -> Response:
    def view(table: Table) -> Json:
        own_seats(table, visitor)
        check_live(table)
        return advice.count(table.referee, pools)

    return await _answer(server, game_id, visitor, view)


@router.post("/hint")
async def hint(game_id: str, server: Server, visitor: Unrated) -> Json:
    def view(table: Table, now: float) -> Task:
        check_on_turn(table, visitor)
        return Task(game_id, table.record_data(), table.referee.turn, HINT_LEVEL)

    task = await server.hall.look(game_id, visitor, view)
    server.throttle.spend(HINTS, visitor)
    return move_data(await server.computers.hint(task, visitor))


async def _answer(
    server: Services, game_id: str, visitor: str, view: Callable[[Table], Json]
) -> Response:
    """FastAPI's own encoder would take longer over a large answer than the referee does."""
    text = await server.hall.look(game_id, visitor, lambda table, now: encode(view(table)))
    return Response(text, media_type="application/json")
