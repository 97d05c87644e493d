"""Accounts: signing up, in and out, names, lost passwords, and leaving the club."""

import asyncio
import json
import threading

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from kropki.server.accounts import passwords, personal
from kropki.server.people.names import name_keys
from kropki.server.rates import GUESSES, STRANGERS_GUESSES
from kropki.server.storage import schema
from tests.app.helpers import CAPTURE
from tests.cli import conftest as cli
from tests.databases import KINDS, empty_database
from tests.running import eventually
from tests.server.helpers import (
    PASSWORD,
    PATIENCE,
    Person,
    QuickServer,
    in_thread,
    ok,
    play,
    refusal,
    run_async,
)

NEW_PASSWORD = "Žluťoučký kůň"
TAKEN, WRONG, VOID = (409, "name_taken"), (401, "wrong_password"), (401, "no_identity")
kropki = cli.kropki


@pytest.fixture(scope="module", params=KINDS)
def server(request, tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("club"), ("--host=127.0.0.1", "--rated-needs-account")
    with empty_database(request.param, folder) as url, QuickServer(url, folder, *options) as club:
        yield club


def browser(server, address="192.0.2.1"):
    """It keeps cookies as a browser does, and seems to come through a proxy from that address."""
    options = {"trust_env": False, "verify": False, "timeout": PATIENCE}
    return httpx.Client(base_url=server.url, headers={"x-forwarded-for": address}, **options)


def sign_up(client, name, **options):
    return client.post("/api/accounts", json={"name": name, "password": PASSWORD}, **options)


def sign_in(client, name, password=PASSWORD):
    return client.post("/api/sessions", json={"name": name, "password": password})


def recover(client, code, password=NEW_PASSWORD, **options):
    claim = {"code": code, "password": password}
    return client.post("/page/account/recover", json=claim, **options)


def games_of(client):
    return [game["id"] for game in ok(client.get("/api/games"))]


def names_at(person, game):
    return [seat["name"] for seat in person.state(game)["seats"]]


def public_game(host, *guests, **settings):
    game = host.create(seats=[{}, {"kind": "invited"}], public=True, **settings)
    for guest in guests:
        ok(guest.act(game, "join"))
    return game


def alike(one, other):
    return any(a == b for a, b in zip(name_keys(one), name_keys(other), strict=True))


def everything_kept(server):
    return (
        str([server.sql(f"SELECT * FROM {name}") for name in schema.metadata.tables]) + server.log
    )


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Anna Maria", "ANNA_maria."),
        ("Anna", "\N{CYRILLIC CAPITAL LETTER A}nn\N{CYRILLIC SMALL LETTER A}"),
        ("Anna", "A\u200bn\u3164n\ufe0fa \N{CHECK MARK}"),
        ("Anna", "\N{FULLWIDTH LATIN CAPITAL LETTER A}nn\N{MATHEMATICAL BOLD SMALL A}"),
        ("Bruno", "\N{CYRILLIC CAPITAL LETTER VE}\N{CYRILLIC SMALL LETTER GHE}uno"),
        ("Nick", "\N{GREEK CAPITAL LETTER NU}ick"),
        ("Eva", "E\N{GREEK SMALL LETTER NU}a"),
        ("Ola", "0Ia"),
        ("Ola", "O|a"),
        ("Tom", "Torn"),
        ("Вера", "Bepa"),
        ("Гоша", "гоша"),
        ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("Jiří", "JIR\u030cI\u0301"),
    ],
)
def test_names_that_could_be_taken_for_each_other(name, other):
    assert alike(name, other)


def test_names_that_can_be_told_apart():
    names = (
        "Michał Michal Jiří Jiri Žofie Zofie Żofie Андрей Андреи Артём Артем Anna Анна Nick Vick"
    )
    pairs = [(a, b) for a in names.split() for b in names.split() if a < b]
    assert [pair for pair in pairs if alike(*pair)] == []


def test_a_flood_of_passwords_is_hashed_one_by_one_off_the_loop_and_the_rest_refused(monkeypatch):
    threads = set()
    monkeypatch.setattr(passwords._HASHER, "hash", lambda _: threads.add(threading.get_ident()))

    async def flood():
        hasher = passwords.Passwords()
        tries = [hasher.hash(PASSWORD) for _ in range(passwords.MAX_WAITING + 5)]
        return threading.get_ident(), await asyncio.gather(*tries, return_exceptions=True)

    loop, answers = run_async(flood())

    assert [error.body["code"] for error in answers if error] == ["busy"] * 5
    assert len(threads - {loop}) == len(threads) == 1


