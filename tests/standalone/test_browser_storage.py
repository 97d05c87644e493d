"""The built web app over a real browser's storage."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import WebAppVisitor
from tests.standalone.test_stored_version_1 import STORED, WITH_COMPUTER

PUT_TEXTS = """([version, texts]) => new Promise((done) => {
  const opening = indexedDB.open("kropki", version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("texts");
    for (const [key, text] of Object.entries(texts)) store.put(text, key);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""
COUNT_TEXTS = """() => new Promise((done) => {
  indexedDB.open("kropki").onsuccess = ({ target }) => {
    const counting = target.result.transaction("texts").objectStore("texts").count();
    counting.onsuccess = () => done(counting.result);
  };
})"""


def with_stored_games(visitor, version):
    visitor.page.goto(f"{visitor.url}/manifest.json")
    visitor.page.evaluate(PUT_TEXTS, [version, STORED])
    return visitor


def another_tab(visitor):
    tab = WebAppVisitor.__new__(WebAppVisitor)
    vars(tab).update(vars(visitor), page=visitor.context.new_page())
    tab.board = tab.page.get_by_role("application")
    return tab


def test_two_tabs_play_on_in_a_game_of_version_1_and_see_each_others_moves(visit):
    first = with_stored_games(visit(), 1).go(f"game/{WITH_COMPUTER}")
    second = another_tab(first).go(f"game/{WITH_COMPUTER}")
    assert first.ask("/page/session", {})["me"]["name"] == "Žofie"
    for moves, tab, point in ((2, first, (0, 0)), (4, second, (8, 8))):
        first.shows_moves(moves)
        second.shows_moves(moves)
        tab.put(point)
    first.shows_moves(6)
    second.shows_moves(6)
    assert first.state["moves"] == second.state["moves"]


def test_in_full_storage_the_game_goes_on_can_be_saved_and_is_stored_later(visit, tmp_path):
    visitor = visit()
    browser = visitor.context.new_cdp_session(visitor.page)
    origin = {"origin": "/".join(visitor.url.split("/")[:3])}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    visitor.open_table(9, 9, [(1, 1)]).play((2, 2), (3, 3))
    warning = visitor.page.get_by_text("storage is full")
    expect(warning).to_be_visible()
    visitor.play((4, 4))
    assert len(json.loads(visitor.save("Kropki", tmp_path).read_bytes())["moves"]) == 4

    browser.send("Storage.overrideQuotaForOrigin", origin)
    expect(warning).to_be_hidden()
    visitor.page.reload()
    visitor.shows_moves(4)


def deny_storage(visitor, file_server):
    """As a browser does that blocks a site's data, in the page and in its workers."""
    denial = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    visitor.context.add_init_script(denial + "delete Navigator.prototype.serviceWorker;")
    (worker,) = file_server.folder.glob("*/worker.js")
    script = {"body": denial.encode() + worker.read_bytes(), "content_type": "text/javascript"}
    visitor.context.route("**/worker.js", lambda route: route.fulfill(**script))


@pytest.mark.parametrize(("why", "words"), [("denied", "store nothing"), ("newer", "A newer")])
def test_without_storage_a_game_can_be_played_and_saved(visit, file_server, tmp_path, why, words):
    visitor = visit()
    deny_storage(visitor, file_server) if why == "denied" else with_stored_games(visitor, 2)
    visitor.go().sees(words)
    visitor.open_table(9, 9, [(1, 1)]).play((2, 2))
    assert len(json.loads(visitor.save("Kropki", tmp_path).read_bytes())["moves"]) == 2
    if why == "newer":
        assert visitor.page.evaluate(COUNT_TEXTS) == len(STORED)
