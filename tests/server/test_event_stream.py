"""A program follows a game through server-sent events."""

import json
from contextlib import contextmanager

import pytest

from tests.running import eventually
from tests.server.helpers import Person, QuickServer, ok, play, refusal, seat_together

LINE = [(0, 0), (1, 1), (2, 2), (3, 3)]


class Follower:
    def __init__(self, http):
        self.http, self.last_id, self.state = http, None, {"moves": []}

    @contextmanager
    def following(self, game):
        headers = {"last-event-id": self.last_id} if self.last_id else {}
        with self.http.stream("GET", f"/api/games/{game}/events", headers=headers) as answer:
            assert answer.headers["content-type"].startswith("text/event-stream")
            self.lines = answer.iter_lines()
            yield self

    def next(self):
        """How many moves it kept, and how many it was sent."""
        fields = dict(line.split(": ", 1) for line in iter(self.lines.__next__, ""))
        event, self.last_id = json.loads(fields["data"]), fields["id"]
        kept = event.pop("kept")
        self.state = event | {"moves": self.state["moves"][:kept] + event["moves"]}
        return kept, len(event["moves"])


def test_a_stream_has_the_state_and_then_only_the_new_moves(ann, bob):
    game = ann.create()
    play(game, [ann], LINE[:2])
    del bob.http.headers["cookie"]

    with Follower(bob.http).following(game) as follower:
        assert follower.next() == (0, 2)
        ok(ann.move(game, 2, *LINE[2]))
        assert follower.next() == (2, 1)
        ok(ann.act(game, "takeback", number=3))
        assert follower.next() == (2, 0)
        assert follower.state == ann.state(game)

        ok(ann.act(game, "delete"))
        assert list(follower.lines) == []
    assert refusal(bob.get(f"/api/games/{game}/events")) == (404, "no_game")


def test_a_stream_resumes_at_another_server_past_a_takeback(database, tmp_path):
    with QuickServer(database, tmp_path) as one, QuickServer(database, tmp_path) as other:
        ann = Person(one)
        game = ann.create()
        play(game, [ann], LINE[:3])
        with Follower(ann.http).following(game) as follower:
            follower.next()
        ok(ann.act(game, "takeback", number=3))
        play(game, [ann], [(4, 4), (4, 3)], first=2)

        follower.http = Person(other).http
        with follower.following(game):
            assert follower.next() == (2, 2)
        with follower.following(game):
            ok(ann.move(game, 4, 4, 2))
            assert follower.next() == (4, 1)

        assert follower.state == ann.state(game)
        eventually(lambda: ok(follower.http.get("/api/health"))["sockets"] == 0)


@pytest.mark.parametrize(("last_id", "status"), [("99", 200), ("-1", 422), ("first", 422)])
def test_an_id_that_the_game_never_had_starts_anew_or_is_refused(ann, last_id, status):
    game = ann.create()
    play(game, [ann], LINE)

    headers = {"last-event-id": last_id}
    with ann.http.stream("GET", f"/api/games/{game}/events", headers=headers) as answer:
        assert answer.status_code == status
        words = '"kept":0' if status == 200 else "last-event-id"
        assert words in next(answer.iter_lines())


def test_a_player_who_follows_the_stream_is_not_missing(own_server):
    ann, bob = Person(own_server), Person(own_server)
    game = seat_together(ann, bob)
    with ann.watching(game) as page:
        with Follower(bob.http).following(game) as follower:
            follower.next()
            own_server.skip(100)
            assert page.settled().view["claim_in"] == [None, None]

        page.until(lambda: page.view["claim_in"][1] is not None)
