"""What the page asks before a move."""

from tests.app.helpers import CAPTURE, RING, play, refusal


def test_a_draft_suggests_a_circuit_shows_it_and_changes_nothing(ann):
    game = ann.create(rules="territory")
    play(game, [ann], CAPTURE[:-1])
    before = ann.state(game)

    (suggested,) = ann.draft(game, point=[1, 2])["suggested"]
    drawn = ann.draft(game, point=[1, 2], circuits=[suggested])

    assert sorted(suggested) == sorted(RING)
    assert (drawn["rings"], drawn["suggested"]) == ([0, [suggested]], [])
    assert refusal(ann.draft, game, point=[1, 2], circuits=[RING[:3]]) == "circuit_jumps"
    assert ann.state(game) == before


def test_grounding_costs_what_it_said(ann):
    game = ann.create(rules="sport")
    play(game, [ann], [(2, 2), (0, 0)])

    cost = ann.grounding(game)
    ended = ann.act(game, "ground", number=2)

    assert cost == {"scores": [0, 1], "winners": [1], "loose": [[2, 2]], "freed": 0}
    assert [player["score"] for player in ended["players"]] == cost["scores"]
    assert refusal(ann.grounding, ann.create()) == "no_grounding"


def test_a_count_proposes_pools_and_takes_others(ann):
    game = ann.create(rules="territory")
    play(game, [ann], CAPTURE)

    proposed = ann.count(game)

    assert (proposed["scores"], proposed["pools"][0]["player"]) == ([1, 0], 0)
    assert ann.count(game, pools=[])["scores"] == [0, 0]
    assert refusal(ann.count, game, pools=[[]]) == "circuit_too_short"
    assert not ann.state(game)["over"]
