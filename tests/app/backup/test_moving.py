"""Games and progress go from one host to another, and back. A second person stands for a host."""

import json

import pytest

from kropki.app.backup import backups
from kropki.app.backup.games import translate_id
from kropki.app.games import actions
from tests.app.backup.helpers import FIXTURE, export, restore
from tests.app.helpers import (
    CAPTURE,
    MINUTES,
    against,
    play,
    points_of,
    refusal,
    seat_together,
)


def lines(person):
    return sorted(points_of(person.state(game)) for game in person.games())


def begun(person, count=3, **settings):
    game = person.create(**settings)
    play(game, [person], CAPTURE[:count])
    return game


def test_the_first_formats_file_imports_whole_and_is_exported_as_it_was(ann):
    """The fixture is never to be made anew."""
    assert restore(ann, FIXTURE.read_bytes()) == {"added": 6, "exercises": 3}

    states = [ann.state(game) for game in ann.games()]
    assert [(s["rules"], s["number"], s["ending"]) for s in states] == [
        ("paper", 1, "abandoned"),
        ("territory", 3, None),
        ("paper", 9, "full"),
        ("sport", 8, "resign"),
        ("paper", 4, None),
        ("paper", 7, None),
    ]
    assert [player["score"] for player in states[-1]["players"]] == [2, 0]
    assert ann.profile["name"] == "Żaneta"
    again, first = (json.loads(file) for file in (export(ann), FIXTURE.read_bytes()))
    for backup in (again, first):
        backup["games"].sort(key=lambda game: game["id"])
    assert {field: again[field] for field in first} == first


def test_importing_again_or_at_home_changes_nothing(host, ann, bob, cat):
    restore(ann, FIXTURE.read_bytes())
    play(seat_together(ann, cat, rated=True), [ann, cat], CAPTURE)
    file = export(ann)
    restore(bob, file)
    bobs = export(bob)

    for person, content in ((bob, file), (ann, file), (ann, bobs)):
        assert restore(person, content) == {"known": 7}

    assert (export(ann), export(bob)) == (file, bobs)


def test_a_game_against_the_computer_goes_on_with_its_clock_which_waits_for_a_move(host, ann, bob):
    game = ann.create(seats=against(4), clock=MINUTES)
    ann.move(game, 0, 0, 0)
    host.skip(100)
    ann.move(game, 2, 1, 0)

    restore(bob, export(ann))
    host.skip(10_000)
    host.restart()

    (copy,) = bob.games()
    assert bob.state(copy)["time_left"][0] == 505
    bob.move(copy, 4, 2, 0)
    assert (bob.state(copy)["number"], bob.state(copy)["seats"][1]["level"]) == (6, 4)


def test_moves_made_elsewhere_come_back_to_the_same_game_and_its_open_page(ann, bob):
    game = begun(ann)
    old = export(ann)
    restore(bob, old)
    play(bob.games()[0], [bob], CAPTURE[3:], first=3)

    with ann.watching(game) as page:
        assert restore(ann, export(bob)) == {"continued": 1}
        assert len(page.moves) == 7

    assert restore(ann, old) == restore(bob, old) == {"known": 1}
    assert lines(ann) == lines(bob) == [CAPTURE]


def test_a_game_that_went_on_in_two_ways_is_kept_both_ways_and_copied_only_once(ann, bob):
    game = begun(ann, 1)
    restore(bob, export(ann))
    (copy,) = bob.games()
    ann.move(game, 1, 3, 3)
    bob.move(copy, 1, 4, 4)

    assert restore(ann, export(bob)) == {"added": 1}
    bob.move(copy, 2, 2, 2)
    assert restore(ann, export(bob)) == {"continued": 1}

    assert lines(ann) == [[(1, 0), (3, 3)], [(1, 0), (4, 4), (2, 2)]]
    for _ in range(2):
        counts = restore(bob, export(ann)), restore(ann, export(bob))
    assert [set(count) for count in counts] == [{"known"}] * 2


def test_an_older_backup_undoes_no_takeback_or_new_name(host, ann):
    host.call(host.people.rename, ann.id, "Ann")
    undone = begun(ann)
    file = export(ann)
    ann.act(undone, "takeback", number=3)
    host.call(host.people.rename, ann.id, "Anna")

    assert restore(ann, file) == {"known": 1}

    assert (lines(ann), ann.profile["name"]) == ([CAPTURE[:2]], "Anna")


def test_a_backup_brings_a_deleted_game_back_once(ann):
    begun(ann)
    file, before = export(ann), lines(ann)
    for _ in range(2):
        ann.act(ann.games()[0], "delete")

        assert (restore(ann, file), restore(ann, file)) == ({"added": 1}, {"known": 1})

        assert lines(ann) == before


