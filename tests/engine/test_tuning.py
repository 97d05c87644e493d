"""The weights can be made again."""

from random import Random

import numpy as np

from kropki.engine.eval.classic_weights import read_weights, weights_for
from kropki.engine.eval.patterns import THREAT_WEIGHTS, shared_weights
from kropki.rules.referee import Referee
from kropki.training.classic.__main__ import main
from kropki.training.classic.playouts import improve_playouts
from kropki.training.classic.priors import examples_from, fit_priors, fresh_priors
from kropki.training.classic.selfplay import play_lessons, random_start


def test_priors_learn_the_choices_of_the_search():
    lessons = play_lessons("sport", weights_for("sport"), 30, Random(0))
    examples, random = examples_from([next(lessons), next(lessons)]), np.random.default_rng(0)
    priors = fresh_priors(random)
    first, _ = fit_priors(priors, examples, 1, random)
    last, _ = fit_priors(priors, examples, 8, random)

    assert last < first - 0.5


def test_a_round_writes_weights_that_the_engine_reads(tmp_path):
    main(["sport", str(tmp_path / "new.npz"), "--rounds", "1", "--seconds", "1e-9"])

    assert read_weights(tmp_path / "new.npz").priors.outputs.any()
    assert [path.name for path in tmp_path.iterdir()] == ["new.npz"]


def test_playouts_learn_to_capture():
    random, shared = Random(0), shared_weights()
    logits = np.zeros(shared.max() + 1, np.float32)
    starts = [Referee(random_start("sport", random)) for _ in range(5)]
    for _ in range(10):
        improve_playouts(logits, starts, 1e-9, 0.04, random)

    assert logits[shared[THREAT_WEIGHTS + 2 : THREAT_WEIGHTS + 5]].mean() > 0.2
