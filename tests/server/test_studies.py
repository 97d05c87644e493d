"""The public routes for studies."""

import httpx

from kropki import loads
from tests.server.helpers import Person, ok, refusal

GAME = "(;GM[40]FF[4]SZ[9]PB[Żaneta];B[cc]C[<b>look</b>](;W[dd]TR[cc])(;W[ee]))"


def test_a_posted_record_is_its_callers_study_and_anyone_with_its_id_fetches_it(server, bob):
    with httpx.Client(base_url=server.url, trust_env=False) as newcomer:
        # This is the type that curl gives a body.
        form = {"content-type": "application/x-www-form-urlencoded"}
        both = f"(;GM[40]SZ[5]){GAME}"
        made = newcomer.post("/api/studies?game=2", content=both, headers=form)
    ann, study = Person(server, made.cookies["kropki"]), made.json()["id"]
    path = f"/api/studies/{study}/record"

    assert made.status_code == 201
    sgf = httpx.get(f"{server.url}{path}?format=sgf", trust_env=False).text
    assert all(part in sgf for part in ("PB[Żaneta]", "C[<b>look</b>]", "TR[cc]", "W[ee]"))
    assert loads(bob.get(path).text).dots == loads(GAME).dots
    assert bob.get(f"{path}?format=png").content.startswith(b"\x89PNG")
    assert [it["id"] for it in ok(ann.get("/page/studies"))] == [study]
    assert ok(bob.get("/page/studies")) == []
    assert refusal(bob.post(f"/page/studies/{study}/delete")) == (403, "not_your_study")

    ok(ann.post(f"/page/studies/{study}/delete"))

    assert refusal(bob.get(path)) == (404, "no_study")


def test_a_file_that_is_bad_or_too_large_makes_no_study(ann):
    def post(content, query=""):
        return refusal(ann.post(f"/api/studies{query}", content=content))

    assert post(b"") == post(b"{") == post(GAME, "?game=2") == (422, "bad_record")
    assert post(b" " * (5 * 2**20 + 1)) == (413, "study_too_large")
    assert refusal(ann.get("/api/studies/%00/record")) == (404, "no_study")
    assert ok(ann.get("/page/studies")) == []
