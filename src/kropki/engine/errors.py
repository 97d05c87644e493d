"""Importing this is cheap."""


class WeightsError(ValueError):
    """A weights file is damaged, or does not suit the game."""
