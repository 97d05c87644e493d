"""Tournaments from the first entry to the last game. They have only a server's store."""

import csv
import io
import json
import zipfile

import pytest
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import delete, update

import kropki
from kropki.app.games.table.clocks import DAY
from kropki.app.tournaments.requests import Action, NewTournament
from kropki.app.tournaments.service import Tournaments
from kropki.server.storage.checking import find_damage
from kropki.server.storage.schema import events, tournaments
from kropki.server.tournaments.store import SqlTournamentStore
from tests.app.helpers import MINUTES, Person, leave_the_page, refusal

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


class Cup:
    """A tournament, whose organiser does not play."""

    def __init__(self, host, database, system, names, game=None, **more):
        self.host, self.organiser, self.people = host, Person(host), {}
        self.service = Tournaments(
            host.app.games.host, SqlTournamentStore(database), host.app.games
        )
        game = {"width": 5, "height": 5} | (game or {})
        new = NewTournament.model_validate({"name": "Cup", "system": system, "game": game} | more)
        self.id = self.organiser.call(self.service.create, new, None)["id"]
        for name in names:
            self.enter(name)

    def enter(self, name):
        person = Person(self.host)
        state = self.act(person, "join", name=name)
        (own,) = (row["name"] for row in state["standings"] if row["visitor"] == person.id)
        self.people[own] = person
        return own

    def act(self, person, action, key=None, **more):
        request = TypeAdapter(Action).validate_python({"action": action} | more)
        return self.people.get(person, person).call(self.service.act, self.id, request, key)

    def start(self):
        return self.act(self.organiser, "start")

    @property
    def state(self):
        return json.loads(self.host.call(self.service.state, self.id))

    @property
    def points(self):
        return {row["name"]: row["points"] for row in self.state["standings"]}

    @property
    def withdrawn(self):
        return {row["name"] for row in self.state["standings"] if row["withdrawn"]}

    @property
    def games(self):
        """Those in play, each with its players."""
        boards = [board for board in self.state["rounds"][-1] if board["points"] is None]
        return [(board["game"], *map(self.people.get, board["players"])) for board in boards]

    def play_round(self):
        for game, first, second in self.games:
            first.move(game, 0, 0, 0)
            second.move(game, 1, 1, 1)
            second.act(game, "resign", seat=1)

    def play_out(self):
        while self.state["status"] == "live":
            self.play_round()


@pytest.fixture
def cup_of(host, database):
    return lambda *args, **more: Cup(host, database, *args, **more)


def test_entries_are_distinct_and_only_the_organiser_starts(cup_of):
    cup = cup_of("round-robin", ["Ann"])
    assert refusal(cup.start) == "too_few_entrants"
    assert [cup.enter(name) for name in ("ANN", "", "Dan")] == ["ANN (2)", "Player 3", "Dan"]
    cup.act("Dan", "join", key="first")
    cup.act("Dan", "withdraw", key="second")
    cup.act("Dan", "join", key="third", name="Dan")
    cup.act("Dan", "withdraw", key="second")
    assert "Dan" in cup.points
    cup.act(cup.organiser, "withdraw", player=cup.people["Dan"].id)

    others = {"start": {}, "end": {}, "withdraw": {"player": cup.people["Player 3"].id}}
    for action, fields in (others | {"correct": {"game": "", "points": [1, 0]}}).items():
        assert refusal(cup.act, "Ann", action, **fields) == "organiser_only"
    assert cup.start() == cup.start()
    assert refusal(cup.enter, "Eve") == "entries_closed"
    cup.play_out()

    assert cup.points == {"Ann": 1, "ANN (2)": 1, "Player 3": 1}
    assert (len(cup.state["rounds"]), cup.organiser.games()) == (3, [])
    assert refusal(cup.start) == "tournament_over"


@pytest.mark.parametrize(
    "wish",
    [
        {"rounds": 21},
        {"game": {"players": 3}},
        {"game": {"seats": [{}, {"kind": "computer"}]}},
        {"game": {"rated": True, "setup": [[0, [1, 1]]]}},
    ],
)
def test_what_could_not_be_played_is_refused_at_once(cup_of, wish):
    assert refusal(cup_of, "swiss", [], **wish) == "bad_request"


