"""One request runs in the middle of another, before each of its database jobs in turn."""

import asyncio
from contextvars import ContextVar
from itertools import count

import httpx
import pytest
from sqlalchemy import select

from kropki.server.network.port import Port
from kropki.server.network.site import Site
from kropki.server.people import credentials
from kropki.server.services import Services
from kropki.server.storage.database import Database
from kropki.server.storage.schema import accounts
from kropki.server.web import create_app
from tests.server.helpers import PASSWORD, ok, refusal, run_async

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
    """It changes its cookie only when told to, as if no answer reached it."""

    def __init__(self, server):
        transport = httpx.ASGITransport(server)
        self._http = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1")

    async def arrive(self):
        self.take_cookie(await self.post("/page/session"))
        return self

    def take_cookie(self, answer):
        cookie = answer.cookies["kropki"]
        self._http.headers.update({"cookie": f"kropki={cookie}", "idempotency-key": "1"})

    async def post(self, path, body=None):
        return await self._http.post(path, json=body)


async def signing_up(other, name):
    return "/api/accounts", {"name": name, "password": PASSWORD}


async def recovering(other, name):
    code = ok(await other.post(*await signing_up(other, name)))["recovery_code"]
    return "/page/account/recover", {"code": code, "password": PASSWORD}


async def using_a_link(other, name):
    return "/page/identity", {"link": ok(await other.post("/page/device-link"))["link"]}


async def overlap(guest, slow, quick, place):
    """Both answers. The quick one's is None if the slow request has no job at that place."""
    jobs, answers = count(), []

    async def send_quick():
        before_job.set(None)
        answers.append(await guest.post(*quick))

    async def interrupt():
        if next(jobs) == place:
            await asyncio.create_task(send_quick())

    token = before_job.set(interrupt)
    answer = await guest.post(*slow)
    before_job.reset(token)
    return answer, answers[0] if answers else None


@pytest.fixture
def at_every_place(new_database, monkeypatch):
    """Plays a scene on a fresh server for each place, until it says that there was no overlap."""
    monkeypatch.setattr(credentials, "NOTICE_SECONDS", 0)
    database = InterruptedDatabase(new_database("sqlite"))

    async def play(scene):
        await database.open()
        try:
            for place in count():
                server = create_app(Services(database, Port(None, Site("127.0.0.1", 80))))
                if not await scene(server, place):
                    break
            assert place >= 2
        finally:
            await database.close()

    return lambda scene: run_async(play(scene))


@pytest.mark.parametrize("prepare", [signing_up, recovering, using_a_link])
def test_two_tries_of_one_request_succeed_alike(at_every_place, prepare):
    async def scene(server, place):
        guest, other = await Guest(server).arrive(), await Guest(server).arrive()
        request = await prepare(other, f"Zofia {place}")
        slow, quick = await overlap(guest, request, request, place)
        if quick:
            assert (ok(slow), slow.cookies["kropki"]) == (ok(quick), quick.cookies["kropki"])
        return quick

    at_every_place(scene)


def test_a_bot_that_is_made_while_its_owner_leaves_is_erased_too(at_every_place):
    async def scene(server, place):
        owner = await Guest(server).arrive()
        owner.take_cookie(await owner.post(*await signing_up(owner, f"Zofia {place}")))
        leaving = "/page/account/delete", {"password": PASSWORD}
        left, made = await overlap(owner, leaving, ("/page/bots", {"name": "Robot"}), place)
        if not left.is_success:
            assert refusal(left) == (503, "busy")
            ok(await owner.post(*leaving))
        assert await server.state.services.database.rows(select(accounts)) == []
        return made

    at_every_place(scene)
