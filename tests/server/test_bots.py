"""A member's bots, and their tokens."""

from tests.server.helpers import PASSWORD, Person, QuickServer, ok, refusal


def test_a_token_plays_until_it_is_revoked_on_every_server(new_database, tmp_path):
    url = new_database("postgres")
    with QuickServer(url, tmp_path) as first, QuickServer(url, tmp_path) as second:
        owner, other = Person(first).sign_up("Olga"), Person(first).sign_up("Piotr")
        bot = owner.make_bot("Robot")
        bot.http.base_url = second.url
        opened = bot.post("/api/games", json={"seats": [{}, {"kind": "invited"}]})
        game = ok(opened)["id"]
        assert (ok(opened)["seats"][0]["name"], dict(opened.cookies)) == ("Robot", {})
        assert ok(other.get(f"/page/players/{bot.id}"))["player"]["bot"]
        for path in ("/page/bots", "/api/sessions"):
            assert refusal(bot.get(path)) == (403, "not_for_bots")
        assert refusal(bot.post("/page/session")) == (403, "not_for_bots")
        assert refusal(other.post(f"/page/bots/{bot.id}/token")) == (404, "no_player")
        ok(other.http.delete(f"/page/bots/{bot.id}"))
        as_token = {"authorization": f"Bearer kropki_{owner.cookie}"}
        ok(owner.get("/page/bots", headers={"authorization": "Bearer for-a-proxy"}))
        assert refusal(bot.get("/api/games", headers=as_token)) == (401, "bad_token")

        with bot.http.stream("GET", f"/api/games/{game}/events") as stream:
            ok(owner.http.delete(f"/page/bots/{bot.id}/token"))
            assert stream.read()
        assert refusal(bot.post("/api/games", json={})) == (401, "bad_token")
        assert ok(owner.get("/page/bots")) == [{"id": bot.id, "name": "Robot", "token_made": None}]

        old, new, late = (
            ok(owner.post(f"/page/bots/{bot.id}/token", headers={"idempotency-key": key}))["token"]
            for key in "aba"
        )
        assert late == old != new
        bot.http.headers["authorization"] = f"bearer {new}"
        assert [listed["id"] for listed in ok(bot.get("/api/games"))] == [game]
        kept = f"{first.sql('SELECT * FROM keys')} {first.log} {second.log}"
        assert not any(token[-32:] in kept for token in (bot.token, old, new))

        ok(owner.post("/page/account/delete", json={"password": PASSWORD}))
        assert refusal(bot.get("/api/games")) == (401, "bad_token")
        assert first.sql("SELECT * FROM bots") == []
        other.make_bot("Robot")


def test_bots_have_names_of_their_own_and_a_limit(server, bob):
    owner = Person(server).sign_up("Botmaker")

    def make(name, key):
        return owner.post("/page/bots", json={"name": name}, headers={"idempotency-key": key})

    assert refusal(bob.post("/page/bots", json={"name": "Stray"})) == (403, "members_only")
    assert refusal(make("botmaker", "taken")) == (409, "name_taken")
    made = [ok(make(f"Maker's {letter}", letter)) for letter in "abcde"]
    assert ok(make("Maker's e", "e")) == made[-1]
    assert refusal(make("Maker's f", "f")) == (429, "too_many_bots")
    for _ in range(2):
        ok(owner.http.delete(f"/page/bots/{made[0]['id']}"))
    ok(make("Maker's a", "again"))
    assert len(ok(owner.get("/page/account/data"))["bots"]) == 5
