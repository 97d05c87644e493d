"""The classic engine's weights: its priors', which share a file with the playouts'."""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kropki.engine.classic.priors import Priors
from kropki.engine.eval.network_weights import FOLDER
from kropki.engine.playouts.playout import Policy
from kropki.engine.playouts.weights import fill_policy
from kropki.engine.record import Float32s


class ClassicWeights(NamedTuple):
    priors: Priors
    policy: Policy
    logits: Float32s
    """The policy before rounding, with one number for all mirror images of a pattern."""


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
