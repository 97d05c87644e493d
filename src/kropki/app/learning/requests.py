"""What the page sends about reviews and exercises."""

from typing import Annotated

from pydantic import Field

from kropki.app.fields import Body, Pair, SeatNumber

REVIEW_KEY_PATTERN = "^[0-9a-f]{64}$"
EXERCISE_PATTERN = "^(lesson|puzzle|mistake):[A-Za-z0-9:_-]{1,80}$"


class Seats(Body):
    seats: list[SeatNumber]


class Attempt(Body):
    point: Pair


class Line(Body):
    points: Annotated[list[Pair], Field(min_length=1, max_length=20)]
