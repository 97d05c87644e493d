"""The engine in its worker processes."""

import psutil

from tests.app.helpers import against, points_of
from tests.running import RunningServer, eventually
from tests.server.fake_engine import PATIENT_LEVEL
from tests.server.helpers import Person, ok, refusal, seat_together


def thinker(server, game, besides=None):
    """The process that thinks about a game, once there is one."""

    def found():
        ids = {int(path.suffixes[0][1:]) for path in server.folder.glob(f"{game}.*.thinking")}
        return ids - {besides and besides.pid}

    return psutil.Process(*eventually(found))


def let_go(server, game):
    (server.folder / f"{game}.go").touch()


def wait_for_moves(person, game, count):
    eventually(lambda: person.state(game)["number"] == count)


def test_undo_works_while_it_thinks_and_stops_the_search(server, ann):
    game = ann.create(seats=against(PATIENT_LEVEL))
    ok(ann.move(game, 0, 0, 0))
    thinker(server, game)

    assert refusal(ann.move(game, 1, 1, 1)) == (403, "not_your_turn")
    assert ok(ann.act(game, "takeback", number=1))["number"] == 0
    ok(ann.move(game, 0, 4, 4))
    let_go(server, game)

    wait_for_moves(ann, game, 2)
    assert points_of(ann.state(game)) == [(4, 4), (3, 4)]


def test_people_play_on_while_it_thinks_at_a_lower_priority(server, ann, bob):
    game = ann.create(seats=against(PATIENT_LEVEL))
    ok(ann.move(game, 0, 0, 0))
    worker = thinker(server, game)

    ok(ann.move(seat_together(ann, bob), 0, 0, 0))

    assert worker.nice() != psutil.Process(server.process.pid).nice()
    ok(ann.act(game, "delete"))


def test_a_dead_worker_is_replaced(own_server):
    ann = Person(own_server)
    game = ann.create(seats=against(PATIENT_LEVEL))
    ok(ann.move(game, 0, 0, 0))
    first = thinker(own_server, game)

    first.kill()
    own_server.skip(10)
    thinker(own_server, game, besides=first)
    let_go(own_server, game)

    wait_for_moves(ann, game, 2)


def test_a_restarted_server_starts_the_search_again_unasked(own_server):
    ann = Person(own_server)
    game = ann.create(seats=against(PATIENT_LEVEL))
    ok(ann.move(game, 0, 0, 0))
    orphan = thinker(own_server, game)

    own_server.kill()
    eventually(lambda: has_ended(orphan))
    let_go(own_server, game)
    own_server.start().skip(10)

    eventually(lambda: own_server.sql("SELECT version FROM games") == [(2,)])


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_real_engine_gives_a_hint_and_plays_a_game_out(new_database):
    computers = [{"kind": "computer", "level": level} for level in (1, 3)]
    with RunningServer(new_database("sqlite")) as server:
        ann = Person(server)
        game = ann.create(width=4, height=4, seats=computers)

        eventually(lambda: ann.state(game)["over"], seconds=900)

        mine = ann.create()
        ok(ann.move(mine, 0, *ok(ann.ask(mine, "hint"))["point"]))
        with ann.connect(game) as socket:
            socket.send("ping")
            assert '"progress":null' in [socket.recv(60) for _ in range(3)][-1]


def test_the_real_engine_declines_a_count_that_leaves_out_its_pool(new_database):
    ring = [(1, 0), (2, 0), (3, 0), (4, 1), (4, 2), (3, 3), (2, 3), (1, 3), (0, 2), (0, 1)]
    small_ring = [(7, 1), (8, 2), (7, 3), (6, 2)]
    setup = [(1, point) for point in ring] + [(0, point) for point in small_ring]
    with RunningServer(new_database("sqlite")) as server:
        ann = Person(server)
        game = ann.create(width=9, height=4, rules="territory", seats=against(1), setup=setup)

        def state_after_offer(**pools):
            ok(ann.act(game, "finish", **pools))
            eventually(lambda: ann.state(game)["offer"] is None, seconds=900)
            return ann.state(game)

        assert not state_after_offer(pools=[small_ring])["over"]
        assert state_after_offer()["winners"] == [1]
