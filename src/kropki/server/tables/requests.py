"""What callers may send."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from kropki.rules.ruleset import Lines
from kropki.server.limits import MAX_CHAT_LINE, MAX_CIRCUITS, MAX_NAME
from kropki.server.tables.clocks import TimeControl


def _plain_text(text: str) -> str:
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise ValueError("control characters are not allowed")
    return text


def _trimmed(name: str) -> str:
    """A name of which nothing can be seen is no name."""
    visible = any(unicodedata.category(char)[0] in "LNPS" for char in name)
    return name.strip() if visible else ""


Name = Annotated[
    str, Field(max_length=MAX_NAME), AfterValidator(_plain_text), AfterValidator(_trimmed)
]
Level = Annotated[int, Field(ge=1, le=8)]
SeatNumber = Annotated[int, Field(ge=0, le=7)]
Pair = Annotated[tuple[StrictInt, StrictInt], Field(strict=False)]
_PlayerAndPoint = Annotated[tuple[StrictInt, Pair], Field(strict=False)]
# Only the first fault is reported, and gathering thousands would hold up the server.
_Circuit = Annotated[list[Pair], Field(fail_fast=True)]
Circuits = Annotated[list[_Circuit], Field(max_length=MAX_CIRCUITS, fail_fast=True)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class SeatRequest(Body):
    kind: Literal["here", "invited", "computer"] = "here"
    name: Name = ""
    level: Level = 3
    handicap: int = Field(
        default=0, ge=0, le=9, description="Start dots, which the server lays out."
    )


class TableRequest(Body):
    seats: list[SeatRequest] | None = Field(None, min_length=2, max_length=8)
    clock: TimeControl | None = None
    public: bool = False
    rated: bool = False


class StartDot(Body):
    player: SeatNumber
    point: Pair


class NewGame(TableRequest):
    width: int = 60
    height: int = 40
    rules: str = "paper"
    players: int | None = None
    opening: str = "empty"
    lines: Lines | None = None
    komi: float | None = None
    extra_turn: bool | None = None
    passing: bool | None = None
    setup: list[StartDot | _PlayerAndPoint] = Field(default_factory=list, fail_fast=True)

    @property
    def start_dots(self) -> list[tuple[int, tuple[int, int]]]:
        return [(dot.player, dot.point) if isinstance(dot, StartDot) else dot for dot in self.setup]

    @property
    def has_handicap(self) -> bool:
        return bool(self.setup) or any(seat.handicap for seat in self.seats or ())


class Turn(Body):
    number: int = Field(ge=0, description="How many moves came before.")
    thought: float | None = Field(None, ge=0, description="Seconds, for the refund of lag.")


class Dot(Turn):
    x: int
    y: int
    circuits: Circuits = Field(default_factory=list)


class Pass(Turn):
    action: Literal["pass", "ground"]


class Resign(Body):
    action: Literal["resign"]
    seat: SeatNumber


class Finish(Body):
    action: Literal["finish"]
    pools: Circuits | None = None
    number: int | None = Field(None, ge=0, description="How many moves the caller has seen.")


class Takeback(Body):
    action: Literal["takeback"]
    number: int = Field(ge=0, description="How many moves the caller has seen.")


class Answer(Body):
    action: Literal["accept", "decline"]
    offer: int


class Join(Body):
    action: Literal["join"]
    name: Name = ""
    invitation: Annotated[str, Field(max_length=100), AfterValidator(_plain_text)] = ""


class Claim(Body):
    action: Literal["claim"]
    seat: SeatNumber


class SeatComputer(Body):
    action: Literal["computer"]
    seat: SeatNumber
    level: Level = 3


class Chat(Body):
    action: Literal["chat"]
    text: Annotated[str, Field(min_length=1, max_length=MAX_CHAT_LINE), AfterValidator(_plain_text)]


class Rematch(Body):
    action: Literal["rematch"]
    level: Level | None = None


class Plain(Body):
    action: Literal["invite", "leave", "delete"]


Action = Annotated[
    Pass
    | Resign
    | Finish
    | Takeback
    | Answer
    | Join
    | Claim
    | SeatComputer
    | Chat
    | Rematch
    | Plain,
    Field(discriminator="action"),
]
