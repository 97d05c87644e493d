"""What the page shows for each status of the web app.

The status is the test's to set, so the page gets the server's host module with a `standalone`
added. `tests/standalone` checks that the real host reports each status.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.test_learning import WEB, data
from tests.browser.visitor import PHONE

pytestmark = needs_server

STANDALONE = """import { Store } from "./store.js";
window.calls = [];
export const standalone = window.standalone = {
  status: new Store({ loading: null, failure: null, storage: "ok" }),
  applyUpdate: async () => !calls.push("update"),
  install: async () => calls.push("install"),
  licences: "licences.txt",
};"""
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def as_web_app(visitor):
    host = (WEB / "lib" / "host.js").read_text(encoding="utf-8")
    host = host.replace("export const standalone = null;", STANDALONE)
    visitor.page.route(
        "**/lib/host.js", lambda route: route.fulfill(body=host, content_type="text/javascript")
    )
    return visitor


def report(visitor, **status):
    change = "(change) => standalone.status.set({ ...standalone.status.value, ...change })"
    visitor.page.evaluate(change, status)


@pytest.mark.parametrize("locale", ["en", "pl", "ru", "cs"])
def test_each_status_is_told_fits_a_phone_and_moves_no_button(visit, locale):
    words = data(f"words/{locale}.json")
    visitor = as_web_app(visit(NARROW, locale=locale)).go()
    place = visitor.button(words["home.computer"]).bounding_box()
    statuses = [
        ({"loading": 0.25}, "25"),
        ({"failure": "download"}, words["app.failure.download"]),
        ({"failure": None, "loading": 1}, words["app.starting"]),
        ({"failure": "start"}, words["app.failure.start"]),
        ({"failure": None, "loading": None, "offline": True}, words["app.offline"]),
        ({"update": True, "installable": True}, words["app.update.about"]),
        *(({"storage": why}, words[f"app.storage.{why}"]) for why in ("denied", "full", "newer")),
    ]
    for status, text in statuses:
        report(visitor, **status)
        expect(visitor.page.get_by_text(text).last).to_be_visible()
        visitor.check_screen() if locale == "en" else visitor.check_width()
        assert visitor.button(words["home.computer"]).bounding_box() == place


def test_an_update_is_offered_outside_a_game_and_says_what_holds_it_up(visit):
    visitor = as_web_app(visit()).open_table(5, 5)
    report(visitor, update=True, installable=True)
    visitor.play((2, 2))
    expect(visitor.button("Update")).to_have_count(0)

    visitor.navigate("New game")
    visitor.press("Update now")
    visitor.sees("open in another tab")
    visitor.press("Install the app")

    assert visitor.page.evaluate("calls") == ["update", "install"]


def test_a_warning_of_full_storage_leaves_when_closed_or_no_longer_true(visit):
    visitor = as_web_app(visit()).open_table(5, 5)
    warning = visitor.page.get_by_role("alert")
    report(visitor, storage="full")
    visitor.press("Close")
    expect(warning).to_have_count(0)

    for storage, count in (("ok", 0), ("full", 1), ("ok", 0)):
        report(visitor, storage=storage)
        expect(warning).to_have_count(count)


def test_leaving_is_questioned_once_there_is_a_game_that_is_not_stored(visit):
    visitor, questions = as_web_app(visit()).open_table(5, 5), []
    visitor.page.on("dialog", lambda leaving: (questions.append(leaving.type), leaving.accept()))
    visitor.play((2, 2))
    visitor.page.reload()
    visitor.play((3, 3))
    assert questions == []

    report(visitor, storage="denied")
    visitor.navigate("Settings")
    visitor.page.reload()

    assert questions == ["beforeunload"]
