"""A record's date, event, result and the like, as plain text by name.

A record keeps them as SGF's game-info properties. The players' names are in its settings.
"""

from kropki.records.record import Record
from kropki.records.sgf.results import write_result
from kropki.records.sgf.values import COLOURS, read_text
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
