"""The release's ratings, chat, reviews and progress, which only the page's private routes show.

When those routes change, this file may follow them. What it expects of the data may not change.
"""

import json

import pytest
from websockets.sync.client import connect

from tests.compatibility.helpers import assert_holds, ok, released_database, server, stored

ANSWERS = stored("database-answers.json")
COOKIE, REVIEWS = ANSWERS["cookies"]["ann"], ANSWERS["reviews"]


@pytest.fixture(scope="module")
def ann(tmp_path_factory):
    database = released_database(tmp_path_factory.mktemp("page"))
    with server("serve", "--port", "0", "--database", database) as caller:
        yield caller(COOKIE)


def test_names_and_ratings_are_kept(ann):
    assert_holds(ok(ann.get("/page/lobby"))["ranking"], ANSWERS["ranking"])


def test_chat_is_kept(ann):
    url = f"ws://127.0.0.1:{ann.base_url.port}/page/games/{ANSWERS['states']['rated']['id']}/live"
    with connect(url, additional_headers={"cookie": f"kropki={COOKIE}"}, proxy=None) as socket:
        while (message := json.loads(socket.recv(timeout=60)))["type"] != "chat":
            pass

    assert_holds(message["lines"], ANSWERS["chat"])


def test_progress_is_kept(ann):
    assert_holds(ok(ann.get("/page/progress")), ANSWERS["progress"])


def test_a_finished_review_is_kept_and_a_begun_one_goes_on(ann):
    def advance(key):
        return ok(ann.post(f"/page/reviews/{key}", json={"seats": []}))

    assert_holds(advance(REVIEWS["done"]), REVIEWS["report"])
    assert_holds(advance(REVIEWS["begun"])["curve"][:1], REVIEWS["first_look"])
