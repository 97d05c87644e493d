"""A table as a file that a player keeps."""

import re

from kropki.app.fields import Format, Json
from kropki.app.games.table.clocks import TimeControl
from kropki.app.games.table.state import Table
from kropki.records.files import render
from kropki.records.native import from_data
from kropki.records.sgf.values import write_text

_NAME_IN_FILE = 24


def saved_record(table: Table) -> Json:
    """With what the moves alone do not tell: the date, the clock, and who left."""
    properties = {"DT": table.settings.date} | _clock_properties(table.control)
    if table.tournament:
        properties |= {"EV": write_text(table.tournament.name), "RO": str(table.tournament.round)}
    return table.record_data() | {
        "sgf": {name: [value] for name, value in properties.items() if value},
        "comment": "\n".join(_remarks(table)),
    }


def render_saved(record: Json, kind: Format) -> bytes:
    return render(from_data(record), kind)


def file_stem(table: Table) -> str:
    """Letters, digits and hyphens, which every system allows in a file's name."""
    settings = table.referee.settings
    names = [settings.name_of(player)[:_NAME_IN_FILE] for player in range(settings.players)]
    return "-".join(re.findall(r"\w+", " ".join(["kropki", table.settings.date, *names[:3]])))


def _clock_properties(control: TimeControl | None) -> dict[str, str]:
    """As zagram.org writes them, since SGF leaves the form of `OT` open."""
    if control is None:
        return {}
    seconds, increment = f"{control.seconds:.10g}", f"{control.increment:.10g}"
    if control.kind == "fischer":
        return {"TM": seconds, "OT": increment}
    if control.kind == "delay":
        return {"TM": seconds, "OT": f"0+{control.delay:.10g}"}
    return {"TM": "0", "OT": f"0+{seconds}"}


def _remarks(table: Table) -> list[str]:
    moves, name_of = table.referee.moves, table.referee.settings.name_of
    stood_in: dict[tuple[int, int], list[int]] = {}
    for index, level in table.stand_ins.items():
        stood_in.setdefault((moves[index].player or 0, level), []).append(index + 1)
    remarks = []
    for (seat, level), numbers in stood_in.items():
        listed = ", ".join(map(str, numbers))
        remarks.append(f"The computer, level {level}, stood in for {name_of(seat)}: move {listed}.")
    for index in sorted(table.claims):
        how = "did not come" if table.ending == "no-show" else "left, and lost by a claim"
        remarks.append(f"{name_of(moves[index].player or 0)} {how}.")
    return [*remarks, "The game was called off."] if table.abandoned else remarks
