"""The messages of oppai's protocol, one JSON object a line."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from kropki.rules.point import Point

Colour = Literal["Black", "Red"]
COLOURS: tuple[Colour, Colour] = ("Black", "Red")
"""By player. As in oppai's own SGF, Black is `B`."""
PLAYOUTS_PER_COMPLEXITY = 100_000


class Message(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class Coords(Message):
    x: int
    y: int

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)


class Constraint(Message):
    type: Literal["Time", "Complexity"]
    value: Annotated[int | float, Field(ge=0)]
    """Time is in milliseconds, which oppai takes only as a whole number."""


class Init(Message):
    command: Literal["Init"] = "Init"
    width: int
    height: int


class PutPoint(Message):
    command: Literal["PutPoint"] = "PutPoint"
    coords: Coords
    player: Colour


class Undo(Message):
    command: Literal["Undo"] = "Undo"


class Analyze(Message):
    command: Literal["Analyze"] = "Analyze"
    player: Colour
    constraint: Constraint


class WeightedMove(Message):
    coords: Coords
    weight: float | None


class Reply(Message):
    """It repeats the request's `command`. PutPoint's also has `put`, and Analyze's `moves`."""

    command: str | None = None
    put: bool = False
    moves: list[WeightedMove] = []


Request = Init | PutPoint | Undo | Analyze
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="command")])
