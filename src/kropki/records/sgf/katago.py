"""What KataGoDots needs of an SGF file. By its source: game/rules.cpp and dataio/sgf.cpp."""

from contextlib import suppress

from kropki.records.errors import RecordError
from kropki.records.messages import (
    SgfFault,
)
from kropki.records.record import Record
from kropki.rules.errors import SettingsError
from kropki.rules.openings import lay_out
from kropki.rules.settings import Settings

_SPORT = "dotsCaptureEmptyBase0sui1"
_FIXED_OPENINGS = ("empty", "cross", "double-cross", "four-crosses")


def check_writable(record: Record) -> None:
    rules = record.settings.rules
    if rules.name != "sport" or rules.extra_turn or rules.passing:
        raise RecordError(SgfFault.KATAGO_RULES())
    if any(step.implied and step.move and step.move.point for step in record.main_line):
        raise RecordError(SgfFault.KATAGO_SETUP())


def write_rules(settings: Settings) -> str:
    """KataGoDots refuses crosses that stand anywhere but in its own places, unless told so."""
    for opening in _FIXED_OPENINGS:
        with suppress(SettingsError):
            if set(settings.setup) == set(lay_out(opening, settings.width, settings.height, None)):
                return _SPORT
    return _SPORT + "startPosIsRandom1"
