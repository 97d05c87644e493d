"""The eight levels. A weak one sees less and thinks less, but never errs on purpose."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    effort: int | None
    """The most evaluations for a move."""
    share: float = 1
    """The share of the time allowed that it uses, so that levels differ in fast games too."""
    sight: int | None = None
    """It looks only this many steps around the last dot."""
    noise: float = 0.15
    """How unsure its first impression of the moves is: see `LearnedParams.root_noise`."""
    searches: bool = True
    """Otherwise it plays as `beginner` does, and searches only where that has no answer."""


LEVELS = {
    1: Level(1, 1 / 12, sight=1, noise=4, searches=False),
    2: Level(1, 1 / 12, sight=1, noise=4),
    3: Level(1, 1 / 12, sight=2, noise=2),
    4: Level(2, 1 / 12, noise=1.5),  # With more noise, it loses to some walks round the sheet.
    5: Level(4, 1 / 12, noise=0.7),
    6: Level(20, 1 / 12),
    7: Level(350, 1 / 4),
    8: Level(None),
}


def level_numbered(number: int) -> Level:
    if isinstance(number, bool) or not isinstance(number, int) or number not in LEVELS:
        raise ValueError(f"level must be a whole number from 1 to 8, not {number!r:.40}")
    return LEVELS[number]