def test_each_column_that_names_a_visitor_is_provided_for_in_export_and_erasing():
    links = (link for table in schema.metadata.sorted_tables for link in table.foreign_keys)
    naming = {str(link.parent) for link in links if link.references(schema.visitors)}
    listed = (*personal.IN_BACKUP, *personal.OWN, *personal.SHARED, *personal.APART)

    assert naming - set(map(str, listed)) == set()


def test_a_session_works_on_every_server_and_ends_on_all_at_once(server, tmp_path):
    one = server
    with QuickServer(server.database, tmp_path) as other:
        ann = Person(one)
        guest, game = Person(other, ann.cookie), ann.create()
        assert games_of(guest) == [game]
        ann.sign_up("Anna")
        eventually(lambda: not games_of(guest))
        assert refusal(guest.move(game, 0, 1, 1)) == VOID
        assert refusal(guest.post("/page/session")) == (503, "busy")

        phone = Person(other, sign_in(browser(one), "anna").cookies["kropki"])
        play(game, [phone, ann], CAPTURE[:2])
        assert phone.profile == ann.profile
        assert [s["current"] for s in ok(ann.get("/api/sessions"))] == [False, True]

        with (
            phone.watching(game) as page,
            phone.http.stream("GET", f"/api/games/{game}/events") as stream,
        ):
            ok(Person(one, phone.cookie).http.delete("/api/sessions/current"))
            assert stream.read().count(b"data:") == 1
            with pytest.raises(ConnectionClosed):
                list(iter(lambda: page.socket.recv(PATIENCE), None))

        assert refusal(phone.move(game, 2, *CAPTURE[2])) == VOID
        assert refusal(phone.post("/api/games", json={})) == VOID
        assert ok(phone.post("/page/session"))["signed_out"]
        assert games_of(ann) == [game]


def test_signing_up_takes_a_name_once_and_may_be_sent_twice(server, ann, bob):
    link, once = ok(ann.post("/page/device-link"))["link"], {"idempotency-key": "1"}
    first, again = (sign_up(ann, " Łucja  Żak ", headers=once) for _ in range(2))
    assert (first.status_code, ok(first)["name"]) == (201, "Łucja Żak")
    assert (ok(again), again.cookies["kropki"]) == (ok(first), first.cookies["kropki"])
    ann.use(first.cookies["kropki"])
    # The cookie has arrived, and the rest of the answer has not.
    assert ok(sign_up(ann, "Łucja Żak", headers=once)) == ok(first)
    assert refusal(sign_up(ann, "Łucja Żak", headers={"idempotency-key": "2"})) == TAKEN
    for name in ("łucja żak", "Lucja Zak"):
        assert ok(bob.get("/page/member", params={"name": name})) == {"id": ok(first)["id"]}
    for name in ("Lucja", "%"):
        assert refusal(bob.get("/page/member", params={"name": name})) == (404, "no_member")

    for name in ("łucja-żak", "Computer", "Komputer poziom 3", "Гость", "blue"):
        assert refusal(sign_up(bob, name, headers=once)) == TAKEN, name
    for name in ("", "...", "<b>", "a" * 31, "An\u200bna"):
        assert refusal(sign_up(bob, name)) == (422, "bad_request"), name
    short = bob.post("/api/accounts", json={"name": "Bohumil", "password": "hunter2"})
    assert (short.status_code, "hunter2" in short.text) == (422, False)
    assert refusal(bob.http.delete("/api/sessions/current")) == (403, "members_only")

    assert refusal(bob.post("/page/identity", json={"link": link})) == (403, "bad_link")
    assert refusal(ann.post("/page/device-link")) == (409, "signed_in")
    assert refusal(ann.post("/page/name", json={"name": "Other"})) == (409, "signed_in")
    assert refusal(sign_up(ann, "Second")) == (409, "signed_in")


