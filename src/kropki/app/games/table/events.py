"""All that can happen at a table. These are stored as JSON, so no kind or field may be renamed."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from kropki.app.fields import Json
from kropki.rules.move import Action, Move
from kropki.rules.point import Circuit, Point

OfferKind = Literal["finish", "takeback"]


class Step(BaseModel):
    """A move with its notes, in the form of a step of the JSON record."""

    player: int | None = None
    action: Action = "dot"
    point: Point | None = None
    circuits: tuple[Circuit, ...] = ()
    clock: float | None = None
    """The seconds that the move left its player with."""
    comment: str = ""
    joined: bool = False
    implied: bool = False

    @property
    def move(self) -> Move:
        return Move(self.point, self.circuits, self.action, self.player)


class _Event(BaseModel):
    """The table service fills in these fields."""

    at: float = 0
    """In game time."""
    by: str | None = None
    """The visitor who caused it."""
    request: str | None = None
    """The idempotency key of their request."""


class EarlierMove(_Event):
    """A move of the record from which this game plays on, or of an imported backup."""

    kind: Literal["earlier"] = "earlier"
    step: Step


class Moved(_Event):
    kind: Literal["move"] = "move"
    step: Step
    ratings: list[list[int]] | None = None
    """If it ended a rated game: each player's rating before and after."""


class TookBack(_Event):
    kind: Literal["undo"] = "undo"
    keep: int


class Offered(_Event):
    kind: Literal["offer"] = "offer"
    offer: OfferKind
    seat: int
    agreed: list[int]
    keep: int = 0
    pools: tuple[Circuit, ...] = ()


class Accepted(_Event):
    """Some players agree to the offer, and others have yet to."""

    kind: Literal["accept"] = "accept"
    seats: list[int]


class Declined(_Event):
    kind: Literal["decline"] = "decline"
    seat: int


class SatDown(_Event):
    kind: Literal["sit"] = "sit"
    seat: int
    name: str


class StoodUp(_Event):
    kind: Literal["stand"] = "stand"
    seat: int


class ComputerSeated(_Event):
    kind: Literal["computer"] = "computer"
    seat: int
    level: int
    name: str | None = None
    """None for a stand-in, who plays under the missing player's name."""


class Invited(_Event):
    kind: Literal["invitation"] = "invitation"
    digest: str


class Said(_Event):
    kind: Literal["chat"] = "chat"
    seat: int | None
    """None for a spectator."""
    name: str
    text: str


class WentAway(_Event):
    kind: Literal["away"] = "away"
    visitor: str


class CameBack(_Event):
    kind: Literal["back"] = "back"


class Paused(_Event):
    kind: Literal["pause"] = "pause"


class Resumed(_Event):
    kind: Literal["resume"] = "resume"


class Abandoned(_Event):
    kind: Literal["abandon"] = "abandon"


class RematchNamed(_Event):
    kind: Literal["rematch"] = "rematch"
    id: str


class Deleted(_Event):
    kind: Literal["delete"] = "delete"


class LineRemoved(_Event):
    kind: Literal["remove-line"] = "remove-line"
    line: int
    """The number of the event in which it was said."""


class Renamed(_Event):
    kind: Literal["rename"] = "rename"
    visitor: str
    name: str
    """For their lines of chat."""
    seats: dict[int, str] = {}


class TournamentRenamed(_Event):
    kind: Literal["rename-tournament"] = "rename-tournament"
    name: str


class Voided(_Event):
    """The changes that the game made to ratings are taken back."""

    kind: Literal["void"] = "void"


Moderated = LineRemoved | Renamed | TournamentRenamed | Voided
_Play = EarlierMove | Moved | TookBack | Offered | Accepted | Declined | Abandoned
_Seating = SatDown | StoodUp | ComputerSeated | Invited
_Presence = WentAway | CameBack | Paused | Resumed
Event = _Play | _Seating | _Presence | Said | RematchNamed | Deleted | Moderated
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def read_event(data: Json) -> Event:
    return _EVENT.validate_python(data)


def event_data(event: Event) -> Json:
    return {"kind": event.kind} | event.model_dump(mode="json", exclude_defaults=True)


def circuit_dots(event: Event) -> int:
    match event:
        case Moved(step=Step(circuits=circuits)) | EarlierMove(step=Step(circuits=circuits)):
            return sum(map(len, circuits))
        case Offered(pools=pools):
            return sum(map(len, pools))
    return 0
