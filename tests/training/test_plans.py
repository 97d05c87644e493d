"""The rings that training's rivals lay."""

from random import Random

import pytest

from kropki import Game, Move
from kropki.training.plans import random_plan


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_that_nobody_disturbs_encloses_the_middle(seed):
    random = Random(seed)
    width, height = random.randint(5, 20), random.randint(5, 20)
    plan, middle = random_plan(width, height, random), (width // 2, height // 2)
    game = Game(width, height, "sport", passing=True, opening="empty")
    game.play(plan[0])
    for answer, point in zip([middle] + [Move(action="pass")] * len(plan), plan[1:], strict=False):
        game.play(answer)
        game.play(point)

    assert game.captured == [1, 0]
