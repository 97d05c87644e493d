"""What a table or a visitor may hold. The limits are lowered, as they take long to reach."""

from kropki.app.games import actions, room, table_service
from kropki.app.games.room import Watcher
from kropki.app.games.table import chat
from tests.app.helpers import (
    CAPTURE,
    FRIENDS,
    RING,
    play,
    refusal,
    seat_together,
)


def test_spectators_cannot_use_up_the_players_chat(monkeypatch, ann, cat):
    monkeypatch.setattr(chat, "MAX_CHAT_LINES", 3)
    game = ann.create()
    for _ in range(3):
        cat.act(game, "chat", text="hi")

    assert refusal(cat.act, game, "chat", text="hi") == "chat_full"
    ann.act(game, "chat", text="hi")


def test_ending_a_game_makes_room_for_another(monkeypatch, ann, bob):
    monkeypatch.setattr(actions, "MAX_UNFINISHED_TABLES", 2)
    game, _ = ann.create(), ann.create()
    inviting = bob.create(seats=FRIENDS, public=True)

    assert refusal(ann.create) == refusal(ann.act, inviting, "join") == "too_many_tables"
    ann.act(game, "finish")
    assert ann.act(inviting, "join")["status"] == "live"


def test_past_its_limit_of_events_a_table_can_still_be_played_to_its_end(monkeypatch, ann):
    monkeypatch.setattr(table_service, "MAX_TABLE_EVENTS", 4)
    game = ann.create()
    for _ in range(2):
        ann.move(game, 0, 0, 0)
        ann.act(game, "takeback", number=1)

    ann.move(game, 0, 0, 0)
    assert refusal(ann.act, game, "takeback", number=1) == "table_worn_out"
    assert ann.act(game, "finish")["over"]


def test_circuits_count_even_when_they_are_taken_back(monkeypatch, ann):
    monkeypatch.setattr(table_service, "MAX_CIRCUIT_DOTS", 7)
    game = ann.create(lines="by-hand")
    play(game, [ann], CAPTURE[:-1])
    ann.move(game, 6, 1, 2, circuits=[RING])
    ann.act(game, "takeback", number=7)

    assert refusal(ann.move, game, 6, 1, 2, circuits=[RING]) == "too_many_lines"
    assert ann.move(game, 6, 1, 2)["number"] == 7


def test_a_table_full_of_spectators_still_admits_the_players(monkeypatch, host, ann, bob):
    monkeypatch.setattr(room, "MAX_SPECTATORS", 2)
    game = seat_together(ann, bob)

    def watch(visitor):
        return host.call(host.app.tables.watch, game, Watcher(visitor))

    watch("first")
    watch("second")
    assert refusal(watch, "third") == "too_many_sockets"
    assert watch(bob.id).here == {"first", "second", bob.id}
