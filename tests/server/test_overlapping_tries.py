"""A request that is sent again while its first try is still running gets the same answer."""

import asyncio
from contextvars import ContextVar
from itertools import count

import httpx
import pytest

from kropki.server.network.port import Port
from kropki.server.network.site import Site
from kropki.server.people import credentials
from kropki.server.services import Services
from kropki.server.storage.database import Database
from kropki.server.web import create_app
from tests.server.helpers import PASSWORD, ok, run_async

before_job = ContextVar("before_job", default=None)


class InterruptedDatabase(Database):
    async def read(self, job):
        await self._interrupt()
        return await super().read(job)

    async def write(self, job):
        await self._interrupt()
        return await super().write(job)

    async def _interrupt(self):
        if interruption := before_job.get():
            await interruption()


class Guest:
    """Its cookie stays the same, as no answer reaches it."""

    def __init__(self, server):
        transport = httpx.ASGITransport(server)
        self._http = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1")

    async def arrive(self):
        cookie = (await self._http.post("/page/session")).cookies["kropki"]
        self._http.headers.update({"cookie": f"kropki={cookie}", "idempotency-key": "1"})
        return self

    async def post(self, path, body=None):
        return await self._http.post(path, json=body)


async def signing_up(other, name):
    return "/api/accounts", {"name": name, "password": PASSWORD}


async def recovering(other, name):
    code = ok(await other.post(*await signing_up(other, name)))["recovery_code"]
    return "/page/account/recover", {"code": code, "password": PASSWORD}


async def using_a_link(other, name):
    return "/page/identity", {"link": ok(await other.post("/page/device-link"))["link"]}


async def overlap(guest, request, place):
    """The answers to both tries, of which one runs before that database job of the other."""
    jobs, answers = count(), []

    async def quick_try():
        before_job.set(None)
        answers.append(await guest.post(*request))

    async def interrupt():
        if next(jobs) == place:
            await asyncio.create_task(quick_try())

    token = before_job.set(interrupt)
    slow = await guest.post(*request)
    before_job.reset(token)
    return [*answers, slow]


@pytest.mark.parametrize("prepare", [signing_up, recovering, using_a_link])
def test_both_tries_succeed_alike_wherever_they_meet(new_database, monkeypatch, prepare):
    monkeypatch.setattr(credentials, "NOTICE_SECONDS", 0)

    async def scene(database):
        await database.open()
        try:
            for place in count():
                server = create_app(Services(database, Port(None, Site("127.0.0.1", 80))))
                guest, other = await Guest(server).arrive(), await Guest(server).arrive()
                answers = await overlap(guest, await prepare(other, f"Zofia {place}"), place)
                if len(answers) == 1:
                    return place
                quick, slow = ((ok(answer), answer.cookies["kropki"]) for answer in answers)
                assert quick == slow, place
        finally:
            await database.close()

    assert run_async(scene(InterruptedDatabase(new_database("sqlite")))) >= 2
