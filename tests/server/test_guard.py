"""Other sites' pages get nothing from the server."""

import base64
import hashlib
import re

import pytest
from websockets import InvalidStatus

from kropki.server.network.site import Site
from tests.server.helpers import Person, ok, refusal


@pytest.mark.parametrize("host", ["rebound.example", "localhost.example", "192.0.2.1", "["])
def test_a_foreign_host_is_refused(ann, host):
    assert refusal(ann.get("/", headers={"host": host})) == (400, "foreign_host")


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused_on_sockets_too(server, ann, origin):
    game = ann.create()

    answer = ann.post("/api/games", json={}, headers={"origin": origin})

    assert refusal(answer) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"), ann.connect(game, origin=origin):
        pass
    with ann.connect(game, origin=server.url) as socket:
        assert game in socket.recv(60)


def test_another_site_may_link_to_us_but_not_embed_us(ann):
    def fetch(mode):
        return ann.get("/", headers={"sec-fetch-site": "cross-site", "sec-fetch-mode": mode})

    assert fetch("navigate").status_code == 200
    assert refusal(fetch("no-cors")) == (403, "foreign_origin")


def test_a_socket_needs_a_cookie_and_a_game(server, ann):
    with Person(server, "no-cookie").watching(ann.create()) as page:
        assert page.refused == "no_identity"
    with ann.watching("A" * 22) as page:
        assert page.refused == "no_game"


def test_the_content_policy_allows_our_files_and_the_import_map_alone(ann):
    page = ann.get("/")
    (script,) = re.findall('<script type="importmap">(.*?)</script>', page.text, re.DOTALL)
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()

    for answer in (page, ann.get("/nowhere"), ann.get("/api/games")):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith(f"default-src 'none'; script-src 'self' 'sha256-{allowed}';")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_only_the_pages_files_are_served(ann):
    assert ann.get("/web/vendor/preact.js").headers["content-type"].startswith("text/javascript")
    for path in ("%2e%2e/__init__.py", "..%2f__init__.py", "%00"):
        assert ann.get(f"/web/{path}").status_code == 404


def test_a_browser_at_a_mistyped_address_is_sent_to_the_page(ann):
    def visit(path):
        answer = ann.get(path, headers={"accept": "text/html,*/*"})
        return answer.status_code, answer.headers.get("location")

    assert visit("/game/x") == (307, "/#/game/x")
    assert visit("/%2fother.example/%0d%0a") == (307, "/#//other.example/%0D%0A")
    assert visit("/api/nothing") == (404, None)
    assert ann.get("/game/x").status_code == 404


def test_the_cookie_is_hidden_from_scripts_and_other_sites(server, ann):
    plain = ann.post("/page/session").headers["set-cookie"]
    proxied = ann.post("/page/session", headers={"x-forwarded-proto": "https"})

    assert "HttpOnly" in plain
    assert "SameSite=lax" in plain
    assert "Secure" not in plain
    assert "Secure" in proxied.headers["set-cookie"]
    assert not ok(proxied)["shared"]


def test_a_shared_server_answers_to_any_address_but_only_to_its_own_names():
    site = Site("0.0.0.0", 8740, "https://dots.example.org")

    assert all(map(site.answers_to, ["192.168.1.5:8740", "[::1]:8740", "DOTS.example.org"]))
    assert not any(map(site.answers_to, ["rebound.example", "dots.example.org.example", ""]))
