"""The computer's seats."""

import psutil
import pytest

from tests.running import RunningServer, eventually
from tests.server.helpers import MINUTES, Person, ok, points_of, refusal, seat_together
from tests.server.puppet import AGREEABLE_LEVEL, PATIENT_LEVEL


def against(level):
    return [{}, {"kind": "computer", "level": level}]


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


def test_undo_takes_back_the_reply_and_ones_own_move(ann):
    game = ann.create(seats=against(1), clock=MINUTES)
    ok(ann.move(game, 0, 0, 0))
    wait_for_moves(ann, game, 2)

    assert ok(ann.act(game, "takeback", number=2))["number"] == 0


def test_undo_works_while_it_thinks_and_the_old_thought_is_dropped(server, ann):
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


@pytest.mark.parametrize(("level", "over"), [(AGREEABLE_LEVEL, True), (2, False)])
def test_it_answers_an_offer_to_finish(ann, level, over):
    game = ann.create(seats=against(level))

    ok(ann.act(game, "finish"))

    eventually(lambda: ann.state(game)["offer"] is None)
    assert ann.state(game)["over"] == over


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


def test_a_restarted_server_takes_up_the_thought_unasked(own_server):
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
