"""The state of a review as it comes back from storage, where it may have been damaged."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from kropki.coach.review import ROUNDS
from kropki.records.native import Json

_Pair = tuple[NonNegativeInt, NonNegativeInt]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _Reason(_Strict):
    kind: Literal["leaves", "misses", "trapped", "grounds"]
    dots: int
    moves: int
    points: list[_Pair]


class _LineMove(_Strict):
    player: NonNegativeInt
    point: _Pair


class _Move(_Strict):
    number: int
    depth: NonNegativeInt
    player: NonNegativeInt
    move: _Pair | None
    best: _Pair | None
    loss: float
    line: list[_LineMove]
    scores: list[float]
    reason: _Reason | None


class _Look(_Strict):
    round: Annotated[int, Field(ge=0, lt=len(ROUNDS))]
    cost: float
    """The `difference` between the best and the played move's leads, after discounting `noise`."""
    difference: float
    noise: float


class _State(_Strict):
    done: bool
    progress: float
    moves: list[_Move]
    looks: list[_Look]
    errors: list[float]
    """Samples of the noise: the lead before a move less the lead after the best move."""
    left: list[list[NonNegativeInt]]
    """For each round, the looks that each player has yet to get."""


def read_state(text: str, steps: int, players: int) -> Json | None:
    """None if the text is damaged or does not fit the game. The review then starts again."""
    try:
        state = _State.model_validate_json(text)
    except ValueError:
        return None
    fits = (
        len(state.moves) == len(state.looks) <= steps
        and [len(left) for left in state.left] == [players] * len(ROUNDS)
        and all(
            move.depth < steps and move.player < players == len(move.scores) for move in state.moves
        )
    )
    return json.loads(text) if fits else None
