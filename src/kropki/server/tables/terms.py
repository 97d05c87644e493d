"""The terms of a new table: what is fixed before its first event."""

from collections.abc import Sequence
from dataclasses import replace

from kropki.rules.openings import handicap
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import COLOURS, Settings, new_settings
from kropki.server.refusals import RefusedError
from kropki.server.tables.requests import NewGame, SeatRequest, TableRequest
from kropki.server.tables.table import Json, Table, settings_data


def computer_name(level: int, seat: int, taken: Sequence[str]) -> str:
    name = f"Computer, level {level}"
    return f"{name} ({COLOURS[seat]})" if name in taken else name


def settings_for(request: NewGame) -> Settings:
    options = request.model_dump(include={"lines", "komi", "extra_turn", "passing"})
    players = len(request.seats or "AB") if request.players is None else request.players
    rules, size = rules_named(request.rules, **options), (request.width, request.height)
    settings = new_settings(
        *size, rules, players, opening=request.opening, setup=request.start_dots
    )
    for player, seat in enumerate((request.seats or [])[:players]):
        if seat.handicap:
            taken = [dot.point for dot in settings.setup]
            dots = handicap(*size, player, seat.handicap, taken)
            settings = replace(settings, setup=(*settings.setup, *dots))
    return settings


def new_terms(settings: Settings, request: TableRequest, host: str) -> Json:
    seats = request.seats or [SeatRequest() for _ in settings.names]
    kinds = [seat.kind for seat in seats]
    if len(seats) != settings.players:
        raise RefusedError("bad_request", cause=f"seats: the game has {settings.players} players")
    if request.rated and ("computer" in kinds or kinds.count("here") != 1):
        cause = "a rated game needs one seat of yours, and an invited player in each of the others"
        raise RefusedError("bad_request", cause=cause)
    if request.rated and isinstance(request, NewGame) and request.has_handicap:
        raise RefusedError("bad_request", cause="a rated game has no handicap")
    levels = [seat.level if seat.kind == "computer" else None for seat in seats]
    names = _with_computers([seat.name for seat in seats], levels)
    return {
        "settings": settings_data(replace(settings, names=names)),
        "host": host,
        "seats": [
            {"here": {"visitor": host}, "invited": {}, "computer": {"level": seat.level}}[seat.kind]
            for seat in seats
        ],
        "clock": request.clock and request.clock.model_dump(),
        "public": request.public,
        "rated": request.rated,
        # A rematch lays its start dots out anew from this.
        "request": request.model_dump() if isinstance(request, NewGame) else None,
    }


def rematch_terms(table: Table, host: str, level: int | None = None) -> Json:
    """The same again, or with the computers at another `level`.

    Where several people play, the next in order moves first. A handicap belongs to its player's
    colour, so then the order stays.
    """
    settings, shift = table.referee.settings, int(len(table.people) > 1)
    if asked := table.terms.get("request"):
        request = NewGame.model_validate(asked)
        shift = 0 if request.has_handicap else shift
        if request.opening == "random-crosses" and not request.setup:
            settings = replace(settings, setup=settings_for(request).setup)
    order = [(seat + shift) % len(table.seats) for seat in range(len(table.seats))]
    seats: list[Json] = []
    for seat in (table.seats[number] for number in order):
        if seat.visitor:
            seats.append({"visitor" if seat.visitor == host else "kept_for": seat.visitor})
        else:
            seats.append({"level": level or seat.level})
    names = _with_computers([settings.names[n] for n in order], [s.get("level") for s in seats])
    renamed = settings_data(replace(settings, names=names))
    return table.terms | {"settings": renamed, "host": host, "seats": seats}


def _with_computers(names: list[str], levels: list[int | None]) -> tuple[str, ...]:
    named: list[str] = []
    for seat, (name, level) in enumerate(zip(names, levels, strict=True)):
        named.append(computer_name(level, seat, named) if level else name)
    return tuple(named)
