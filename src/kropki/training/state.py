"""What a training run was asked to do, and what its rounds gave. Importing this is cheap."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, NonNegativeInt

SMALLEST_SIZE, LARGEST_SIZE = 5, 40
MOST_GAMES = 1_000_000
MEMORY = 24
"""Times the root of all games so far: how many of the latest still teach."""

Size = Annotated[int, Field(ge=SMALLEST_SIZE, le=LARGEST_SIZE)]
Games = Annotated[int, Field(ge=1, le=MOST_GAMES)]


class TrainingError(Exception):
    """A run cannot start or go on, for a reason that its message gives."""


@dataclass(frozen=True)
class Recipe:
    """The bounds are checked when it is read back from a file."""

    rules: Literal["paper", "sport"] = "paper"
    sizes: Annotated[tuple[Size, ...], Field(min_length=1)] = (10, 13, 16, 22)
    """The sides of the square sheets, smallest first."""
    games: Games = 300
    gate_games: Games = 40
    blocks: Annotated[int, Field(ge=1, le=16)] = 4
    seed: int = 0


@dataclass(frozen=True)
class Round:
    games: NonNegativeInt
    """Like `core_seconds`, of this round and all before it, those of the starting weights too."""
    core_seconds: FiniteFloat
    gate_games: Games
    share: Annotated[float, Field(ge=0, le=1)]
    """The candidate's, against the best before it."""
    promoted: bool


@dataclass
class Ledger:
    recipe: Recipe
    is_fresh: bool
    """Whether the run began with an untrained network."""
    rounds: list[Round] = field(default_factory=list)
    format: Literal[1] = 1

    @property
    def best(self) -> int:
        """The round of the last promotion. Round 0 is the start."""
        return max((n for n, round_ in enumerate(self.rounds, 1) if round_.promoted), default=0)

    @property
    def oldest_lesson(self) -> int:
        """The first round whose games teach in the next. A young network soon outgrows them."""
        games = self.rounds[-1].games if self.rounds else 0
        stale = games - MEMORY * math.sqrt(games)
        return 1 + sum(round_.games <= stale for round_ in self.rounds)
