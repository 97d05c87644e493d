"""Generated requests, valid and not, get no server error and only the documented answers."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.app.helpers import CAPTURE, FRIENDS, MINUTES
from tests.helpers import ROOT
from tests.server.helpers import Person, ok, play, seat_together

OPERATIONS = [
    "POST /api/games",
    "GET /api/games",
    "GET /api/games/{id}",
    "POST /api/games/{id}/moves",
    "POST /api/games/{id}/actions",
    "GET /api/games/{id}/record",
    "POST /api/studies",
    "GET /api/studies/{id}/record",
    "POST /api/accounts",
    "POST /api/sessions",
    "GET /api/sessions",
    "DELETE /api/sessions/current",
    "DELETE /api/sessions/{id}",
    "POST /api/tournaments",
    "GET /api/tournaments",
    "GET /api/tournaments/{id}",
    "POST /api/tournaments/{id}/actions",
    "GET /api/tournaments/{id}/record",
    "GET /api/tournaments/{id}/table",
    "GET /api/inbox",
    "GET /api/lobby",
    "POST /api/challenges",
    "GET /api/health",
]
# No generated request can wait for their end.
STREAMS = ["GET /api/games/{id}/events", "GET /api/inbox/events"]
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_the_schema_and_the_manual_list_the_same_routes(ann):
    paths = ok(ann.get("/api/openapi.json"))["paths"]
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")

    routes = {f"{verb.upper()} {path}" for path in paths for verb in paths[path]}
    assert routes == {*OPERATIONS, *STREAMS}
    assert all(f"`{route}`" in manual for route in routes)


def new_tournament(ann, bob, start):
    made = ok(ann.post("/api/tournaments", json={"name": "Cup", "system": "swiss", "rounds": 3}))
    for person, action in [(ann, "join"), (bob, "join"), (ann, "start")][: 2 + start]:
        ok(person.post(f"/api/tournaments/{made['id']}/actions", json={"action": action}))
    return made["id"]


# PostgreSQL is the stricter of the two about odd text and numbers.
@pytest.mark.parametrize("server", ["postgres"], indirect=True)
@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation(server, name):
    ann, bob = Person(server), Person(server)
    method, path = name.split()
    operation = schemathesis.openapi.from_dict(ok(ann.get("/api/openapi.json")))[path][method]
    # A made-up id stops at 404, so most requests are sent to real games, in every state.
    games = [seat_together(ann, bob, rules="territory"), ann.create(lines="by-hand")]
    play(games[0], [ann, bob], CAPTURE[:-1])
    games += [ann.create(seats=FRIENDS), ann.create(rules="sport", passing=True, clock=MINUTES)]
    if "tournaments/" in path:
        games = [new_tournament(ann, bob, start) for start in (False, True)]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    # A tournament's body is mostly a game's, which has had its many examples.
    examples = 100 if method == "POST" and "tournaments" not in path else 15

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from([*games, None]))
    def send(case, game):
        if game and "{id}" in path:
            case.path_parameters = {"id": game}
        answer = case.call(base_url=server.url, cookies={"kropki": ann.cookie}, timeout=60)
        case.validate_response(answer, checks=CHECKS)

    send()
