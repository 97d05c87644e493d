"""The playouts' weights, made by `training.classic`: a file for each way of scoring."""

from functools import cache

import numpy as np

from kropki.engine.eval.network_weights import FOLDER
from kropki.engine.playouts.patterns import NUMBERS, shared_weights
from kropki.engine.playouts.playout import LOGIT_STEP, Policy
from kropki.engine.record import Float32s
from kropki.rules.ruleset import Rules

FAMILIES = ("paper", "sport", "territory")


def family_of(rules: Rules) -> str:
    """The rule set whose weights serve these rules."""
    return "paper" if rules.scoring == "area" else "territory" if rules.pools else "sport"


@cache
def shipped_policy(family: str) -> Policy:
    policy = Policy()
    with np.load(FOLDER / f"{family}.npz") as stored:
        fill_policy(policy, stored["logits"].astype(np.float32))
    return policy


def fill_policy(policy: Policy, logits: Float32s) -> None:
    policy.numbers[:] = NUMBERS
    steps = np.clip(np.rint(logits / LOGIT_STEP) + 128, 0, 255)
    policy.logits[:] = steps.astype(np.uint8)[shared_weights()]
