"""The network's shape, which the compiled network and the trainer's share.

Each point's planes and perils are summed into a *trunk* of 32 numbers. A *block* narrows it to 16
by one 3×3 convolution, lets each loose string share the largest of the first 8, and adds a second
convolution of that to the trunk. The *head* reads the last trunk point by point, so any sheet fits.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Parameters: TypeAlias = dict[str, NDArray[np.float32]]

PLANES, TRUNK, MIDDLE, SHARED, OUTPUTS = 64, 32, 16, 8, 8
PERILS, MOST_PERIL = 4, 16
PERIL_SCALE = 2 / MOST_PERIL
MAX_BLOCKS = 16

POLICY = 0
OWNERS = 1
"""The logits of the mover and the rival. Nobody's is 0."""
POINTS = 3
"""The logits of what the point will score for the mover and the rival, which is from 0 to 1."""
INERTIA = 6
"""Added to such a logit, times what the point scores now less a half."""
DOUBT, RISK = 5, 6
"""Squared and summed over the sheet: the variance of the margin some moves on, and at the end."""
LEAST_VARIANCE = 0.01


def shapes(blocks: int) -> dict[str, tuple[int, ...]]:
    return {
        "embedding": (PLANES, TRUNK),
        "perils": (PERILS, TRUNK),
        "narrow": (blocks, 3, 3, TRUNK, MIDDLE),
        "narrow_bias": (blocks, MIDDLE),
        "widen": (blocks, 3, 3, MIDDLE, TRUNK),
        "widen_bias": (blocks, TRUNK),
        "head": (TRUNK, OUTPUTS),
        "head_bias": (OUTPUTS,),
    }


def untrained(blocks: int, seed: int) -> Parameters:
    """The blocks start out faint, which lets a deep network learn without normalising layers."""
    random = np.random.default_rng(seed)
    spreads = {"embedding": 0.35, "perils": 0.35, "narrow": 0.08, "widen": 0.02, "head": 0.004}
    return {
        name: random.normal(0, spreads.get(name, 0), shape).astype(np.float32)
        for name, shape in shapes(blocks).items()
    }


def deepened(parameters: Parameters, blocks: int, seed: int) -> Parameters:
    """With further blocks, up to this number, that as yet change nothing."""
    more = untrained(max(0, blocks - len(parameters["narrow"])), seed)
    more["widen"] *= 0
    layers = [name for name in more if name.startswith(("narrow", "widen"))]
    return parameters | {name: np.concatenate([parameters[name], more[name]]) for name in layers}
