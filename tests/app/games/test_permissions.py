"""Each action, at a moment when a player may take it, is refused to everyone else."""

from typing import get_args

import pytest

from kropki.app.games.table.presence import CLAIM_AFTER
from kropki.app.games.table.requests import Action
from tests.app.helpers import (
    FRIENDS,
    Person,
    leave_the_page,
    refusal,
    seat_together,
)

OPEN = {
    "invite": {},
    "leave": {},
    "delete": {},
    "computer": {"seat": 1},
}
LIVE = {
    "pass": {"number": 2},
    "ground": {"number": 2},
    "resign": {"seat": 0},
    "finish": {},
    "takeback": {"number": 2},
}
ANSWERS = ("accept", "decline")


def check_only_players_may(host, player, game, attempt):
    """Neither a stranger may, nor a spectator who watches and has talked."""
    spectator = Person(host)
    spectator.act(game, "chat", text="hello")
    with spectator.watching(game):
        before = player.state(game)
        for outsider in (Person(host), spectator):
            assert refusal(attempt, outsider) in ("no_seat", "host_only")
        assert player.state(game) == before
    attempt(player)


def begun(ann, bob, **settings):
    game = seat_together(ann, bob, **{"rules": "sport", "passing": True} | settings)
    ann.move(game, 0, 0, 0)
    bob.move(game, 1, 1, 1)
    return game


def test_no_action_is_left_out_here():
    models = get_args(get_args(Action)[0])
    actions = {name for m in models for name in get_args(m.model_fields["action"].annotation)}

    assert actions == {*OPEN, *LIVE, *ANSWERS, "claim", "rematch", "join", "chat"}


@pytest.mark.parametrize("action", OPEN)
def test_before_the_start(host, ann, action):
    game = ann.create(seats=FRIENDS)
    check_only_players_may(host, ann, game, lambda who: who.act(game, action, **OPEN[action]))


@pytest.mark.parametrize("action", LIVE)
def test_in_play(host, ann, bob, action):
    game = begun(ann, bob)
    check_only_players_may(host, ann, game, lambda who: who.act(game, action, **LIVE[action]))


def test_a_dot(host, ann, bob):
    game = begun(ann, bob)
    check_only_players_may(host, ann, game, lambda who: who.move(game, 2, 3, 3))


@pytest.mark.parametrize("action", ANSWERS)
def test_answering_an_offer(host, ann, bob, action):
    game = begun(ann, bob)
    offer = bob.act(game, "finish")["offer"]["number"]
    check_only_players_may(host, ann, game, lambda who: who.act(game, action, offer=offer))


@pytest.mark.parametrize("action", ["claim", "computer"])
def test_when_a_rival_is_away(host, ann, bob, action):
    game = begun(ann, bob)
    with ann.watching(game) as page:
        leave_the_page(bob, game)
        assert page.view["claim_in"][1] is not None
        host.skip(CLAIM_AFTER)
        check_only_players_may(host, ann, game, lambda who: who.act(game, action, seat=1))


def test_a_rematch(host, ann, bob):
    game = begun(ann, bob)
    bob.act(game, "resign", seat=1)
    check_only_players_may(host, ann, game, lambda who: who.act(game, "rematch"))


@pytest.mark.parametrize(
    ("question", "rules", "body"),
    [
        ("draft", "territory", {"point": [3, 3]}),
        ("count", "territory", {}),
        ("grounding", "sport", {}),
        ("hint", "sport", {}),
    ],
)
def test_the_pages_questions(host, ann, bob, question, rules, body):
    game = begun(ann, bob, rules=rules)
    check_only_players_may(host, ann, game, lambda who: getattr(who, question)(game, **body))


def test_joining_needs_this_tables_invitation_and_a_free_seat(ann, bob, cat):
    game, other = ann.create(seats=FRIENDS), ann.create(seats=FRIENDS)
    right, wrong = (ann.act(table, "invite")["invitation"] for table in (game, other))

    with cat.watching(game):
        assert refusal(cat.act, game, "join") == "bad_invitation"
    assert refusal(cat.act, game, "join", invitation=wrong) == "bad_invitation"
    assert bob.act(game, "join", invitation=right)["status"] == "live"
    assert refusal(cat.act, game, "join", invitation=right) == "table_full"


def test_a_guest_has_no_power_over_the_hosts_seat_or_table(ann, bob):
    game = ann.create(seats=[*FRIENDS, {"kind": "invited"}], public=True)
    bob.act(game, "join")

    assert refusal(bob.act, game, "delete") == "host_only"
    assert refusal(bob.act, game, "computer", seat=2) == "host_only"
    assert refusal(bob.act, game, "resign", seat=0) == "not_your_seat"
