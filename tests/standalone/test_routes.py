"""The web app answers the page as a server does."""

import re

import pytest

from kropki.app.tokens import ID_PATTERN
from kropki.server.games import api
from kropki.server.web import PAGE_ROUTERS
from tests.standalone.tabs import Database, Tab

pytestmark = pytest.mark.usefixtures("portal")

IN_JAVASCRIPT = {"POST /page/session", "POST /page/engine"}
NEED_A_SERVER = re.compile(
    r"GET /api/(games|games/.id./events|health)$"
    r"|.* /page/(lobby|players|device-link|identity|qr|sharing|handover|account|member)"
    r"|.* /page/(tournaments|bots|reports|moderation)"
)


async def test_each_route_of_the_server_is_answered_or_known_to_need_a_server():
    """So a new route cannot be forgotten here."""
    tab, unanswered = Tab(Database()), set()
    for route in (route for router in (api.router, *PAGE_ROUTERS) for route in router.routes):
        for method in getattr(route, "methods", ()):
            path = re.sub("{.*?}", "1", route.path)
            _, answer = await tab.reply(path, {} if method == "POST" else None)
            if isinstance(answer, dict) and answer.get("cause") == "Not Found":
                unanswered.add(f"{method} {route.path}")
    assert {route for route in unanswered if not NEED_A_SERVER.match(route)} == IN_JAVASCRIPT


async def test_a_new_game_that_is_sent_twice_is_one_game():
    tab = Tab(Database())
    first, again, other = [await tab.ask("/api/games", {}, key) for key in ("a", "a", "b")]
    assert first["id"] == again["id"] != other["id"]
    assert re.fullmatch(ID_PATTERN, first["id"])


@pytest.mark.parametrize(
    ("path", "body", "code", "words"),
    [
        ("/api/games", {"width": "wide"}, "bad_request", "width"),
        ("/api/games/{}/moves", {"number": 0, "x": 9, "y": 0}, "off_sheet", "sheet"),
        ("/api/games/mistyped", None, "no_game", "no such game"),
        ("/page/reviews/mistyped/first", None, "bad_request", "number"),
        ("/page/reviews/mistyped/3", None, "no_game", "no such game"),
        ("/page/study/open", b"(;FF[4]GM[40", "bad_record", "line 1"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(path, body, code, words):
    tab = Tab(Database())
    accepted, refusal = await tab.reply(path.format(await tab.create()), body)
    assert (accepted, refusal["code"]) == (False, code)
    assert words in refusal["detail"]
