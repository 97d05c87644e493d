"""What a training run was asked to do, and what its rounds gave. This loads no NumPy."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, NonNegativeInt

MIN_SIZE, MAX_SIZE = 5, 40
MAX_GAMES = 1_000_000
REPLAY_WINDOW = 24
"""The replay buffer holds this many games, times the square root of all games so far."""

Size = Annotated[int, Field(ge=MIN_SIZE, le=MAX_SIZE)]
Games = Annotated[int, Field(ge=1, le=MAX_GAMES)]


class TrainingError(Exception):
    """A run cannot start or go on, for a reason that its message gives."""


@dataclass(frozen=True)
class Recipe:
    """The bounds are checked when it is read back from a file."""

    rules: Literal["paper", "sport", "all"] = "paper"
    sizes: Annotated[tuple[Size, ...], Field(min_length=1)] = (10, 13, 16, 22)
    """The sides of the square sheets, smallest first."""
    games: Games = 300
    gate_games: Games = 40
    """The most in each of the gate's matches."""
    blocks: Annotated[int, Field(ge=1, le=16)] = 4
    seed: int = 0


@dataclass(frozen=True)
class Round:
    games: NonNegativeInt
    """Like `core_seconds`, of this round and all before it, those of the starting weights too."""
    core_seconds: FiniteFloat
    gate_games: Annotated[int, Field(ge=1)]
    share: Annotated[float, Field(ge=0, le=1)]
    """The candidate's, against the best before it."""
    promoted: bool


@dataclass
class RunState:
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
    def oldest_replayed(self) -> int:
        """The first round in the next replay buffer. A young network soon outgrows its games."""
        games = self.rounds[-1].games if self.rounds else 0
        stale = games - REPLAY_WINDOW * math.sqrt(games)
        return 1 + sum(round_.games <= stale for round_ in self.rounds)
