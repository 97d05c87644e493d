"""Time controls. All times are seconds of game time, as the host's `Clock` gives it."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

DAY = 24 * 60 * 60
MAX_LAG = 0.5
"""The most that a move is refunded for its time on the network."""


class TimeControl(BaseModel):
    """`fischer`: `seconds` for the game, and `increment` more after each move.

    `delay`: `seconds` for the game, which run only once a move has taken `delay` seconds.
    `per-move`: `seconds` for each move, which are not saved up.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)

    kind: Literal["fischer", "delay", "per-move"]
    seconds: float = Field(ge=1, le=30 * DAY)
    increment: float = Field(0, ge=0, le=DAY)
    delay: float = Field(0, ge=0, le=DAY, exclude_if=lambda delay: not delay)

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.delay and self.kind != "delay":
            raise ValueError('only a clock of the kind "delay" has a delay')
        if self.increment and self.kind == "delay":
            raise ValueError('a clock of the kind "delay" has a delay, and no increment')
        return self

    @property
    def correspondence(self) -> bool:
        """Whether players are expected to leave between moves."""
        return self.seconds >= DAY

    def after_move(self, before: float, spent: float) -> float:
        if self.kind == "per-move":
            return self.seconds
        return round(before - max(spent - self.delay, 0) + self.increment, 3)


def lag_refund(elapsed: float, thought: float | None) -> float:
    """`thought` is how long the player's device says that they had the position before them."""
    return 0 if thought is None else min(max(elapsed - thought, 0), MAX_LAG)