def test_a_guest_cannot_pass_for_a_member(server, ann, bob, cat):
    ok(bob.post("/page/name", json={"name": "Vera"}))
    earlier = bob.create(seats=[{"name": "Vera"}, {"name": "Zed"}])
    waiting = cat.create(seats=[{}, {"kind": "invited", "name": "Vera"}], public=True)
    ok(bob.act(earlier, "resign", seat=0))
    server.sql("UPDATE visitors SET rating = 5000 WHERE id = :id", id=bob.profile["id"])
    ann.sign_up("Vera")
    lookalike, table = "v\N{CYRILLIC SMALL LETTER IE}ra", public_game(ann)

    assert refusal(bob.post("/api/games", json={"seats": [{"name": lookalike}, {}]})) == TAKEN
    invited = [{}, {"kind": "invited", "name": "Vera"}]
    assert refusal(ann.post("/api/games", json={"seats": invited})) == TAKEN
    assert refusal(bob.act(table, "join", name=lookalike)) == TAKEN
    assert refusal(cat.post("/page/name", json={"name": lookalike})) == TAKEN

    assert names_at(ann, table) == ["Vera", ""]
    assert names_at(bob, ok(bob.act(earlier, "rematch"))["rematch"]) == ["", "Zed"]
    assert ok(bob.act(waiting, "join"))["seats"][1]["name"] == ""
    assert ok(cat.get("/page/lobby"))["ranking"][0]["name"] == bob.profile["name"] == ""
    assert ok(cat.get(f"/page/players/{bob.profile['id']}"))["player"]["name"] == ""
    ok(bob.act(table, "chat", text="It is me"))
    with cat.watching(table) as page:
        assert (page.settled().chat[0]["name"], page.speakers) == ("", [bob.profile["id"]])
    ids = [ann.profile["id"], bob.profile["id"]]
    marked = ok(cat.post("/page/members", json={"ids": ids}))
    assert marked == {ids[0]: {"name": "Vera", "bot": False}}


def test_guessing_is_slowed_but_cannot_shut_the_owner_out(server):
    own = browser(server)
    code = ok(sign_up(own, "Jiří"))["recovery_code"]
    ok(own.delete("/api/sessions/current"))

    answers = [sign_in(browser(server), "JIŘÍ", f"guess {n}") for n in range(int(GUESSES.burst))]
    assert {refusal(answer) for answer in answers} == {WRONG}
    slowed = sign_in(browser(server), "Jiří")
    assert refusal(slowed) == (429, "too_many_guesses")
    assert 0 < int(slowed.headers["retry-after"]) <= 1 / GUESSES.per_second
    assert ok(sign_in(browser(server, "192.0.2.2"), "Jiří"))["name"] == "Jiří"

    # As if many addresses had guessed.
    more = STRANGERS_GUESSES.burst / STRANGERS_GUESSES.per_second
    server.sql("UPDATE guesses SET until = until + :more", more=more)
    assert refusal(sign_in(browser(server, "192.0.2.3"), "Jiří")) == (429, "too_many_guesses")
    ok(sign_in(own, "Jiří"))
    ok(recover(browser(server), code))
    server.sql("UPDATE guesses SET until = until - 3600")
    ok(sign_in(browser(server), "Jiří", NEW_PASSWORD))


def test_passwords_are_changed_and_recovered_and_no_secret_is_kept(server, ann, kropki):
    code, phone, stranger = (
        ann.sign_up("Гоша").account["recovery_code"],
        browser(server),
        browser(server),
    )
    secrets = [PASSWORD, NEW_PASSWORD, code, ann.cookie, sign_in(phone, "гоша").cookies["kropki"]]
    assert refusal(sign_in(stranger, PASSWORD)) == WRONG

    change = {"password": PASSWORD, "new_password": NEW_PASSWORD}
    assert refusal(ann.post("/page/account/password", json=change | {"password": "x"})) == WRONG
    for _ in range(2):
        ok(ann.post("/page/account/password", json=change))
    assert refusal(phone.get("/api/sessions")) == VOID
    assert refusal(sign_in(phone, "Гоша")) == WRONG
    ok(sign_in(phone, "Гоша", NEW_PASSWORD.replace("ň", "n\u030c")))
    ok(ann.http.delete(f"/api/sessions/{ok(ann.get('/api/sessions'))[0]['id']}"))
    assert refusal(phone.get("/api/sessions")) == VOID

    typed, once = code.upper().replace("-", " "), {"idempotency-key": "1"}
    (new,) = {ok(recover(phone, typed, PASSWORD, headers=once))["recovery_code"] for _ in range(2)}
    secrets += [new]
    checks = (
        phone.post("/page/account/recovery-code/check", json={"code": c}) for c in (code, new)
    )
    assert [ok(check)["works"] for check in checks] == [False, True]
    assert refusal(ann.get("/api/sessions")) == VOID
    assert refusal(recover(stranger, code)) == (403, "bad_code")
    renewed = phone.post("/page/account/recovery-code", json={"password": PASSWORD})
    assert refusal(recover(stranger, secrets[-1])) == (403, "bad_code")
    secrets += [ok(renewed)["recovery_code"]]

    def admin(*arguments):
        return in_thread(kropki, "admin", *arguments, "--database", server.database)

    assert "one is named 'Гоша'" in admin("grant", "Г0ша").err
    assert admin("grant", "гоша").out == "Гоша is a moderator.\n"
    expired, link = (admin("reset-password", "Гоша").out.strip() for _ in range(2))
    assert refusal(recover(stranger, expired.partition("/#/reset/")[2])) == (403, "bad_code")
    # Browsers do not send what follows the #.
    secrets += [link.partition("/#/reset/")[2]]
    kept = everything_kept(server)
    assert ok(recover(stranger, secrets[-1]))["moderator"]
    logged = "SELECT action, author_name FROM moderation_log WHERE name = 'Гоша' ORDER BY at"
    assert server.sql(logged) == [("grant", ""), ("reset-link", ""), ("reset-link", "")]
    assert refusal(recover(phone, secrets[-1])) == (403, "bad_code")

    kept += everything_kept(server) + stranger.get("/page/account/data").text
    assert [s for s in secrets if s in kept or s.replace("-", "") in kept] == []
    assert "$argon2id$" in kept