def test_a_game_has_no_takeback_computer_or_early_claim_and_its_rematch_is_friendly(cup_of, host):
    cup = cup_of("swiss", ["Ann", "Bob"], wait=600)
    cup.start()
    ((game, ann, bob),) = cup.games
    assert ann.state(game)["tournament"] == {"id": cup.id, "name": "Cup", "round": 1, "wait": 600}
    assert refusal(ann.hint, game) == refusal(ann.overlay, game, "threats") == "tournament_game"
    ann.move(game, 0, 0, 0)
    leave_the_page(bob, game)
    host.skip(100)
    assert refusal(ann.act, game, "claim", seat=1) == "not_away"
    bob.move(game, 1, 1, 1)
    leave_the_page(bob, game)
    host.skip(100)

    assert refusal(ann.act, game, "takeback", number=2) == "tournament_game"
    assert refusal(ann.act, game, "computer", seat=1) == "tournament_game"
    assert refusal(ann.act, game, "delete") == "shared_game"
    assert refusal(bob.act, game, "leave") == "started"
    ann.act(game, "claim", seat=1)
    assert ann.state(bob.act(game, "rematch")["rematch"])["tournament"] is None
    assert (cup.state["status"], cup.points) == ("over", {"Ann": 1, "Bob": 0})


@pytest.mark.parametrize("game", [{}, {"clock": MINUTES}])
def test_whoever_does_not_come_forfeits_and_the_next_round_needs_no_request(cup_of, host, game):
    cup = cup_of("swiss", "ABCDEFGH", game=game, wait=120)
    cup.start()
    neither, second_looks, second_watches, first_moves = cup.games
    host.skip(60)
    second_looks[2].state(second_looks[0])
    leave_the_page(second_watches[2], second_watches[0])
    first_moves[1].move(first_moves[0], 0, 0, 0)

    host.skip(61)
    results = [board["points"] for board in cup.state["rounds"][0]]
    assert results == [[0, 0], [0, 1], [0, 1], None]
    host.restart()
    cup.service.games = host.app.games
    host.skip(60)
    host.call(cup.service.tick)

    assert sum(len(person.games()) for person in cup.people.values()) == 8 + 2
    endings = [cup.organiser.state(each[0])["ending"] for each in (neither, first_moves)]
    assert endings == ["abandoned", "no-show"]
    assert all(board["forfeit"] for board in cup.state["rounds"][0])
    assert cup.withdrawn == {name for name, points in cup.points.items() if not points}


@pytest.mark.parametrize("read", ["ended_games", "version", "load"])
@pytest.mark.parametrize("cached", [True, False])
def test_a_result_is_seen_when_another_server_takes_it_between_two_reads(
    cup_of, host, database, monkeypatch, read, cached
):
    cup = cup_of("round-robin", "AB", rounds=1)
    cup.start()
    cup.play_round()
    other = Tournaments(host.app.games.host, SqlTournamentStore(database), host.app.games)
    if not cached:
        cup.service, other = other, cup.service
    original = getattr(cup.service.store, read)

    async def read_after_the_other(tournament_id):
        await other.state(tournament_id)
        return await original(tournament_id)

    monkeypatch.setattr(cup.service.store, read, read_after_the_other)
    assert cup.state["status"] == "over"
    assert sorted(cup.points.values()) == [0, 1]


def test_over_days_nobody_is_missing_and_a_game_with_no_clock_still_ends(cup_of, host):
    cup = cup_of("swiss", ["Ann", "Bob"])
    cup.start()
    ((game, ann, bob),) = cup.games
    ann.move(game, 0, 0, 0)
    bob.move(game, 1, 1, 1)
    leave_the_page(ann, game)

    host.skip(6 * DAY)
    assert refusal(bob.act, game, "claim", seat=0) == "not_away"
    host.skip(2 * DAY)

    assert cup.points == {"Bob": 1, "Ann": 0}


def test_a_swiss_takes_late_entries_and_lets_a_player_leave_and_come_back(cup_of):
    cup = cup_of("swiss", ["Ann", "Bob", "Cat", "Dan"], rounds=3)
    cup.start()
    (_, _, _), (under_way, dan, _) = cup.games
    dan.move(under_way, 0, 0, 0)
    cup.act("Dan", "withdraw")
    cup.act("Ann", "withdraw")
    cup.enter("Eve")
    assert [board["points"] for board in cup.state["rounds"][0]] == [[0, 1], None]
    dan.act(under_way, "resign", seat=0)
    assert cup.state["round"] == 2
    cup.act("Ann", "join")
    cup.play_round()
    assert not cup.state["takes_entries"]
    assert refusal(cup.enter, "Fay") == refusal(cup.act, "Dan", "join") == "entries_closed"
    cup.play_round()

    paired = [{name for b in boards for name in b["players"]} for boards in cup.state["rounds"]]
    assert paired[1:] == [{"Bob", "Cat", "Eve"}, {"Ann", "Bob", "Cat", "Eve"}]
    assert (cup.state["status"], cup.withdrawn) == ("over", {"Dan"})


