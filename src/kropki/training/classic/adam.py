"""Adam in NumPy, so that the classic weights can be made without the extra `train`."""

import numpy as np

from kropki.engine.record import Float32s


class Adam:
    """Climbs a gradient, changing `values` in place."""

    def __init__(self, values: Float32s, epsilon: float = 1e-8) -> None:
        self._values, self._epsilon = values, epsilon
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)
        self._steps = 0

    def step(self, gradient: Float32s, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        scale = np.sqrt(self._square / (1 - 0.995**self._steps)) + self._epsilon
        self._values += rate / (1 - 0.9**self._steps) * self._mean / scale
