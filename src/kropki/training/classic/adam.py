"""The optimiser that both kinds of weights use."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Adam:
    """Climbs a gradient, changing `values` in place."""

    def __init__(self, values: Floats, floor: float = 1e-8) -> None:
        self._values, self._floor = values, floor
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        spread = np.sqrt(self._square / (1 - 0.995**self._steps)) + self._floor
        self._values += rate / (1 - 0.9**self._steps) * self._mean / spread