def test_a_rated_game_with_a_friend_arrives_private_and_unrated_and_as_ones_own(
    host, ann, bob, cat
):
    game = seat_together(ann, bob, rated=True, public=True)
    play(game, [ann, bob], CAPTURE)
    ann.act(game, "chat", text="a secret")
    file = export(ann)

    restore(cat, file)

    (copy,) = cat.games()
    state = cat.act(copy, "resign", seat=1)
    assert (state["rated"], state["public"]) == (False, False)
    assert [(seat["name"], seat["visitor"]) for seat in state["seats"]] == [
        ("Ann", cat.id),
        ("Bob", cat.id),
    ]
    assert ann.games() == bob.games() == [game]
    assert host.call(host.people.ranking, 10) == []
    assert not any(text.encode() in file for text in ("a secret", game, ann.id, bob.id))


@pytest.mark.parametrize("rated", [True, False])
def test_an_edited_file_cannot_move_at_a_table_with_others_or_at_a_strangers(ann, bob, cat, rated):
    shared, alone = seat_together(ann, bob, rated=rated), ann.create()
    forged = json.loads(export(ann))
    for game in forged["games"]:
        game["record"]["moves"] = [{"player": 1, "action": "resign"}]
    (of_shared,) = (g for g in forged["games"] if g["id"] == translate_id(shared, ann.id))
    aimed = [
        game | {"id": translate_id(translate_id(game["id"], ann.id), cat.id)}
        for game in forged["games"]
    ]

    assert restore(ann, forged | {"games": [of_shared]}) == {"added": 1}
    assert restore(cat, forged | {"games": aimed}) == {"added": 2}

    assert ann.state(shared)["number"] == ann.state(alone)["number"] == 0
    assert (bob.games(), len(ann.games()), bob.profile["rating"]) == ([shared], 3, None)


def test_progress_is_merged_and_a_mistake_can_be_solved_without_its_review(host, ann):
    host.call(host.app.progress.solve, ann.id, "lesson:own")
    backup = json.loads(FIXTURE.read_bytes()) | {"games": []}
    restore(ann, backup)
    (mistake,) = ann.call(host.app.progress.exercises, "mistake:")
    _, key, depth = mistake["name"].split(":")

    assert len(ann.call(host.app.mistakes.position, key, int(depth))["moves"]) == int(depth)
    assert host.call(host.learning.review, key).state == "null"
    assert (mistake["solved"], mistake["about"]["player"]) == (False, 1)
    backup["mistakes"][0]["puzzles"][0]["solved"] = True
    assert restore(ann, backup) == {"exercises": 1}
    restore(ann, FIXTURE.read_bytes())
    assert [entry["solved"] for entry in ann.call(host.app.progress.exercises)] == [True] * 4


def test_what_one_file_cannot_hold_is_saved_in_parts_that_each_import(ann, bob, monkeypatch):
    restore(ann, FIXTURE.read_bytes())
    monkeypatch.setattr(backups, "MAX_FILE_BYTES", 1500)
    sizes, after = [], ""

    while after is not None:
        part = ann.call(ann.app.backups.export, after)
        assert "known" not in restore(bob, part["file"].encode())
        sizes.append(len(part["file"].encode()))
        after = part["next"]

    assert len(sizes) > 2
    assert max(sizes) <= 1500
    assert lines(bob) == lines(ann)
    assert len(bob.call(bob.app.progress.exercises)) == 3


def test_an_import_stops_at_the_limit_of_unfinished_games(ann, monkeypatch):
    monkeypatch.setattr(actions, "MAX_UNFINISHED_TABLES", 2)

    assert refusal(restore, ann, FIXTURE.read_bytes()) == "too_many_tables"

    assert sum(not ann.state(game)["over"] for game in ann.games()) == 2


def test_a_damaged_game_is_left_out_of_a_backup_and_comes_back_from_an_older_one(
    host, ann, monkeypatch
):
    damaged, _ = begun(ann), begun(ann, 2)
    file, load = export(ann), host.games.load

    async def load_damaged(game):
        stored = await load(game)
        return (stored[0], [{}, *stored[1][1:]]) if game == damaged else stored

    monkeypatch.setattr(host.games, "load", load_damaged)
    host.restart()

    answer = ann.call(ann.app.backups.export)
    assert (answer["damaged"], len(json.loads(answer["file"])["games"])) == (1, 1)
    assert restore(ann, file) == {"added": 1, "known": 1}
