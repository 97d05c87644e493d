"""The engine's errors, which a caller can catch without loading NumPy."""


class WeightsError(ValueError):
    """A weights file is damaged, or does not suit the game."""
