"""The messages of oppai's protocol, one JSON object a line."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from kropki.rules.point import Point

Colour = Literal["Black", "Red"]
COLOURS: tuple[Colour, Colour] = ("Black", "Red")
"""By player. As in oppai's own SGF, Black is `B`."""
PLAYOUTS_A_COMPLEXITY = 100_000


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


class WeightedMove(Message):
    coords: Coords
    weight: float | None


class Init(Message):
    command: Literal["Init"] = "Init"
    width: int
    height: int


class InitReply(Message):
    command: Literal["Init"] = "Init"


class PutPoint(Message):
    command: Literal["PutPoint"] = "PutPoint"
    coords: Coords
    player: Colour


class PutPointReply(Message):
    command: Literal["PutPoint"] = "PutPoint"
    put: bool


class Undo(Message):
    command: Literal["Undo"] = "Undo"


class UndoReply(Message):
    command: Literal["Undo"] = "Undo"
    undone: bool


class Analyze(Message):
    command: Literal["Analyze"] = "Analyze"
    player: Colour
    constraint: Constraint


class AnalyzeReply(Message):
    command: Literal["Analyze"] = "Analyze"
    moves: list[WeightedMove]


class ErrorReply(Message):
    """Our addition: oppai itself exits on a bad request."""

    command: Literal["Error"] = "Error"
    message: str


Request = Init | PutPoint | Undo | Analyze
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="command")])
