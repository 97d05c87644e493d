"""The learned numbers, which `tuning` makes: one file for each way of scoring."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kropki.engine.eval.patterns import NUMBERS, shared_weights
from kropki.engine.eval.playout import LOGIT_STEP, POLICY, Policy
from kropki.engine.eval.priors import PRIORS, Priors
from kropki.engine.jit import new_record
from kropki.rules.ruleset import Rules

FOLDER = Path(__file__).parent.parent / "data"
FAMILIES = ("paper", "sport", "territory")


class Weights(NamedTuple):
    priors: Priors
    policy: Policy


def family_of(rules: Rules) -> str:
    """The rule set whose weights serve these rules."""
    return "paper" if rules.scoring == "area" else "territory" if rules.pools else "sport"


@cache
def weights_for(family: str) -> Weights:
    return read_weights(FOLDER / f"{family}.npz")


def read_weights(path: Path) -> Weights:
    priors, policy = new_record(PRIORS), new_record(POLICY)
    with np.load(path) as stored:
        priors.inputs[:], priors.outputs[:] = stored["inputs"], stored["outputs"]
        fill_policy(policy, stored["logits"].astype(np.float32), shared_weights())
    return Weights(priors, policy)


def fill_policy(policy: Policy, logits: NDArray[np.float32], shared: NDArray[np.intp]) -> None:
    policy.numbers[:] = NUMBERS
    steps = np.clip(np.rint(logits / LOGIT_STEP) + 128, 0, 255)
    policy.logits[:] = steps.astype(np.uint8)[shared]