def test_in_a_round_robin_a_withdrawn_player_gives_each_remaining_rival_a_point(cup_of, host):
    cup = cup_of("round-robin", ["Ann", "Bob", "Cat", "Dan"])
    cup.start()
    cup.play_round()
    host.call(cup.service.withdraw_everywhere, cup.people["Ann"].id)
    host.call(cup.service.rename, cup.people["Ann"].id, "")
    cup.play_out()

    assert cup.points["Player 4"] == 1
    assert sum(cup.points.values()) == 6
    assert [board["game"] is None for board in cup.state["rounds"][2]] == [False, True]
    for index, row in enumerate(standings := cup.state["standings"]):
        against = {result["rival"]: result["points"] for result in row["results"]}
        assert set(against) == set(range(len(standings))) - {index}
        assert sum(against.values()) == row["points"] == row["wins"]


def test_the_organiser_corrects_results_on_the_record_and_can_end_early(cup_of, host, database):
    cup = cup_of("swiss", ["Ann", "Bob", "Cat", "Dan"], rounds=3, game={"rated": True})
    cup.start()
    old = cup.games[0][0]
    cup.play_round()
    ratings = [person.profile for person in cup.people.values()]
    stuck, damaged = cup.games
    damaged[1].move(damaged[0], 0, 0, 0)
    host.call(database.change, delete(events).where(events.c.game == damaged[0]))
    host.app.tables.rooms.clear()

    for _ in range(2):
        cup.act(cup.organiser, "correct", game=old, points=[0.5, 0.5], reason="Agreed")
    cup.act(cup.organiser, "end")
    cup.act(cup.organiser, "correct", game=stuck[0], points=[0, 1])
    state = cup.act(cup.organiser, "correct", game=damaged[0], points=[0, 0])

    assert [(c["round"], c["before"], c["after"], c["reason"]) for c in state["corrections"]] == [
        (1, [1, 0], [0.5, 0.5], "Agreed"),
        (2, None, [0, 1], ""),
        (2, None, [0, 0], ""),
    ]
    assert (state["status"], sum(cup.points.values()), cup.withdrawn) == ("over", 3, set())
    assert cup.organiser.state(stuck[0])["ending"] == "abandoned"
    assert [person.profile for person in cup.people.values()] == ratings
    with pytest.raises(ValidationError, match="a result is"):
        cup.act(cup.organiser, "correct", game=old, points=[1, 1])
    host.call(database.change, update(tournaments), state={})
    faults = host.call(database.read, lambda connection: list(find_damage(connection)))
    assert f"tournament {cup.id}: its state is damaged" in faults


def test_the_games_make_one_collection_and_the_table_holds_only_text(cup_of, host, tmp_path):
    names = ["=1+1", "+Żółć", "-2", "@SUM(A1)", 'Точка, "]', "a;=b", "1/2"]
    cup = cup_of("swiss", names, name="Puchar [\\]", rounds=2)
    cup.start()
    game = cup.games[0][0]
    cup.play_out()
    cup.act(cup.organiser, "correct", game=game, points=[0, 1], reason="Late")

    table, *_ = host.call(cup.service.table_file, cup.id)
    content, kind, stem = host.call(cup.service.games_file, "", cup.id)

    assert table.startswith(b"\xef\xbb\xbfnumber,place,name,points,")
    rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    as_text = ["'=1+1", "'+Żółć", "'-2", "'@SUM(A1)", 'Точка, "]', "a;'=b", "'1/2"]
    assert sorted(row["name"] for row in rows) == sorted(as_text)
    assert sorted(row["round 1"][0] for row in rows) == [*"LLLWWWb"]
    (file := tmp_path / f"{stem}.{kind}").write_bytes(content)
    games = list(kropki.load_all(file))
    assert file.name == "kropki-Puchar.sgf"
    assert [(g.info["event"], g.info["round"]) for g in games] == [
        ("Puchar [\\]", number) for number in "111222"
    ]
    assert "The organiser set the result to 0:1. Late" in content.decode()


def test_games_on_a_sheet_too_large_for_sgf_come_as_a_zip(cup_of, host):
    cup = cup_of("round-robin", ["Ann", "Bob"], game={"width": 60, "height": 40})
    assert refusal(host.call, cup.service.games_file, "", cup.id) == "no_rounds"
    cup.start()

    content, kind, _ = host.call(cup.service.games_file, "", cup.id)

    game = kropki.loads(zipfile.ZipFile(io.BytesIO(content)).read("round-01-game-01.json").decode())
    assert (kind, game.info["event"]) == ("zip", "Cup")
