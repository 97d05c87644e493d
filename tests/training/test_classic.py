"""The classic engine's weights can be made again."""

import math
from random import Random

import numpy as np
import pytest

from kropki.engine.classic.priors import Priors
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.classic.weights import read_classic_weights, shipped_classic_weights
from kropki.engine.playouts.patterns import THREAT_WEIGHTS, shared_weights
from kropki.engine.search.mcts import Limit
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.training.classic.__main__ import main
from kropki.training.classic.playouts import improve_playouts
from kropki.training.classic.priors import fit_priors, randomise, sample_of
from kropki.training.openings import random_start


def samples_of_a_game(random):
    search, referee = ClassicSearch(1, random), Referee(random_start("sport", 11, random))
    for _ in range(60):
        search.think(referee, Limit(math.inf, 30), thorough=True)
        yield sample_of(search)
        referee.play(Move(referee.sheet.point(int(search.tree.cell[search.ranked()[0]]))))


def test_priors_learn_the_choices_of_the_search():
    random, generator, priors = Random(0), np.random.default_rng(0), Priors()
    samples = [sample for _ in range(4) for sample in samples_of_a_game(random)]
    random.shuffle(samples)
    randomise(priors, generator)

    before = fit_priors(priors, samples, 0, generator)

    assert fit_priors(priors, samples, 12, generator) < before - 0.5


def test_playouts_learn_to_capture():
    random, shared = Random(0), shared_weights()
    logits = np.zeros(shared.max() + 1, np.float32)
    starts = [Referee(random_start("sport", 14, random)) for _ in range(5)]
    for _ in range(10):
        improve_playouts(logits, starts, 1e-9, random)

    assert logits[shared[THREAT_WEIGHTS + 2 : THREAT_WEIGHTS + 5]].mean() > 0.2


@pytest.fixture
def small_sheets(monkeypatch):
    monkeypatch.setattr("kropki.training.classic.__main__.SIZES", [7])


def test_a_fresh_start_owes_nothing_to_the_shipped_weights(small_sheets, tmp_path):
    main(["territory", str(tmp_path / "new.npz"), "--fresh", "--rounds", "1", "--seconds", "1e-9"])
    new, shipped = read_classic_weights(tmp_path / "new.npz"), shipped_classic_weights("territory")

    assert 0 < np.abs(new.logits).max() < 0.1
    assert abs(np.corrcoef(new.priors.inputs.ravel(), shipped.priors.inputs.ravel())[0, 1]) < 0.2


def test_a_round_changes_the_shipped_weights_a_little(small_sheets, tmp_path, capsys):
    """tests/compatibility runs the whole command, under its first name."""
    main(["sport", str(tmp_path / "new.npz"), "--rounds", "1", "--seconds", "1e-9"])

    assert capsys.readouterr().err.startswith("round 1: 1 games in all")
    assert [path.name for path in tmp_path.iterdir()] == ["new.npz"]
    new, shipped = read_classic_weights(tmp_path / "new.npz"), shipped_classic_weights("sport")
    assert 0.01 < np.abs(new.logits - shipped.logits).max() < 0.1
    assert 0.001 < np.abs(new.priors.inputs - shipped.priors.inputs).max() < 0.3
