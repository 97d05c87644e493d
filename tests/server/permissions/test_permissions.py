"""Every route, tried in every role, against `table.txt`. A new route needs a row there."""

import json
import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount
from websockets.sync.client import connect

from kropki.server.web import create_app
from tests.databases import empty_database
from tests.server.helpers import PATIENCE, QuickServer
from tests.server.permissions.calls import USE_UP_THE_CALLER, Call, calls
from tests.server.permissions.cast import ROLES, Club

WORDS = {
    "no_identity": "cookie",
    "members_only": "account",
    "signed_in": "guests",
    "moderators_only": "rank",
    "banned": "banned",
    "not_for_bots": "human",
    **dict.fromkeys(
        ["no_seat", "host_only", "organiser_only", "not_your_study", "no_player"], "owner"
    ),
}


def read_table():
    lines = Path(__file__).with_name("table.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.rsplit(maxsplit=len(ROLES)) for line in lines if line and line[0] != "#")
    return {row: dict(zip(ROLES, cells, strict=True)) for row, *cells in rows}


TABLE = read_table()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("permissions")
    with empty_database("sqlite", folder) as url, QuickServer(url, folder) as server:
        yield Club(server)


def attempt(person, row, call):
    """The table's word for what comes of it."""
    method, route = row.partition(",")[0].split()
    path = "/web/icon.svg" if route == "/web" else re.sub("{.*?}", "{}", route).format(*call.ids)
    # A stranger must not keep the identity that an earlier route has given them.
    person.http.cookies.clear()
    if method == "SOCKET":
        url = str(person.http.base_url.copy_with(scheme="ws", path=path))
        proofs = {k: v for k, v in person.http.headers.items() if k in ("cookie", "authorization")}
        with connect(url, additional_headers=proofs, proxy=None) as socket:
            first = json.loads(socket.recv(PATIENCE))
        return "yes" if first["type"] == "table" else WORDS.get(first["code"], first)
    body = {"content" if isinstance(call.body, bytes) else "json": call.body}
    with person.http.stream(method, path, params=call.query, headers=call.headers, **body) as reply:
        if reply.is_success or reply.status_code == call.status:
            return "yes"
        refusal = json.loads(reply.read())
    local = (reply.status_code, refusal["code"]) == (403, "bad_request")
    return "local" if local else WORDS.get(refusal["code"], refusal)


def test_the_table_has_every_route_and_no_other():
    routes = set()
    for each in iter_route_contexts(create_app(Mock()).routes):
        methods = each.methods or ["GET" if isinstance(each.route, Mount) else "SOCKET"]
        routes |= {f"{method} {each.path}" for method in methods if method != "HEAD"}

    assert {row.partition(",")[0] for row in TABLE} == routes


@pytest.mark.parametrize("role", ROLES)
def test_each_route_answers_as_the_table_says(club, role):
    usual, found = club.caller(role), {}
    prepared = calls(club, usual)
    for row, cells in TABLE.items():
        used_up = row in USE_UP_THE_CALLER and cells[role] == "yes"
        person = club.caller(role, equipped=False) if used_up else usual
        call = prepared.get(row, Call())
        found[row] = attempt(person, row, call() if callable(call) else call)

    assert prepared.keys() <= TABLE.keys()
    assert found == {row: cells[role] for row, cells in TABLE.items()}
