"""The terms of a new table: what is fixed before its first event."""

from dataclasses import replace

from kropki.rules.ruleset import rules_named
from kropki.rules.settings import Settings, new_settings
from kropki.server.refusals import RefusedError
from kropki.server.tables.requests import NewGame, SeatRequest, TableRequest
from kropki.server.tables.table import Json, Table, settings_data


def computer_name(level: int) -> str:
    return f"Computer, level {level}"


def settings_for(request: NewGame) -> Settings:
    options = request.model_dump(include={"lines", "komi", "extra_turn", "passing"})
    players = len(request.seats or "AB") if request.players is None else request.players
    rules = rules_named(request.rules, **options)
    return new_settings(request.width, request.height, rules, players, opening=request.opening)


def new_terms(settings: Settings, request: TableRequest, host: str) -> Json:
    seats = request.seats or [SeatRequest() for _ in settings.names]
    kinds = [seat.kind for seat in seats]
    if len(seats) != settings.players:
        raise RefusedError("bad_request", cause=f"seats: the game has {settings.players} players")
    if request.rated and ("computer" in kinds or kinds.count("here") != 1):
        cause = "a rated game needs one seat of yours, and an invited player in each of the others"
        raise RefusedError("bad_request", cause=cause)
    names = tuple(
        computer_name(seat.level) if seat.kind == "computer" else seat.name for seat in seats
    )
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
    }


def rematch_terms(table: Table, host: str) -> Json:
    """The same again. Where several people play, the next in order moves first."""
    shift = int(len(table.people) > 1)
    order = [(seat + shift) % len(table.seats) for seat in range(len(table.seats))]
    settings = table.referee.settings
    seats: list[Json] = []
    for seat in (table.seats[number] for number in order):
        if seat.visitor:
            seats.append({"visitor" if seat.visitor == host else "kept_for": seat.visitor})
        else:
            seats.append({"level": seat.level})
    names = tuple(settings.names[number] for number in order)
    renamed = settings_data(replace(settings, names=names))
    return table.terms | {"settings": renamed, "host": host, "seats": seats}
