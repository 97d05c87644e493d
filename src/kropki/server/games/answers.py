"""The forms of the public API's answers."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from kropki.app.games.table.clocks import TimeControl
from kropki.app.games.table.settings import TournamentRound
from kropki.app.games.table.state import Status, TableEnding
from kropki.rules.move import Action

Pair = tuple[int, int]


class Refusal(BaseModel):
    code: str
    detail: str
    message: dict[str, Any] | None = Field(None, description="The cause, as a code with values.")


class Player(BaseModel):
    name: str
    area: int | float
    captured: int
    score: int | float


class Seat(BaseModel):
    name: str
    visitor: str | None = Field(description="The public id of whoever sits here.")
    level: int | None = Field(description="The level of the computer that plays here.")


class Offer(BaseModel):
    number: int
    kind: Literal["finish", "takeback"]
    seat: int
    agreed: list[int]
    keep: int = Field(description="How many moves a takeback would leave.")
    pools: list[list[Pair]]


class PlayedMove(BaseModel):
    player: int | None = None
    action: Action = "dot"
    point: Pair | None = None
    circuits: list[list[Pair]] = []


class Listing(BaseModel):
    id: str
    status: Status
    width: int
    height: int
    rules: str
    options: dict[str, Any]
    clock: TimeControl | None
    public: bool
    rated: bool
    tournament: TournamentRound | None = None
    host: str | None = Field(None, description="The public id of whoever opened the table.")
    kept_for: list[str | None] = Field([], description="Who alone may take each free seat.")
    seats: list[Seat]
    players: list[Player]
    number: int = Field(description="How many moves have been made.")
    turn: int
    over: bool
    winners: list[int]
    ending: TableEnding | None = Field(description="Why the game ended.")
    scoring: Literal["area", "captures"] = Field(description="What a score counts.")


class DatedListing(Listing):
    updated: float = Field(description="Seconds since 1970.")


class Brief(Listing):
    time_left: list[float] | None
    delay_left: float = Field(description="Seconds until the mover's `time_left` starts to run.")
    offer: Offer | None
    rematch: str | None = Field(description="The id of the game that follows this one.")
    stood_in: list[int] = Field(description="For each seat, the moves that a stand-in made.")


class Acted(Brief):
    invitation: str | None = Field(None, description="The secret that `invite` has made.")


class StartDot(BaseModel):
    player: int
    point: Pair


class State(Brief):
    setup: list[StartDot]
    moves: list[PlayedMove]


class Health(BaseModel):
    status: Literal["ok"]
    tables: int = Field(description="In this server's memory.")
    sockets: int
