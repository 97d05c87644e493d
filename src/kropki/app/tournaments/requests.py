"""What callers may ask of a tournament. docs/tournaments.md describes each field."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictFloat

from kropki.app.errors import BadRequest
from kropki.app.fields import Body, Name, plain_text
from kropki.app.games.table.clocks import DAY
from kropki.app.games.table.requests import NewGame
from kropki.app.limits import MAX_REASON, MAX_SWISS_ROUNDS
from kropki.rules.messages import MessageError

System = Literal["round-robin", "swiss"]
_RESULTS = ((1, 0), (0, 1), (0.5, 0.5), (0, 0))


def _named(name: str) -> str:
    if not name:
        raise MessageError(BadRequest.TOURNAMENT_NAME())
    return name


def _a_result(points: tuple[float, float]) -> tuple[float, float]:
    if points not in _RESULTS:
        raise MessageError(BadRequest.TOURNAMENT_RESULT())
    return points


TournamentName = Annotated[Name, AfterValidator(_named)]


class NewTournament(Body):
    name: TournamentName
    system: System
    rounds: int | None = Field(
        None, ge=1, description=f"Of a Swiss, up to {MAX_SWISS_ROUNDS}. A round robin has its own."
    )
    game: NewGame = NewGame.model_validate({})
    wait: float | None = Field(None, ge=1, le=30 * DAY, description="Seconds for a first move.")


class Enter(Body):
    action: Literal["join"]
    name: Name = ""


class Withdraw(Body):
    action: Literal["withdraw"]
    player: str | None = Field(None, description="The public id of another, for the organiser.")


class Correct(Body):
    action: Literal["correct"]
    game: str
    points: Annotated[
        tuple[StrictFloat, StrictFloat], Field(strict=False), AfterValidator(_a_result)
    ]
    reason: Annotated[str, Field(max_length=MAX_REASON), AfterValidator(plain_text)] = ""


class Run(Body):
    action: Literal["start", "end"]


Action = Annotated[Enter | Withdraw | Correct | Run, Field(discriminator="action")]
