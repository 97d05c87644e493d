"""What callers may ask of a table. docs/api.md describes each field."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictInt

from kropki.app.fields import Body, Circuits, Name, Pair, SeatNumber, plain_text
from kropki.app.games.table.clocks import TimeControl
from kropki.app.limits import MAX_CHAT_LINE
from kropki.rules.ruleset import Lines

Level = Annotated[int, Field(ge=1, le=8)]
_PlayerAndPoint = Annotated[tuple[StrictInt, Pair], Field(strict=False)]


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
    invitation: Annotated[str, Field(max_length=100), AfterValidator(plain_text)] = ""


class Claim(Body):
    action: Literal["claim"]
    seat: SeatNumber


class SeatComputer(Body):
    action: Literal["computer"]
    seat: SeatNumber
    level: Level = 3


class Chat(Body):
    action: Literal["chat"]
    text: Annotated[str, Field(min_length=1, max_length=MAX_CHAT_LINE), AfterValidator(plain_text)]


class Rematch(Body):
    action: Literal["rematch"]
    level: Level | None = None


class Plain(Body):
    """An action that has no other field."""

    action: Literal["invite", "leave", "delete"]


_InPlay = Pass | Resign | Finish | Takeback | Answer | Claim
OneTableAction = _InPlay | Join | SeatComputer | Chat | Plain
Action = Annotated[OneTableAction | Rematch, Field(discriminator="action")]
