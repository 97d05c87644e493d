"""What is fixed before a table's first event: the game, the seats, the clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict, Field

from kropki.app.errors import BadRequest, Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.table.clocks import TimeControl
from kropki.app.games.table.requests import NewGame, SeatRequest, TableRequest
from kropki.records.native import to_data
from kropki.records.record import Line, Record
from kropki.rules.openings import handicap
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import COLOURS, Settings, new_settings


@dataclass
class Seat:
    visitor: str | None = None
    level: int | None = None
    """The computer plays here, standing in for `visitor` if there is one."""
    kept_for: str | None = None
    """Who alone may take this seat of a challenge or a rematch."""

    @property
    def free(self) -> bool:
        return self.visitor is None and self.level is None


class TournamentRound(BaseModel):
    """Where a tournament's game belongs."""

    id: str
    name: str
    round: int = Field(description="From 1.")
    wait: float = Field(description="The seconds that each player has for their first move.")


class TableSettings(BaseModel):
    """Stored as JSON, so no field may be renamed."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    game: Json = Field(validation_alias="settings", serialization_alias="settings")
    """A JSON record with no moves."""
    host: str
    """The visitor who opened the table. It has nothing to do with the app's `Host`."""
    seats: list[Seat]
    clock: TimeControl | None
    public: bool
    rated: bool
    request: Json | None = None
    """The `NewGame` that was asked for, from which a rematch lays its start dots out anew."""
    tournament: TournamentRound | None = None
    challenge: bool = False
    """Whether its kept seat is a challenge's, and not a rematch's."""
    at: float = 0
    """When the table was opened, in game time."""
    date: str = ""


def settings_data(settings: Settings) -> Json:
    return to_data(Record(settings, [Line(None)]))


def computer_name(level: int, seat: int, taken: Sequence[str]) -> str:
    name = f"Computer, level {level}"
    return f"{name} ({COLOURS[seat]})" if name in taken else name


def game_settings(request: NewGame) -> Settings:
    options = request.model_dump(include={"lines", "komi", "extra_turn", "passing"})
    seats = request.seats or []
    players = (len(seats) or 2) if request.players is None else request.players
    rules, size = rules_named(request.rules, **options), (request.width, request.height)
    settings = new_settings(
        *size, rules, players, opening=request.opening, setup=request.start_dots
    )
    for player, seat in enumerate(seats[:players]):
        if seat.handicap:
            taken = [dot.point for dot in settings.setup]
            dots = handicap(*size, player, seat.handicap, taken)
            settings = replace(settings, setup=(*settings.setup, *dots))
    return settings


def table_settings(game: Settings, request: TableRequest, host: str) -> TableSettings:
    asked = request.seats or [SeatRequest() for _ in game.names]
    kinds = [seat.kind for seat in asked]
    if len(asked) != game.players:
        raise RefusedError(Refusal.BAD_REQUEST, cause=BadRequest.SEAT_COUNT(count=game.players))
    if request.rated and ("computer" in kinds or kinds.count("here") != 1):
        raise RefusedError(Refusal.BAD_REQUEST, cause=BadRequest.RATED_SEATS())
    if request.rated and isinstance(request, NewGame) and request.has_handicap:
        raise RefusedError(Refusal.BAD_REQUEST, cause=BadRequest.RATED_HANDICAP())
    seats = [
        {"here": Seat(host), "invited": Seat(), "computer": Seat(level=seat.level)}[seat.kind]
        for seat in asked
    ]
    return TableSettings(
        game=_with_names(game, [seat.name for seat in asked], seats),
        host=host,
        seats=seats,
        clock=request.clock,
        public=request.public,
        rated=request.rated,
        request=request.model_dump() if isinstance(request, NewGame) else None,
    )


def rematch_settings(
    old: TableSettings, game: Settings, held: list[Seat], host: str, level: int | None
) -> TableSettings:
    """The same again for those who `held` the seats, perhaps with the computers at another level.

    Where several people play, the next in order moves first. A handicap belongs to its player's
    colour, so then the order stays.
    """
    shift = int(len({seat.visitor for seat in held} - {None}) > 1)
    if old.request:
        request = NewGame.model_validate(old.request)
        shift = 0 if request.has_handicap else shift
        if request.opening == "random-crosses" and not request.setup:
            game = replace(game, setup=game_settings(request).setup)
    seats = []
    for seat in held[shift:] + held[:shift]:
        if seat.visitor:
            seats.append(Seat(host) if seat.visitor == host else Seat(kept_for=seat.visitor))
        else:
            seats.append(Seat(level=level or seat.level))
    named = _with_names(game, game.names[shift:] + game.names[:shift], seats)
    new = {"game": named, "host": host, "seats": seats, "tournament": None, "challenge": False}
    return old.model_copy(update=new)


def _with_names(game: Settings, names: Sequence[str], seats: list[Seat]) -> Json:
    named: list[str] = []
    for number, (name, seat) in enumerate(zip(names, seats, strict=True)):
        named.append(computer_name(seat.level, number, named) if seat.level else name)
    return settings_data(replace(game, names=tuple(named)))