def test_a_guests_games_are_set_aside_by_signing_in_and_can_be_copied(server, ann):
    laptop = browser(server)
    own, as_guest = ann.sign_up("Žofie").create(), ok(laptop.post("/api/games", json={}))["id"]

    assert ok(sign_in(laptop, "Žofie"))["guest_games"] == 1
    assert games_of(laptop) == [own]
    for _ in range(2):
        ok(laptop.post("/page/account/guest"))
    assert len(games_of(ann)) == 2

    ok(laptop.delete("/api/sessions/current"))
    assert games_of(laptop) == [as_guest]
    ok(sign_in(laptop, "Žofie"))
    ok(ann.http.delete(f"/api/sessions/{ok(ann.get('/api/sessions'))[0]['id']}"))
    assert ok(laptop.post("/page/session"))["signed_out"]
    assert games_of(laptop) == [as_guest]


def test_rated_play_needs_an_account_whose_data_can_be_exported_and_erased(server, ann, bob, cat):
    ann.sign_up("Marta"), bob.sign_up("Piotr")
    rated, refused = public_game(ann, rated=True), (403, "rated_members_only")
    seats = [{}, {"kind": "invited"}]
    assert refusal(cat.post("/api/games", json={"seats": seats, "rated": True})) == refused
    assert refusal(cat.act(rated, "join")) == refused
    ok(bob.act(rated, "join"))
    play(rated, [ann, bob], CAPTURE[:2])
    ok(ann.act(rated, "chat", text="Good game"))
    ok(bob.act(rated, "resign", seat=1))
    live, waiting, alone = public_game(ann, bob), public_game(ann), ann.create()
    study = ok(ann.post("/api/studies", content=ann.get(f"/api/games/{rated}/record").content))[
        "id"
    ]

    data = ok(ann.get("/page/account/data"))
    assert data["account"].items() >= {"name": "Marta", "rated_games": 1}.items()
    assert data["chat"] == [{"game": rated, "text": "Good game"}]
    assert {row["game"] for row in data["games"]} == {rated, live, waiting, alone}
    assert "argon2" not in json.dumps(data)

    assert refusal(ann.post("/page/account/delete", json={"password": "x"})) == WRONG
    ok(ann.post("/page/account/delete", json={"password": PASSWORD}))

    assert refusal(ann.get("/api/sessions")) == VOID
    assert refusal(sign_in(cat, "Marta")) == WRONG
    assert bob.state(live)["over"]
    assert refusal(bob.act(live, "rematch")) == (409, "account_deleted")
    assert (names_at(bob, rated), bob.profile["rated_games"]) == (["Marta", "Piotr"], 1)
    assert "Marta" not in [player["name"] for player in ok(bob.get("/page/lobby"))["ranking"]]
    kept = everything_kept(server)
    assert [name for name in (waiting, alone, study) if name in kept] == []
    assert refusal(bob.get(f"/api/games/{alone}")) == (404, "no_game")
    assert cat.sign_up("Marta").account["rating"] is None


def test_pages_follow_another_servers_moves_after_the_newest_ones_were_erased(server, tmp_path):
    with QuickServer(server.database, tmp_path) as other:
        ann, leaver = Person(server), Person(server).sign_up("Passer-by")
        game, alone = ann.create(), leaver.create()
        with Person(other).watching(game) as page:
            with Person(other).watching(alone) as last:
                play(alone, [leaver], CAPTURE[:3])
                last.until(lambda: len(last.moves) == 3)
            ok(leaver.post("/page/account/delete", json={"password": PASSWORD}))
            play(game, [ann], CAPTURE[:1])
            page.until(lambda: len(page.moves) == 1)
        assert refusal(Person(other).get(f"/api/games/{alone}")) == (404, "no_game")
