"""The trainer's own gradient of pooling along paths."""

import numpy as np
import pytest

from tests.helpers import need_extra


def test_a_value_goes_round_a_wall_and_its_gradient_comes_back_the_same_way():
    need_extra("train", "jax")
    import jax

    from kropki.training.model import WALL, _follow_paths

    values = np.array([[9, 0, 0], [0, 0, 0], [0, 0, 0]], np.float32)[..., None, None]
    costs = np.array([[1, WALL, 1], [1, WALL, 1], [1, 2, 1]], np.float32)[..., None, None]

    def top_right(values, costs):
        return _follow_paths(values, costs)[0, 2, 0, 0]

    reached, (by_value, by_cost) = jax.value_and_grad(top_right, (0, 1))(values, costs)

    assert reached == pytest.approx(2)
    assert by_value.squeeze().tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert by_cost.squeeze().tolist() == [[0, 0, -1], [-1, 0, -1], [-1, -1, -1]]
