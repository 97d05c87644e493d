"""Start dots, names, playing again, and requests that arrive twice."""

from datetime import date

import pytest

from kropki.app.errors import RefusedError
from kropki.rules.errors import SettingsError
from tests.app.helpers import (
    CAPTURE,
    FRIENDS,
    MINUTES,
    play,
    refusal,
    seat_together,
)
from tests.app.host import AGREEABLE_LEVEL

SETUP = [{"player": 0, "point": [1, 1]}, {"player": 1, "point": [3, 2]}]


def resigned(person, game):
    person.act(game, "resign", seat=0)
    return game


def rematch(person, game, **more):
    return person.act(game, "rematch", **more)["rematch"]


@pytest.mark.parametrize("setup", [SETUP, [[0, [1, 1]], [1, [3, 2]]]])
def test_a_game_starts_from_its_setup(ann, setup):
    game = ann.create(setup=setup)

    assert ann.state(game)["setup"] == SETUP
    assert refusal(ann.move, game, 0, 3, 2) == "taken"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"setup": [[0, [9, 1]]]}, "off the sheet"),
        ({"setup": [[0, [1, 1]], [1, [1, 1]]]}, "2-4"),
        ({"setup": [[2, [1, 1]]]}, "player"),
        ({"setup": SETUP, "seats": FRIENDS, "rated": True}, "no handicap"),
        ({"seats": [{"handicap": 9}, {}]}, "sheet"),
    ],
)
def test_bad_start_dots_are_refused_with_their_cause(ann, settings, cause):
    with pytest.raises((SettingsError, RefusedError), match=cause):
        ann.create(**settings)


def test_a_handicap_stays_with_its_player_in_a_rematch(ann, bob):
    seats = [{"name": "Ann"}, {"kind": "invited", "handicap": 4}]
    game = seat_together(ann, bob, width=13, height=11, seats=seats)
    setup = ann.state(game)["setup"]

    again = ann.state(rematch(ann, resigned(ann, game)))

    assert [dot["player"] for dot in setup] == [1] * 4
    assert (again["setup"], again["seats"][1]["name"]) == (setup, "Bob")


def test_play_again_works_every_time_and_once_for_a_double_press(ann):
    game = resigned(ann, ann.create())
    first = rematch(ann, game)
    assert rematch(ann, game) == first

    ann.move(first, 0, 0, 0)
    second = rematch(ann, game)
    ann.act(second, "delete")
    third = rematch(ann, game)

    assert len({first, second, third}) == 3
    assert (ann.state(third)["status"], ann.state(third)["number"]) == ("live", 0)


def test_random_crosses_are_laid_out_anew(ann):
    games = [ann.create(width=39, height=32, rules="sport", opening="random-crosses")]
    for _ in range(3):
        games.append(rematch(ann, resigned(ann, games[-1])))

    assert len({str(ann.state(game)["setup"]) for game in games}) > 1


def test_a_rematch_can_raise_the_computers_level(ann):
    game = resigned(ann, ann.create(seats=[{}, {"kind": "computer", "level": 1}]))

    seat = ann.state(rematch(ann, game, level=2))["seats"][1]

    assert (seat["level"], seat["name"]) == (2, "Computer, level 2")


@pytest.mark.parametrize("ending", [{"action": "delete"}, {"action": "computer", "seat": 0}])
def test_a_rival_can_ask_anew_for_a_rematch_that_is_gone(ann, bob, ending):
    game = resigned(ann, seat_together(ann, bob))
    gone = rematch(ann, game)
    ann.act(gone, **ending)

    again = rematch(bob, game)

    assert rematch(ann, game) == again != gone
    assert bob.state(again)["status"] == "live"


def test_a_declined_rematch_frees_its_seat_and_can_be_asked_for_anew(ann, bob, cat):
    game = resigned(ann, seat_together(ann, bob))
    declined = rematch(ann, game)
    assert refusal(cat.act, declined, "leave") == "no_seat"

    bob.act(declined, "leave")

    assert rematch(bob, game) != declined
    cat.act(declined, "join", invitation=ann.act(declined, "invite")["invitation"])
    assert ann.state(declined)["status"] == "live"


def test_a_request_that_arrives_again_is_carried_out_once(ann):
    game = ann.create(key="K" * 22)
    ann.move(game, 0, 1, 1, key="move")
    ann.act(game, "takeback", number=1)

    assert ann.create(key="K" * 22) == game
    assert ann.move(game, 0, 1, 1, key="move")["number"] == 0
    assert ann.games() == [game]


def test_finishing_a_position_that_is_gone_is_refused(ann):
    game = ann.create()
    ann.move(game, 0, 0, 0)

    assert refusal(ann.act, game, "finish", number=0) == "number_used"
    assert ann.act(game, "finish", number=1)["ending"] == "finish"


def test_names_are_trimmed_and_computers_told_apart(ann):
    computer = {"kind": "computer", "level": AGREEABLE_LEVEL}
    game = ann.create(seats=[{"name": " \u200b "}, {"name": " Ola "}, computer, computer])

    names = [player["name"] for player in ann.state(game)["players"]]

    assert names == ["Blue", "Ola", "Computer, level 1", "Computer, level 1 (Orange)"]


def test_an_invitation_with_a_full_stop_is_refused_in_words(ann, bob):
    game = ann.create(seats=FRIENDS)
    invitation = ann.act(game, "invite")["invitation"]

    assert refusal(bob.act, game, "join", invitation=f"{invitation}.") == "bad_invitation"


def test_a_rated_player_keeps_their_seats_name_and_sees_the_change(ann, bob):
    game = seat_together(ann, bob, rated=True)
    play(game, [ann, bob], CAPTURE[:2])

    with ann.watching(resigned(ann, game)) as page:
        changes = page.view["ratings"]

    assert [person.profile["name"] for person in (ann, bob)] == ["Ann", "Bob"]
    assert changes == [[1000, round(person.profile["rating"])] for person in (ann, bob)]


def test_a_saved_game_has_its_date_its_clock_and_a_telling_name(ann):
    game = ann.create(seats=[{"name": 'Ola "/../'}, {"name": "Иван"}], clock=MINUTES)

    content, name = ann.export(game, "sgf")

    day = date.fromtimestamp(ann.host.clock.unix_time())
    assert f"DT[{day}]TM[600]OT[5]" in content.decode()
    assert name == f"kropki-{day}-Ola-Иван"
