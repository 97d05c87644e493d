"""Live analysis shares the engine's processes with games, and a shared server rations it."""

from concurrent.futures import ThreadPoolExecutor

from tests.app.helpers import against
from tests.running import eventually
from tests.server.helpers import Person, QuickServer, ok, refusal
from tests.server.test_computers import wait_for_moves

TWO_SLICES = {"ANALYSIS_SECONDS": "rates.Rate(1e-6, 1.3)"}


def analyse(person, question=b""):
    return person.post("/page/study/analysis?done=9", content=question)


def interrupted_by(event, server, person):
    """The status of a slice that never ends by itself."""
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(analyse, person, b"patient")
        eventually(lambda: next(server.folder.glob("*.analysing"), None)).unlink()
        event()
        return ok(running.result())["status"]


def test_a_slice_is_stopped_in_its_process_by_the_next(server, ann):
    def step_on():
        assert ok(analyse(ann))["status"] == "found"

    assert interrupted_by(step_on, server, ann) == "replaced"


def test_a_shared_server_rations_each_visitor_but_not_for_making_way(new_database, tmp_path):
    shared = "--public-url", "https://dots.example"
    with QuickServer(new_database("sqlite"), tmp_path, *shared, rates=TWO_SLICES) as server:
        ann, bob = Person(server), Person(server)
        game = bob.create(seats=against(2))

        assert interrupted_by(lambda: ok(bob.move(game, 0, 0, 0)), server, ann) == "waiting"
        wait_for_moves(bob, game, 2)
        for _ in range(2):
            eventually(lambda: ok(analyse(ann))["status"] == "found")
        assert refusal(analyse(ann)) == (429, "too_fast")
        assert ok(analyse(bob))["status"] == "found"


def test_a_server_for_one_computer_rations_nothing(server, ann):
    assert all(analyse(ann).is_success for _ in range(210))
