"""The forms of the answers about tournaments."""

from typing import Any

from pydantic import BaseModel, Field

from kropki.app.tournaments.requests import System
from kropki.app.tournaments.state import Status

Number = int | float


class Organiser(BaseModel):
    name: str
    visitor: str


class TournamentSummary(BaseModel):
    id: str
    name: str
    system: System
    status: Status
    organiser: Organiser
    game: dict[str, Any] = Field(description="The terms of each game.")
    wait: float = Field(description="The seconds that each player has for their first move.")
    created: float = Field(description="Seconds since 1970.")
    round: int = Field(description="How many rounds have been paired.")
    planned_rounds: int | None = Field(description="Null until the start, unless it was given.")
    entrants: int
    takes_entries: bool


class ListedTournament(TournamentSummary):
    entered: bool = Field(description="Whether the caller is among the entrants.")


class Board(BaseModel):
    game: str | None = Field(description="Null for a bye.")
    players: list[str] = Field(description="Their names, by seat.")
    points: list[Number] | None = Field(description="By seat. Null while the game goes on.")
    forfeit: bool
    corrected: bool


class RoundResult(BaseModel):
    rival: int | None = Field(description="An index into `standings`, or null for a bye.")
    seat: int
    points: Number | None


class Standing(BaseModel):
    place: int
    name: str
    visitor: str
    withdrawn: bool
    points: Number
    buchholz: Number | None = Field(None, description="In a Swiss.")
    sonneborn_berger: Number
    direct_encounter: Number
    wins: int
    results: list[RoundResult | None] = Field(description="By round. Null for one that was missed.")


class Correction(BaseModel):
    round: int
    game: str
    players: list[str]
    before: list[Number] | None
    after: list[Number]
    reason: str
    at: float = Field(description="Seconds since 1970.")


class Tournament(TournamentSummary):
    version: int = Field(description="It grows with each change.")
    rounds: list[list[Board]]
    tie_breaks: list[str] = Field(description="The fields of `standings` that part equal points.")
    standings: list[Standing]
    corrections: list[Correction]
