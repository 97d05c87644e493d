"""Reports and moderators' acts. Two servers share each database, as an act must reach both."""

import json
from itertools import count

import pytest

from tests.databases import KINDS, empty_database
from tests.running import eventually
from tests.server.helpers import PASSWORD, Person, QuickServer, ok, play, refusal, seat_together

BANNED, MUTED = (403, "banned"), (403, "muted")
NUMBERS = count(1)


@pytest.fixture(scope="module", params=KINDS)
def servers(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moderation")
    with (
        empty_database(request.param, folder) as url,
        QuickServer(url, folder) as one,
        QuickServer(url, folder) as other,
    ):
        yield one, other


@pytest.fixture
def server(servers):
    return servers[0]


@pytest.fixture
def moderator(servers):
    return Moderator(servers[1])


class Moderator(Person):
    def __init__(self, server):
        super().__init__(server)
        self.sign_up(f"Warden {next(NUMBERS)}")
        server.sql("UPDATE accounts SET moderator = true WHERE visitor = :v", v=self.account["id"])

    def do(self, action, key=None, **more):
        headers = {"idempotency-key": key} if key else {}
        return self.post("/page/moderation/acts", json={"action": action} | more, headers=headers)

    def choices(self, **about):
        return ok(self.get("/page/moderation/acts", params=about))

    def log(self, *fields):
        entries = reversed(ok(self.get("/page/moderation/log")))
        own = [entry for entry in entries if entry["author"] == self.account["id"]]
        return [tuple(entry[field] for field in ("action", *fields)) for entry in own]


def id_of(person):
    return person.profile["id"]


def rated_game(winner, loser):
    game = seat_together(winner, loser, rated=True)
    play(game, [winner, loser], [(0, 0), (1, 0)])
    ok(loser.act(game, "resign", seat=1))
    return game


def tournament_of(organiser, *entrants, name="Cup"):
    wish = {"name": name, "system": "round-robin", "game": {"width": 5, "height": 5}}
    path = f"/api/tournaments/{ok(organiser.post('/api/tournaments', json=wish))['id']}"
    for entrant in entrants:
        ok(entrant.post(f"{path}/actions", json={"action": "join"}))
    return path, ok(organiser.post(f"{path}/actions", json={"action": "start"}))


def test_a_reported_line_is_removed_for_all_and_its_speaker_muted(servers, moderator, ann, bob):
    game, rude = seat_together(ann, bob), id_of(bob)
    ok(bob.act(game, "chat", text="<b>you fool</b>"))
    ok(ann.act(game, "chat", text="good luck"))
    with ann.watching(game) as page:
        line = {"game": game, "line": page.settled().line_numbers[0]}
        for reporter in (ann, ann, Person(servers[0])):
            ok(reporter.post("/page/reports", json={"about": line, "reason": " rude "}))
        first, _ = ok(moderator.get("/page/moderation/reports"))
        quoted = [first[name] for name in ("player", "name", "text", "reason", "author")]
        assert quoted == [rude, "Bob", "<b>you fool</b>", "rude", id_of(ann)]
        assert moderator.choices(player=rude, **line) == ["remove-line", "rename", "mute", "ban"]

        for _ in range(2):
            ok(moderator.do("remove-line", "once", **line))
        page.until(lambda: len(page.chat) == 1)
    with moderator.watching(game) as replayed:
        assert [line["text"] for line in replayed.settled().chat] == ["good luck"]
    assert refusal(moderator.do("remove-line", **line)) == (404, "no_line")

    for key in ("mute", "again"):
        ok(moderator.do("mute", key, player=rude, reason="calm down"))
    assert refusal(bob.act(game, "chat", text="fool")) == MUTED
    assert refusal(bob.post("/api/challenges", json={"name": moderator.account["name"]})) == MUTED
    assert ok(bob.post("/page/session"))["sanctions"] == {"mute": "calm down"}
    play(game, [ann, bob], [(0, 0), (1, 0)])
    ok(moderator.do("unmute", player=rude))
    ok(moderator.do("mute", "mute", player=rude, reason="calm down"))
    ok(bob.act(game, "chat", text="sorry"))

    ok(moderator.do("close-report", report=first["id"]))
    assert ok(moderator.get("/page/moderation/reports")) == []
    assert moderator.log("text") == [
        ("remove-line", "<b>you fool</b>"),
        ("mute", ""),
        ("unmute", ""),
        ("close-report", "<b>you fool</b>"),
    ]


def test_a_ban_ends_the_games_that_others_wait_at_and_leaves_a_way_out(server, moderator, ann):
    cheat = Person(server).sign_up("Cheat")
    bot, banned = cheat.make_bot("Cheat's bot"), id_of(cheat)
    live, bots_game = seat_together(ann, cheat), seat_together(ann, bot)
    alone, waiting = cheat.create(), cheat.create(seats=[{}, {"kind": "invited"}], public=True)
    cup, _ = tournament_of(ann, ann, cheat)
    ok(cheat.move(alone, 0, 0, 0))
    listed = {"id": bot.id, "name": "Cheat's bot"}
    assert listed in ok(ann.get("/page/lobby"))["bots"]

    ok(moderator.do("ban", player=banned, reason="an engine played"))

    assert refusal(cheat.move(alone, 1, 1, 1)) == refusal(bot.post("/api/games", json={})) == BANNED
    assert [ok(each.get("/api/inbox"))["banned"] for each in (cheat, ann)] == [True, False]
    assert listed not in ok(ann.get("/page/lobby"))["bots"]
    assert [ann.state(game)["winners"] for game in (live, bots_game)] == [[0], [0]]
    assert refusal(ann.get(f"/api/games/{waiting}")) == (404, "no_game")
    assert [row["points"] for row in ok(ann.get(cup))["standings"]] == [1, 0]

    ok(moderator.do("unban", player=banned))
    eventually(lambda: not ok(cheat.get("/api/inbox"))["banned"])
    ok(cheat.move(alone, 1, 1, 1))
    bot.create()

    ok(moderator.do("ban", player=banned, reason="again"))
    assert ok(cheat.get("/page/account/data"))["sanctions"][0]["reason"] == "again"
    ok(cheat.post("/page/account/delete", json={"password": PASSWORD}))
    assert refusal(ann.act(bots_game, "rematch")) == (409, "account_deleted")
    assert moderator.log("name") == [("ban", "Cheat"), ("unban", "Cheat"), ("ban", "Cheat")]

    ok(moderator.do("ban", player=id_of(ann)))
    wish = {"name": "Ann anew", "password": PASSWORD}
    assert refusal(ann.post("/api/accounts", json=wish)) == BANNED
    assert refusal(moderator.do("ban", player=id_of(moderator))) == (403, "is_moderator")


@pytest.mark.parametrize("member", [True, False])
def test_a_new_name_takes_the_old_ones_place_everywhere(server, moderator, ann, bob, member):
    rude, new = Person(server), f"Player {next(NUMBERS)}"
    rude.sign_up("Insult") if member else ok(rude.post("/page/name", json={"name": "Insult"}))
    played = rude.create(seats=[{"name": "Insult"}, {"kind": "invited"}], public=True)
    ok(ann.act(played, "join"))
    ok(rude.act(played, "chat", text="hello"))
    ok(rude.act(played, "resign", seat=0))
    rematch = ok(ann.act(played, "rematch"))["rematch"]
    watched = seat_together(ann, bob)
    ok(rude.act(watched, "chat", text="hello"))
    offered = rude.create(seats=[{}, {"kind": "invited", "name": "an Insult"}], public=True)
    cup, started = tournament_of(rude, rude, ann)
    games = [played, rematch, watched, offered, started["rounds"][0][0]["game"]]
    order = [game["id"] for game in ok(ann.get("/api/games"))]

    def seen():
        paths = [cup, f"{cup}/table", "/api/games", "/page/lobby", f"/page/players/{id_of(rude)}"]
        paths += [f"/api/games/{game}/record" for game in games]
        texts = {path: ann.get(path).text for path in paths}
        for game in games:
            with Person(server).watching(game) as page:
                texts[game] = json.dumps([page.settled().view, page.chat])
        return [place for place, text in texts.items() if "Insult" in text]

    assert len(seen()) == 14
    ok(ann.post("/page/reports", json={"about": {"player": id_of(rude), "game": played}}))
    report = ok(moderator.get("/page/moderation/reports"))[-1]
    assert (report["name"], report["game"]) == ("Insult", played)
    taken = moderator.do("rename", player=id_of(rude), name=moderator.account["name"].upper())
    assert refusal(taken) == (409, "name_taken")
    if member:
        assert refusal(moderator.do("rename", player=id_of(rude), name="")) == (422, "bad_request")
    ok(moderator.do("rename", player=id_of(rude), name=new))

    assert seen() == []
    assert rude.profile["name"] == ann.state(played)["seats"][0]["name"] == new
    assert [game["id"] for game in ok(ann.get("/api/games"))] == order
    assert moderator.log("name", "new_name") == [("rename", "Insult", new)]
    ok(rude.act(offered, "delete"))


def test_a_voided_game_gives_its_points_back_once(moderator, ann, bob, cat):
    def ratings():
        return [(p.profile["rating"], p.profile["rated_games"]) for p in (ann, bob, cat)]

    first = rated_game(ann, bob)
    won = round(ann.profile["rating"]) - 1000
    later = rated_game(ann, cat)
    (before, _), _, cats = ratings()

    for _ in range(2):
        ok(moderator.do("void", game=first))

    assert won > 0
    assert ratings() == [(before - won, 1), (None, 0), cats]
    assert (moderator.choices(game=first), moderator.choices(game=later)) == ([], ["void"])
    with ann.watching(first) as page:
        assert page.view["voided"]
    with ann.watching(rated_game(ann, cat)) as page:
        (start, end), _ = page.view["ratings"]
        assert (start, end > start) == (round(before - won), True)
    assert refusal(moderator.do("void", game=ann.create())) == (409, "nothing_to_void")
    assert moderator.log("name") == [("void", "Ann – Bob")]


def test_nothing_is_done_that_cannot_be_logged(server, moderator, ann, bob):
    game, profile = rated_game(ann, bob), ann.profile
    server.sql("ALTER TABLE moderation_log RENAME COLUMN new_name TO gone")
    try:
        for action, about in (("void", {"game": game}), ("ban", {"player": profile["id"]})):
            assert refusal(moderator.do(action, **about)) == (503, "storage")
    finally:
        server.sql("ALTER TABLE moderation_log RENAME COLUMN gone TO new_name")

    assert (ann.profile, moderator.choices(game=game)) == (profile, ["void"])
    ann.create()


def test_a_tournament_is_renamed_and_ended(moderator, ann, bob, cat):
    cup, started = tournament_of(ann, ann, bob, cat, name="Insult")
    game = next(board["game"] for board in started["rounds"][0] if board["game"])

    ok(moderator.do("rename-tournament", tournament=started["id"], name="Spring cup"))
    for _ in range(2):
        ok(moderator.do("end-tournament", tournament=started["id"]))

    assert ann.state(game)["tournament"]["name"] == ok(ann.get(cup))["name"] == "Spring cup"
    assert ok(ann.get(cup))["planned_rounds"] == 1
    assert moderator.log("name") == [
        ("rename-tournament", "Insult"),
        ("end-tournament", "Spring cup"),
    ]


def test_a_muted_player_may_accept_a_rematch_but_asks_nobody_for_one(moderator, ann, bob):
    game, alone = rated_game(ann, bob), bob.create()
    ok(bob.act(alone, "resign", seat=0))
    ok(moderator.do("mute", player=id_of(bob)))

    assert refusal(bob.act(game, "rematch")) == MUTED
    assert ann.state(game)["rematch"] is None
    ok(bob.act(alone, "rematch"))
    rematch = ok(ann.act(game, "rematch"))["rematch"]
    assert ok(bob.act(game, "rematch"))["rematch"] == rematch
    assert bob.state(rematch)["status"] == "live"


def test_a_reset_link_works_once_and_is_not_stored(servers, moderator, ann):
    Person(servers[0]).sign_up("Forgetful")
    member = ok(moderator.get("/page/member", params={"name": "forgetful"}))["id"]
    code = ok(moderator.do("reset-link", "once", player=member))["code"]
    claim = {"code": code, "password": "quite another one"}

    assert ok(ann.post("/page/account/recover", json=claim))["id"] == member
    assert ok(moderator.do("reset-link", "once", player=member))["code"] == code
    assert refusal(ann.post("/page/account/recover", json=claim)) == (403, "bad_code")
    assert moderator.log() == [("reset-link",)]
    assert code not in str(servers[0].sql("SELECT * FROM moderation_log")) + servers[1].log
    assert refusal(moderator.do("reset-link", player=id_of(ann))) == (404, "no_player")
    assert refusal(moderator.do("reset-link", player=id_of(moderator))) == (403, "is_moderator")
