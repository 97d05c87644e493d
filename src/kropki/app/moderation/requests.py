"""What people report, and what moderators ask for. docs/moderation.md describes each act."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from kropki.app.fields import Body, Name, plain_text
from kropki.app.limits import MAX_REASON, MAX_TABLE_EVENTS
from kropki.app.tokens import ID_PATTERN
from kropki.app.tournaments.requests import TournamentName

Id = Annotated[str, Field(pattern=ID_PATTERN)]
Reason = Annotated[
    str, Field(max_length=MAX_REASON), AfterValidator(plain_text), AfterValidator(str.strip)
]


class Player(Body):
    player: Id


class Game(Body):
    game: Id


class Seat(Player, Game):
    """A player as a table shows them, perhaps under another name."""


class Line(Game):
    line: int = Field(ge=1, le=MAX_TABLE_EVENTS)
    """The number of the event in which it was said."""


class Tournament(Body):
    tournament: Id


Subject = Player | Game | Seat | Line | Tournament


class About(BaseModel):
    """All that a report or a screen may name at once, such as a line and its speaker."""

    player: Id | None = None
    game: Id | None = None
    line: int | None = None
    tournament: Id | None = None


class Reasoned(Body):
    reason: Reason = ""


class Report(Reasoned):
    about: Subject


class Sanction(Player, Reasoned):
    action: Literal["mute", "unmute", "ban", "unban"]


class Rename(Player, Reasoned):
    action: Literal["rename"]
    name: Name


class ResetLink(Player, Reasoned):
    action: Literal["reset-link"]


class RemoveLine(Line, Reasoned):
    action: Literal["remove-line"]


class Void(Game, Reasoned):
    action: Literal["void"]


class RenameTournament(Tournament, Reasoned):
    action: Literal["rename-tournament"]
    name: TournamentName


class EndTournament(Tournament, Reasoned):
    action: Literal["end-tournament"]


class CloseReport(Reasoned):
    action: Literal["close-report"]
    report: Id


_OnPlayer = Sanction | Rename | ResetLink
Act = Annotated[
    _OnPlayer | RemoveLine | Void | RenameTournament | EndTournament | CloseReport,
    Field(discriminator="action"),
]
