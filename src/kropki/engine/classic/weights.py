"""The weights of the priors and playouts, made by `training.classic`: a file for each scoring."""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kropki.engine.classic.patterns import NUMBERS, shared_weights
from kropki.engine.classic.playout import LOGIT_STEP, Policy
from kropki.engine.classic.priors import Priors
from kropki.engine.eval.network_weights import FOLDER
from kropki.engine.record import Float32s
from kropki.rules.ruleset import Rules

FAMILIES = ("paper", "sport", "territory")


class ClassicWeights(NamedTuple):
    priors: Priors
    policy: Policy
    logits: Float32s
    """The policy before rounding, with one number for all mirror images of a pattern."""


def family_of(rules: Rules) -> str:
    """The rule set whose weights serve these rules."""
    return "paper" if rules.scoring == "area" else "territory" if rules.pools else "sport"


@cache
def shipped_classic_weights(family: str) -> ClassicWeights:
    return read_classic_weights(FOLDER / f"{family}.npz")


def read_classic_weights(path: Path) -> ClassicWeights:
    priors, policy = Priors(), Policy()
    with np.load(path) as stored:
        priors.inputs[:], priors.outputs[:] = stored["inputs"], stored["outputs"]
        logits = stored["logits"].astype(np.float32)
    fill_policy(policy, logits)
    return ClassicWeights(priors, policy, logits)


def pack_classic_weights(weights: ClassicWeights) -> bytes:
    file, arrays = io.BytesIO(), (weights.priors.inputs, weights.priors.outputs, weights.logits)
    inputs, outputs, logits = (array.astype(np.float16) for array in arrays)
    np.savez_compressed(file, inputs=inputs, outputs=outputs, logits=logits)
    return file.getvalue()


def fill_policy(policy: Policy, logits: Float32s) -> None:
    policy.numbers[:] = NUMBERS
    steps = np.clip(np.rint(logits / LOGIT_STEP) + 128, 0, 255)
    policy.logits[:] = steps.astype(np.uint8)[shared_weights()]
