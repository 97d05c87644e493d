"""A record's date, event, result and the like, as plain text by name.

A record keeps them as SGF's game-info properties. The players' names are in its settings.
"""

from collections.abc import Mapping
from dataclasses import replace

from kropki.records.record import Line, Record
from kropki.records.replay import position
from kropki.records.sgf.results import imply_ending, read_result, write_result
from kropki.records.sgf.values import COLOURS, read_text, write_text
from kropki.rules.outcome import Outcome

INFO_PROPERTIES = {
    "title": "GN", "date": "DT", "event": "EV", "round": "RO", "place": "PC", "result": "RE",
    "blue_rank": "BR", "red_rank": "WR", "blue_team": "BT", "red_team": "WT",
    "time": "TM", "overtime": "OT", "handicap": "HA", "opening": "ON", "description": "GC",
    "annotator": "AN", "recorder": "US", "source": "SO", "copyright": "CP",
}  # fmt: skip


def read_info(record: Record, outcome: Outcome | None) -> dict[str, str]:
    """The info that is not blank. `outcome` is the main line's, and gives an unstated result."""
    info = {
        name: ", ".join(filter(None, (read_text(v).strip() for v in record.sgf.get(short, ()))))
        for name, short in INFO_PROPERTIES.items()
    }
    if record.settings.players == len(COLOURS):
        info["result"] = info["result"] or write_result(outcome)
    return {name: text for name, text in info.items() if text}


def with_info(record: Record, changes: Mapping[str, str]) -> Record:
    """A copy with these names set, or removed by a blank text.

    A result such as "B+R" ends an unfinished main line, as it does in a file. So a change of
    result may add or remove that line's last step.
    """
    sgf = dict(record.sgf)
    for name, text in changes.items():
        sgf[INFO_PROPERTIES[name]] = [write_text(text.strip())]
        if not text.strip():
            del sgf[INFO_PROPERTIES[name]]
    changed = replace(record, sgf=sgf, warnings=[])
    return _ended_by_result(changed) if "result" in changes else changed


def _ended_by_result(record: Record) -> Record:
    """Replace the ending that the former result implied with the one that the present one does."""
    steps = list(record.main_line)
    last = steps[-1] if steps else None
    if last and last.implied and last.move and not last.move.point:
        steps.pop()
        if last.comment or last.sgf or record.end in record.branches():
            steps.append(replace(last, move=None, implied=False))
    record = replace(record, lines=[Line(None, steps), *record.lines[1:]])
    written, names = "".join(record.sgf.get("RE", ())), record.settings.names
    if len(names) == len(COLOURS) and read_result(written, names):
        imply_ending(record, position(record), written)
    return replace(record, warnings=[])
