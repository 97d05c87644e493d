"""A tournament over HTTP, on servers that die."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tests.running import eventually
from tests.server.helpers import PASSWORD, Person, QuickServer, ok, refusal
from tests.server.test_stored_data import contents, copy

PLAYERS, ROUNDS = 33, 5


class MortalServer(QuickServer):
    """It is killed at a chosen place in the write that pairs a round, once a file names that."""

    def __init__(self, database, folder):
        super().__init__(database, folder)
        self.prelude += f"""
import contextlib, os, pathlib
from kropki.server.tournaments import store
def die_at(place):
    with contextlib.suppress(FileNotFoundError):
        pathlib.Path({str(folder)!r}, place).unlink()
        os.kill(os.getpid(), 9)
insert_game, save = store.insert_game, store.SqlTournamentStore.save
def insert_and_die(connection, change):
    insert_game(connection, change)
    die_at("during")
async def save_and_die(self, tournament, games):
    games and die_at("before")
    saved = await save(self, tournament, games)
    games and saved and die_at("after")
    return saved
store.insert_game, store.SqlTournamentStore.save = insert_and_die, save_and_die
"""


def test_a_swiss_of_33_runs_to_its_end_on_two_servers_that_die_as_rounds_turn(
    new_database, tmp_path
):
    database, chance = new_database("postgres"), random.Random(18)
    with MortalServer(database, tmp_path) as one, MortalServer(database, tmp_path) as other:
        servers, organiser = (one, other), Person(one)
        cookies = {f"P{n}": Person(servers[n % 2]).cookie for n in range(PLAYERS)}
        client = httpx.Client(trust_env=False, timeout=60)

        def send(server, cookie, path, body=None):
            method, headers = "POST" if body else "GET", {"cookie": f"kropki={cookie}"}
            return ok(client.request(method, f"{server.url}/api{path}", json=body, headers=headers))

        game = {"width": 5, "height": 5, "rated": True}
        wish = {"name": "Open", "system": "swiss", "rounds": ROUNDS, "game": game}
        path = "/tournaments/" + send(one, organiser.cookie, "/tournaments", wish)["id"]
        for n, (name, cookie) in enumerate(cookies.items()):
            send(servers[n % 2], cookie, f"{path}/actions", {"action": "join", "name": name})

        def on_both(*request):
            """At the same moment. A server that dies gives no answer."""

            def ask(server):
                with suppress(httpx.TransportError):
                    return send(server, *request)

            with ThreadPoolExecutor(2) as threads:
                return [answer for answer in threads.map(ask, servers) if answer]

        on_both(organiser.cookie, f"{path}/actions", {"action": "start"})
        points, played, seen = Counter(), Counter(), []
        for death in ("before", "during", "after", None, None):
            state = send(one, organiser.cookie, path)
            seen.append([(board["game"], board["players"]) for board in state["rounds"][-1]])
            *games, (no_game, (resting,)) = seen[-1]
            assert (no_game, len(games), len(state["rounds"])) == (None, 16, len(seen))
            points[resting] += 1
            if death:
                (tmp_path / death).touch()
            for game, names in games:
                for seat, name in enumerate(names):
                    dot = {"number": seat, "x": seat, "y": 0}
                    send(chance.choice(servers), cookies[name], f"/games/{game}/moves", dot)
                loser = chance.randrange(2)
                points[names[1 - loser]] += 1
                played.update(names)
                resignation = {"action": "resign", "seat": loser}
                assert on_both(cookies[names[loser]], f"/games/{game}/actions", resignation)
            if death:
                # Nobody asks, so it is the servers' own doing, and the survivor's to finish.
                dead = eventually(lambda: [s for s in servers if not s.process.is_alive()])
                count = "SELECT count(*) FROM games"
                eventually(lambda: one.sql(count) == [(16 * (len(seen) + 1),)])  # noqa: B023
                dead[0].start()
            else:
                first, second = on_both(organiser.cookie, path)
                assert first == second

        state = send(other, organiser.cookie, path)
        assert state["status"] == "over"
        assert [[(b["game"], b["players"]) for b in boards] for boards in state["rounds"]] == seen
        assert one.sql("SELECT status, count(*) FROM games GROUP BY 1") == [("over", 16 * ROUNDS)]
        meetings = Counter(frozenset(names) for boards in seen for _, names in boards)
        assert set(meetings.values()) == {1}
        assert Counter({row["name"]: row["points"] for row in state["standings"]}) == points
        rated = one.sql("SELECT name, rated_games FROM visitors WHERE rated_games > 0")
        assert dict(rated) == played
    copy(database, backup := new_database("sqlite"))
    assert contents(backup)["tournaments"] == contents(database)["tournaments"] != []


def test_members_keep_their_names_and_leave_with_their_account(own_server):
    member, guest, other = (Person(own_server) for _ in range(3))
    member.sign_up("Zofia")
    wish = {"name": "Cup", "system": "swiss"}
    path = f"/api/tournaments/{ok(guest.post('/api/tournaments', json=wish))['id']}"

    def join(person, name):
        return person.post(f"{path}/actions", json={"action": "join", "name": name})

    assert refusal(join(guest, "Z0FIA")) == (409, "name_taken")
    ok(join(member, "Someone"))
    ok(join(other, "Olga"))
    state = ok(guest.post(f"{path}/actions", json={"action": "start"}))
    assert state["rounds"][0][0]["players"] == ["Zofia", "Olga"]
    ok(member.post("/page/account/delete", json={"password": PASSWORD}))
    standings = ok(guest.get(path))["standings"]
    assert [(row["name"], row["points"]) for row in standings] == [("Olga", 1), ("Player 2", 0)]


def test_the_routes_answer_as_the_manual_says(server, ann, bob, cat):
    wish = {"name": "Żacy", "system": "round-robin", "rounds": 3, "game": {"width": 9, "height": 7}}
    created, again = (
        ann.post("/api/tournaments", json=wish, headers={"idempotency-key": "k"}) for _ in range(2)
    )
    path = f"/api/tournaments/{created.json()['id']}"
    assert (created.status_code, created.json()["status"]) == (201, "open")
    assert again.json() == created.json()
    for person in (bob, cat):
        ok(person.post(f"{path}/actions", json={"action": "join"}))
    start = {"action": "start"}
    assert refusal(bob.post(f"{path}/actions", json=start)) == (403, "organiser_only")

    state = ok(ann.post(f"{path}/actions", json=start))

    assert state == ok(httpx.get(server.url + path, trust_env=False))
    assert state["rounds"][0][0]["players"] == ["Player 1", "Player 2"]
    assert ok(bob.get("/api/games"))[0]["tournament"]["name"] == "Żacy"
    assert [ok(who.get("/api/tournaments"))[0]["entered"] for who in (ann, bob)] == [False, True]
    assert ok(bob.get(f"/page/tournaments/{state['id']}?known={state['version']}")) is None
    assert bob.get(f"{path}/table").headers["content-type"] == "text/csv; charset=utf-8"
    assert "EV[Żacy]" in bob.get(f"{path}/record").text
    assert refusal(bob.get("/api/tournaments/none")) == (404, "no_tournament")
