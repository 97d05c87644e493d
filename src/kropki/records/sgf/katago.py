"""What KataGoDots needs of an SGF file. By its source: game/rules.cpp and dataio/sgf.cpp."""

from contextlib import suppress

from kropki.records.record import Record
from kropki.rules.errors import SettingsError
from kropki.rules.openings import lay_out
from kropki.rules.settings import Settings

_SPORT = "dotsCaptureEmptyBase0sui1"
_FIXED_OPENINGS = ("empty", "cross", "double-cross", "four-crosses")


def why_not_katago(record: Record) -> str | None:
    rules = record.settings.rules
    if rules.name != "sport" or rules.extra_turn or rules.passing:
        return "KataGoDots plays only the sport rules, with no passes or extra turns"
    if any(step.implied and step.move and step.move.point for step in record.main_line):
        return "KataGoDots reads no set-up dots after the first move"
    return None


def write_rules(settings: Settings) -> str:
    """KataGoDots refuses crosses that stand anywhere but in its own places, unless told so."""
    for opening in _FIXED_OPENINGS:
        with suppress(SettingsError):
            if set(settings.setup) == set(lay_out(opening, settings.width, settings.height, None)):
                return _SPORT
    return _SPORT + "startPosIsRandom1"
