"""Time controls. All times are seconds of game time, as the host's `Clock` gives it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

DAY = 24 * 60 * 60
MAX_LAG = 0.5
"""The most that a move is refunded for its time on the network."""


class TimeControl(BaseModel):
    """`fischer`: `seconds` for the game, and `increment` more after each move.

    `per-move`: `seconds` for each move, which are not saved up.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)

    kind: Literal["fischer", "per-move"]
    seconds: float = Field(ge=1, le=30 * DAY)
    increment: float = Field(0, ge=0, le=DAY)

    @property
    def correspondence(self) -> bool:
        """Whether players are expected to leave between moves."""
        return self.seconds >= DAY

    def after_move(self, left: float) -> float:
        return round(left + self.increment, 3) if self.kind == "fischer" else self.seconds


def lag_refund(elapsed: float, thought: float | None) -> float:
    """`thought` is how long the player's device says that they had the position before them."""
    return 0 if thought is None else min(max(elapsed - thought, 0), MAX_LAG)
