"""The files of the priors and playouts."""

import numpy as np

from kropki.engine.classic.weights import (
    pack_classic_weights,
    shipped_classic_weights,
)
from kropki.engine.eval.network_weights import FOLDER
from kropki.engine.playouts.weights import family_of
from kropki.rules.ruleset import RULE_SETS


def test_each_rule_set_has_the_weights_of_its_way_of_scoring():
    assert {name: family_of(rules) for name, rules in RULE_SETS.items()} == {
        "paper": "paper",
        "paper-captures": "sport",
        "sport": "sport",
        "territory": "territory",
    }


def test_weights_are_written_as_they_were_released(tmp_path):
    (tmp_path / "w.npz").write_bytes(pack_classic_weights(shipped_classic_weights("sport")))

    with np.load(tmp_path / "w.npz") as written, np.load(FOLDER / "sport.npz") as released:
        np.testing.assert_equal(dict(written), dict(released))
